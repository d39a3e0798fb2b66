import type { Source } from "../../syntax/source.js";

/** A source that can also hand its files to another process. */
export interface Tree extends Source {
  /** Where a parser process can read the file for itself. Undefined for what only git has. */
  pathOnDisk(file: string): string | undefined;
}
