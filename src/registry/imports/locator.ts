import { posix } from "node:path";
import { languageOf } from "../../syntax/languages.js";
import { EVERY_VALUE, RESULT, type Imported } from "../../syntax/tool-facts.js";
import { Layout } from "../go/layout.js";
import { createResolver } from "./resolver.js";
import type { ImportSources } from "./workspace.js";

/** The files that may declare what a file imports. */
export type Locator = (imported: Imported, from: string) => readonly string[];

export function createLocator(workspace: ImportSources): Locator {
  const resolve = createResolver(workspace);
  const layout = new Layout(workspace);

  const inGo: Locator = ({ specifier, path }, from) => {
    const folder = specifier === "" ? posix.dirname(from) : layout.folderOf(specifier);
    const name = path.findLast((step) => step !== RESULT);
    return folder === undefined || name === undefined ? [] : layout.filesDeclaring(folder, name);
  };

  /** A file that cannot export the name is left out, which keeps large barrels cheap. */
  const inScripts: Locator = ({ specifier, path: [name = "default"] }, from) => {
    const file = resolve(specifier, from);
    if (file === undefined || !languageOf(file)) return [];
    const text = workspace.read(file) ?? "";
    const mayExportIt = name === EVERY_VALUE || text.includes(name) || /export\s*[*=]|module\.exports/.test(text);
    return mayExportIt ? [file] : [];
  };

  return (imported, from) => (languageOf(from)?.name === "go" ? inGo : inScripts)(imported, from);
}
