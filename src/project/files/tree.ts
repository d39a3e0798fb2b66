import type { Source } from "../../syntax/source.js";
import type { Attributes } from "./attributes.js";

/** One version of a project's files: on the disk, in the index, in a commit, or with edits laid over one of those. */
export interface Tree extends Source {
  /** The symbolic links, which are not among `paths`. */
  readonly links: readonly string[];
  readonly attributes: Attributes;
  /** The only paths at which it may differ from the clean checkout of the index. Undefined where any may. */
  readonly departures: readonly string[] | undefined;
  /**
   * The text of a config or a baseline, or undefined where there is none. It need not be among `paths`:
   * it may be ignored by git, lie above the root, or be reached through a link.
   */
  stored(file: string): string | undefined;
  /** Where a parser process can read the file for itself. Undefined for what is not on the disk. */
  pathOnDisk(file: string): string | undefined;
}

/** The files that `matter` and are new, edited or deleted. Finding them costs what the change does. */
export function differing(today: Tree, before: Tree, matters: (file: string) => boolean): string[] {
  const candidates =
    today.departures && before.departures
      ? today.departures.concat(before.departures)
      : today.paths.concat(before.paths);
  const differs = (file: string): boolean =>
    today.has(file) !== before.has(file) || today.idOf(file) !== before.idOf(file);
  return [...new Set(candidates)].filter((file) => matters(file) && differs(file));
}
