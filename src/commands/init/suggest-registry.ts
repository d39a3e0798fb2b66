import { posix } from "node:path";
import { groupBy } from "../../collections.js";
import { Refusal } from "../../refusal.js";
import type { RegistryEntry } from "../../registry/config.js";
import type { Registry } from "../../registry/model.js";
import type { Project } from "../../project/project.js";
import { registriesOf } from "../../check/tools/registries.js";

/** An entry of `registries` for each package that has tools. */
export async function suggestRegistries(project: Project): Promise<RegistryEntry[]> {
  const [registry] = await registriesOf(project).catch((error: unknown) => {
    if (error instanceof Refusal) return [];
    throw error;
  });
  if (!registry?.tools.length) return [];
  const packageOf = (folder: string): string =>
    folder === "." || project.tree.has(`${folder}/package.json`) ? folder : packageOf(posix.dirname(folder));
  const servers = groupBy(registry.tools, ({ file }) => packageOf(posix.dirname(file)));
  return [...servers.values()].map((tools) => entryFor(tools, registry));
}

function entryFor(tools: Registry["tools"], registry: Registry): RegistryEntry {
  const packs = registry.packs.filter(({ id }) => tools.some(({ pack }) => pack === id));
  const sites = [...tools, ...tools.flatMap(({ handlers }) => handlers)];
  return entryOver(
    sites.map(({ file }) => file),
    packs.map(({ file }) => file),
  );
}

/** The entry for a server whose tools and packs stand in these files. */
export function entryOver(files: readonly string[], packs: readonly string[]): RegistryEntry {
  const around = folderOver([...files, ...packs]);
  if (packs.length === 0) return { files: [patternOf(around)] };
  // A tool that strays from the packs is only noticed if the files reach beyond them.
  const inside = folderOver(packs);
  return { files: [patternOf(around.slice(0, Math.max(inside.length - 1, 0)))], packs: [patternOf(inside)] };
}

/** The steps of the deepest folder that holds them all. It ends before any name that a glob would misread. */
function folderOver(files: readonly string[]): string[] {
  const [first = [], ...others] = files.map((file) => file.split("/").slice(0, -1));
  const parting = first.findIndex(
    (name, depth) => !/^[\w .@-]+$/.test(name) || others.some((other) => other[depth] !== name),
  );
  return parting < 0 ? first : first.slice(0, parting);
}

function patternOf(folder: readonly string[]): string {
  return [...folder, "**"].join("/");
}
