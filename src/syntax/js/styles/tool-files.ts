import type { FileStyle } from "./style.js";

/** One file for each tool, as in xmcp. */
export const toolFiles: FileStyle[] = [
  {
    since: 2,
    form: "file",
    metadata: "metadata",
    schema: "schema",
    convention: { config: /(^|\/)xmcp\.config\.\w+$/, folder: "tools" },
    signs: [/\bexport\s+default\b/, /\bexport\s+const\s+metadata\b/],
  },
];
