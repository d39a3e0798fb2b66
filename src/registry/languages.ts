import { showsGoToolSigns } from "../syntax/go/signs.js";
import { languageOf } from "../syntax/languages.js";
import type { ConfigVersion } from "../version.js";
import type { FrontEnd } from "./front-end.js";
import type { ImportSources } from "./imports/workspace.js";
import { mayHoldTools } from "./js/signs.js";
import type { Reference } from "./reference.js";

/** How the registries of one language are read. */
export interface RegistryReader {
  /** A cheap test of a file's text. A file that fails it is only parsed when something leads there. */
  mayHoldTools(text: string, version: ConfigVersion): boolean;
  /** Imports its parser, so it is called only when one of its files is needed. */
  open(workspace: ImportSources, version: ConfigVersion, dispatchers: readonly Reference[]): Promise<FrontEnd>;
}

/** By the language's name. One joins the registry checks by adding its front end here. */
export const READERS: Readonly<Record<string, RegistryReader>> = {
  javascript: {
    mayHoldTools,
    open: async (...given) => (await import("./js/index.js")).openJs(...given),
  },
  go: {
    mayHoldTools: showsGoToolSigns,
    open: async (workspace, version) => (await import("./go/index.js")).openGo(workspace, version),
  },
};

export function readerOf(file: string): RegistryReader | undefined {
  return READERS[languageOf(file)?.name ?? ""];
}
