import { Refusal } from "../../refusal.js";

// Readers of git's plumbing output. Anything unexpected is refused: a skipped record would be an unchecked file.

const INDEX_RECORD = /([A-Za-z]) (\d{6}) ([0-9a-f]{40,64}) (\d)\t([^\0]+)\0/y;
const TREE_RECORD = /(\d{6}) \w+ ([0-9a-f]{40,64})\t([^\0]+)\0/y;
const DIFF_RECORD = /:(\d{6}) \d{6} ([0-9a-f]{40,64}) [0-9a-f]{40,64} [A-Z]\0([^\0]+)\0/y;

/** `record` has to be sticky. */
export function eachRecord(
  output: string,
  record: RegExp,
  command: string,
  visit: (fields: (string | undefined)[]) => void,
): void {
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

/** What a commit or the index holds. */
export interface Contents {
  /** Each regular file's blob id. */
  ids: Map<string, string>;
  /** Each link's blob id. The blob says where it leads. */
  links: Map<string, string>;
  submodules: Set<string>;
}

export interface Index extends Contents {
  /** The files that git has been told not to watch. */
  unwatched: Map<string, "sparse" | "assumed">;
  /** The files whose conflicts are not yet resolved. */
  unmerged: Set<string>;
}

/** One path as a commit or the index has it. The mode is all zeros where it has none. */
export interface TreeItem {
  mode: string;
  id: string;
  file: string;
}

const noContents = (): Contents => ({ ids: new Map(), links: new Map(), submodules: new Set() });

export const isFileMode = (mode: string): boolean => mode.startsWith("100");

export function addTo({ ids, links, submodules }: Contents, { mode, id, file }: TreeItem): void {
  if (isFileMode(mode)) ids.set(file, id);
  else if (mode === "120000") links.set(file, id);
  else if (mode === "160000") submodules.add(file);
}

/** `ls-files -z -s -v`. */
export function parseIndex(output: string): Index {
  const index: Index = { ...noContents(), unwatched: new Map(), unmerged: new Set() };
  eachRecord(output, INDEX_RECORD, "ls-files", ({ 1: tag = "", 2: mode = "", 3: id = "", 4: stage, 5: file = "" }) => {
    addTo(index, { mode, id, file });
    if (tag !== "H") index.unwatched.set(file, tag.toUpperCase() === "S" ? "sparse" : "assumed");
    if (stage !== "0") index.unmerged.add(file);
  });
  return index;
}

/** `ls-tree -z`. */
export function parseTree(output: string): Contents {
  const contents = noContents();
  eachRecord(output, TREE_RECORD, "ls-tree", ([, mode = "", id = "", file = ""]) =>
    addTo(contents, { mode, id, file }),
  );
  return contents;
}

/** `diff-index -z --raw --no-renames`: each path that differs, as the commit has it. */
export function parseDifferences(output: string): TreeItem[] {
  const items: TreeItem[] = [];
  eachRecord(output, DIFF_RECORD, "diff-index", ([, mode = "", id = "", file = ""]) => items.push({ mode, id, file }));
  return items;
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
