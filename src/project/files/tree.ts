import type { Source } from "../../syntax/source.js";

/** One version of a project's files: on the disk, in a commit, or with edits laid over either. */
export interface Tree extends Source {
  /** The text of a config or a baseline, which counts even where it is not among `paths`. Undefined where there is none. */
  stored(file: string): string | undefined;
  /** Where a parser process can read the file for itself. Undefined for what is not on the disk. */
  pathOnDisk(file: string): string | undefined;
}
