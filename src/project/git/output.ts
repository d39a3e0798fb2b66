import { Refusal } from "../../refusal.js";

// Readers of git's plumbing output. Anything unexpected is refused: a skipped record would be an unchecked file.

const INDEX_RECORD = /([A-Za-z]) (\d{6}) ([0-9a-f]{40,64}) \d\t([^\0]+)\0/y;
const TREE_RECORD = /(\d{6}) \w+ ([0-9a-f]{40,64})\t([^\0]+)\0/y;

/** Regular files, as opposed to links and submodules. */
const isFileMode = (mode: string | undefined): boolean => mode?.startsWith("100") === true;

function eachRecord(output: string, record: RegExp, command: string, visit: (fields: string[]) => void): void {
  for (record.lastIndex = 0; record.lastIndex < output.length;) {
    const fields = record.exec(output);
    if (!fields) throw unexpected(command);
    visit(fields);
  }
}

function unexpected(command: string): Refusal {
  return new Refusal(
    `git ${command} printed something unexpected.\nCheck that "git" on the PATH is git 2.25 or later.`,
  );
}

export interface Index {
  /** Each file's blob id. */
  ids: Map<string, string>;
  /** The files that git has been told not to watch. */
  unwatched: Map<string, "sparse" | "assumed">;
}

/** `ls-files -z -s -v`. */
export function parseIndex(output: string): Index {
  const ids: Index["ids"] = new Map();
  const unwatched: Index["unwatched"] = new Map();
  eachRecord(output, INDEX_RECORD, "ls-files", ([, tag = "", mode, id = "", file = ""]) => {
    if (!isFileMode(mode)) return;
    ids.set(file, id);
    if (tag !== "H") unwatched.set(file, tag.toUpperCase() === "S" ? "sparse" : "assumed");
  });
  return { ids, unwatched };
}

/** `ls-tree -r -z`: each file's blob id. */
export function parseTree(output: string): Map<string, string> {
  const ids = new Map<string, string>();
  eachRecord(output, TREE_RECORD, "ls-tree", ([, mode, id = "", file = ""]) => {
    if (isFileMode(mode)) ids.set(file, id);
  });
  return ids;
}

/** Any `-z` list of paths. */
export function parsePaths(output: string): string[] {
  if (output !== "" && !output.endsWith("\0")) throw unexpected("ls-files");
  return output.split("\0").slice(0, -1);
}

/** `cat-file --batch`: the content of each object that the repository has, by the order of the requests. */
export function parseObjects(output: Buffer): (Buffer | undefined)[] {
  const objects: (Buffer | undefined)[] = [];
  for (let at = 0; at < output.length;) {
    const start = output.indexOf("\n", at) + 1;
    const header =
      start === 0 ? null : /^[0-9a-f]+ \w+ (\d+)\n$|^.* missing\n$/s.exec(output.toString("latin1", at, start));
    if (!header) throw unexpected("cat-file");
    const end = header[1] === undefined ? undefined : start + Number(header[1]);
    if (end !== undefined && output[end] !== 0x0a) throw unexpected("cat-file");
    objects.push(end === undefined ? undefined : output.subarray(start, end));
    at = end === undefined ? start : end + 1;
  }
  return objects;
}
