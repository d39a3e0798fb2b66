import type { ConfigVersion } from "../../../version.js";
import { STYLES } from "./index.js";
import { toolFiles } from "./tool-files.js";

/** Each row is one way to write a dispatcher, as the patterns that its file's text must all match. */
const DISPATCHER_SIGNS: readonly (readonly RegExp[])[] = [
  [/call_?tool|tools\/call/i],
  [
    /switch\s*\([\w.?]*(name|tool)\b|(name|tool)\s*===?\s*(["'`]|\w*\.?[A-Z])/i,
    /\b(await|async)\b/,
    /tool|function_?call|\.function\b|(function|func|fn)_?name|switch\s*\(name/i,
  ],
  [
    /(execute|handle|call|dispatch|run|invoke)\w*(tool|function_?call)|tool\w*(call|handler)/i,
    /(name|tool)\s*([!=]=|[\]),])/i,
  ],
  [/tool\w*[._]?name\s*[\])]/i],
];

/** Whether a file's text may hold a handler or a dispatcher. It says yes to many that have none. */
export function showsToolSigns(text: string, version: ConfigVersion): boolean {
  const shows = (signs: readonly RegExp[]): boolean => signs.every((sign) => sign.test(text));
  return STYLES.some(({ since, signs }) => since <= version && shows(signs)) || DISPATCHER_SIGNS.some(shows);
}

/** The files that are tools by where they lie. */
export function toolFilesByConvention(paths: readonly string[], version: ConfigVersion): (file: string) => boolean {
  const homes = toolFiles
    .filter(({ since }) => since <= version)
    .flatMap(({ convention: { config, folder } }) =>
      paths.filter((path) => config.test(path)).map((path) => ({ root: path.replace(/[^/]*$/, ""), folder })),
    );
  return (file) =>
    homes.some(({ root, folder }) => file.startsWith(`${root}${folder}/`) || file.startsWith(`${root}src/${folder}/`));
}
