import { posix } from "node:path";
import { groupBy } from "../../../../collections.js";
import type { ExistingPack } from "../read/registry.js";
import type { Server } from "../read/server.js";
import type { Case } from "./cases.js";
import type { RegistryFiles } from "./files.js";
import { divideGroup, fittingPack, groupCases, type PackGroup } from "./grouping.js";
import { kebabCase } from "../words.js";

/** The cases that go to one pack. */
export interface Destination extends PackGroup<Case> {
  file: string;
  /** Undefined for a new one. */
  pack: ExistingPack | undefined;
}

/** The pack that has the definition of a case already, and so must get its handler. */
export function definingPack({ lookup }: Server, { tools }: Case): ExistingPack | undefined {
  return lookup?.registry.packs.find(({ defined }) => tools.some((tool) => defined.includes(tool)));
}

export function destinationsOf(
  server: Server,
  files: RegistryFiles,
  cases: readonly Case[],
  to: string | undefined,
): Destination[] {
  const packs = server.lookup?.registry.packs ?? [];
  const known = packs
    .filter(({ handlers, file }) => handlers && file !== server.file)
    .map((pack) => ({ name: packNameOf(pack.file), tools: pack.handled, pack }));
  const all = [...server.dispatcher.arms.flatMap(({ tools }) => tools), ...packs.flatMap(({ handled }) => handled)];
  const chosen = (one: Case): string | undefined =>
    definingPack(server, one)?.file ?? to ?? fittingPack(one, known, all)?.pack.file;
  const byFile = groupBy(cases, chosen);
  const unplaced = byFile.get(undefined);
  const fixed = [...byFile].flatMap(([file, members]): Destination[] =>
    file === undefined
      ? []
      : [{ file, name: packNameOf(file), cases: members, pack: packs.find((pack) => pack.file === file) }],
  );
  return withGroups(server, files, fixed, unplaced ? groupCases(unplaced, all) : [], true);
}

/** Takes cases out of a pack that would be too long. Undefined where that cannot help. */
export function divided(
  server: Server,
  files: RegistryFiles,
  all: readonly Destination[],
  full: Destination,
): Destination[] | undefined {
  const others = all.filter((each) => each !== full);
  const free = full.cases.filter((one) => !definingPack(server, one));
  const [only] = free;
  if (!only || (full.cases.length === 1 && !full.pack)) return undefined;
  const bound = full.cases.filter((one) => !free.includes(one));
  const parts =
    free.length === 1 ? [{ name: kebabCase(only.tools[0]), cases: free }] : divideGroup({ ...full, cases: free });
  if (bound.length > 0) return withGroups(server, files, [...others, { ...full, cases: bound }], parts, false);
  const kept = free.length === 1 ? undefined : (parts.find(({ name }) => name === full.name) ?? parts[0]);
  const staying = kept ? [{ ...full, cases: kept.cases }] : [];
  return withGroups(
    server,
    files,
    [...others, ...staying],
    parts.filter((part) => part !== kept),
    false,
  );
}

export function packNameOf(file: string): string {
  const { name, dir } = posix.parse(file);
  return (name === "index" ? posix.basename(dir) || name : name).replace(/[-.]pack$/, "");
}

const foldedStem = (path: string): string => path.replace(/\.\w+$/, "").toLowerCase();

const NO_PACKS = ["shared", "index", "registry", "tool-pack", ""];

/** Gives each group a file. With `joins`, a pack that has the group's name takes it in. */
function withGroups(
  server: Server,
  files: RegistryFiles,
  fixed: Destination[],
  groups: readonly PackGroup<Case>[],
  joins: boolean,
): Destination[] {
  const destinations = [...fixed];
  const fileOf = (name: string): string => posix.join(files.folder, name + files.ending);
  const stems = new Set(server.workspace.paths.map(foldedStem));
  const isFree = (name: string): boolean =>
    !stems.has(foldedStem(fileOf(name))) &&
    !NO_PACKS.includes(name) &&
    destinations.every((each) => each.name !== name);
  for (const { name, cases } of groups) {
    const namesake = joins ? destinations.find((each) => each.name === name) : undefined;
    const pack = joins
      ? server.lookup?.registry.packs.find(({ file, handlers }) => handlers && file === fileOf(name))
      : undefined;
    if (namesake) namesake.cases = [...namesake.cases, ...cases];
    else if (pack) destinations.push({ file: pack.file, name, cases, pack });
    else {
      let free = [name, `${name}-tools`, kebabCase(cases[0]?.tools[0])].find(isFree) ?? `more-${name}`;
      while (!isFree(free)) free = `more-${free}`;
      destinations.push({ file: fileOf(free), name: free, cases, pack: undefined });
    }
  }
  const place = ({ cases }: Destination): number =>
    Math.min(...cases.flatMap(({ definitions }) => definitions.map(({ element }) => element.pos)));
  const byArm = (a: Case, b: Case): number => a.arm.head.pos - b.arm.head.pos;
  return destinations
    .map((each) => ({ ...each, cases: each.cases.toSorted(byArm) }))
    .sort((a, b) => place(a) - place(b) || (a.cases[0]?.arm.head.pos ?? 0) - (b.cases[0]?.arm.head.pos ?? 0));
}
