import type { Source } from "../syntax/source.js";
import type { FrontEnd } from "./front-end.js";
import { mayHoldGoTools } from "./go/signs.js";
import { mayHoldTools } from "./js/signs.js";

export interface Language {
  /** The files that it reads. */
  files: RegExp;
  /** A cheap test of a file's text. A file that fails it is only parsed when something leads there. */
  mayHoldTools(text: string): boolean;
  /** Imports its parser, so it is called only when one of its files is needed. */
  open(source: Source): Promise<FrontEnd>;
}

/** A language joins the registry checks by adding its front end here. */
export const LANGUAGES: readonly Language[] = [
  {
    files: /\.([cm]?[jt]s|[jt]sx)$/,
    mayHoldTools,
    open: async (source) => (await import("./js/index.js")).openJs(source),
  },
  {
    files: /\.go$/,
    mayHoldTools: mayHoldGoTools,
    open: async (source) => (await import("./go/index.js")).openGo(source),
  },
];

export function languageOf(file: string): Language | undefined {
  return LANGUAGES.find((language) => language.files.test(file));
}
