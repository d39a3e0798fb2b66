import path from "node:path";
import { toJson } from "../plain.js";
import { relativeTo } from "../project/files/root.js";
import { requireFiles, withProject } from "../project/project.js";
import { registriesOf } from "../check/tools/registries.js";
import { catalogOf } from "../commands/catalog/catalog.js";
import { describeCatalog } from "../reporters/catalog.js";
import { openOptions, type CacheFlags } from "./open.js";
import { print } from "./terminal.js";

interface CatalogFlags extends CacheFlags {
  format: "text" | "json";
  list?: string;
  tag?: string;
}

export async function catalogCommand(paths: string[], flags: CatalogFlags): Promise<number> {
  const options = openOptions(paths, flags);
  const registries = await withProject(options, (project) => {
    requireFiles(project);
    return registriesOf(project);
  });
  const catalog = catalogOf(registries, { selected: options.selection.has, list: flags.list, tag: flags.tag });
  const localPath = (file: string): string => relativeTo(process.cwd(), path.join(options.root, file));
  print(flags.format === "json" ? toJson(catalog) : describeCatalog(catalog, localPath));
  return 0;
}
