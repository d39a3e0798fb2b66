import { posix } from "node:path";
import picomatch from "picomatch";
import { memoize } from "../../collections.js";

// git 2.39 can only tell the attributes of the disk or of the index, and every tree has its own.

export const ATTRIBUTES_FILE = ".gitattributes";

/** The attributes by which a file is checked out as something other than its blob. */
const CONVERSIONS = ["filter", "working-tree-encoding", "ident"];
const GENERATED = "linguist-generated";

/** One attribute that one line sets or unsets. */
interface Assignment {
  name: string;
  isSet: boolean;
  /** Tests a path from the top of the repository. */
  matches: (file: string) => boolean;
}

/** Where a project's root lies in its repository, and what that clone's own `info/attributes` holds. */
export interface Placement {
  prefix: string;
  localAttributes: string;
}

/** What the `.gitattributes` files of one tree say. */
export class Attributes {
  readonly #read: (file: string) => string | undefined;
  readonly #prefix: string;
  readonly #local: Assignment[];
  readonly #macros = new Map<string, string[]>();

  /** `read` is given paths from the root, which start with `../` for the folders above it. */
  constructor(read: (file: string) => string | undefined, placement: Placement | undefined) {
    this.#read = read;
    this.#prefix = placement?.prefix ?? "";
    this.#local = this.#parse(placement?.localAttributes ?? "", "");
  }

  /** What one clone says for itself does not count, so that every clone checks the same files. */
  isGenerated(file: string): boolean {
    return this.#isSet(GENERATED, this.#around(file), file);
  }

  isConverted(file: string): boolean {
    const assignments = this.#local.length === 0 ? this.#around(file) : [...this.#around(file), ...this.#local];
    return assignments.length > 0 && CONVERSIONS.some((name) => this.#isSet(name, assignments, file));
  }

  #isSet(name: string, assignments: readonly Assignment[], file: string): boolean {
    return assignments.findLast((each) => each.name === name && each.matches(this.#prefix + file))?.isSet ?? false;
  }

  #around(file: string): Assignment[] {
    return this.#within(folderOf(this.#prefix + file));
  }

  /** What holds in a folder, the weakest first. */
  readonly #within = memoize((folder: string): Assignment[] => {
    const above = folder === "" ? [] : this.#within(folderOf(folder.slice(0, -1)));
    const inRoot = folder.startsWith(this.#prefix);
    const fromRoot = inRoot
      ? folder.slice(this.#prefix.length)
      : `${posix.relative(`/${this.#prefix}`, `/${folder}`)}/`;
    const text = this.#read(fromRoot + ATTRIBUTES_FILE);
    return text === undefined ? above : [...above, ...this.#parse(text, folder)];
  });

  #parse(text: string, folder: string): Assignment[] {
    const lines = [...text.matchAll(/^[ \t]*("(?:[^"\\\n]|\\.)*"|[^#!\s]\S*)[ \t]+(.*)/gm)].map(
      ([, pattern = "", states = ""]) => ({ pattern, states: states.trim().split(/\s+/) }),
    );
    for (const { pattern, states } of folder === "" ? lines : []) {
      if (pattern.startsWith("[attr]")) this.#macros.set(pattern.slice("[attr]".length), states);
    }
    return lines.flatMap(({ pattern, states }) => {
      const assigned = states.flatMap((state) => this.#macros.get(state) ?? state).flatMap(assignmentIn);
      if (assigned.length === 0 || pattern.startsWith("[attr]")) return [];
      const matches = matcherOf(unquoted(pattern), folder);
      return assigned.map((assignment) => ({ ...assignment, matches }));
    });
  }
}

const folderOf = (file: string): string => file.slice(0, file.lastIndexOf("/") + 1);

function assignmentIn(state: string): Omit<Assignment, "matches">[] {
  const [, sign, name = "", value] = /^([-!])?([^=]*)(?:=(.*))?$/.exec(state) ?? [];
  if (name !== GENERATED && !CONVERSIONS.includes(name)) return [];
  return [{ name, isSet: sign === undefined && value !== "false" }];
}

function unquoted(pattern: string): string {
  return /^".*"$/.test(pattern) ? pattern.slice(1, -1).replace(/\\(["\\])/g, "$1") : pattern;
}

/** Unlike a config's pattern, git's has no braces, covers nothing in a folder that it matches, and may be a bare name. */
function matcherOf(pattern: string, folder: string): Assignment["matches"] {
  const anchored = pattern.includes("/") ? pattern.replace(/^\//, "") : `**/${pattern}`;
  const glob = anchored.replace(/\\.|[(){}|+@"]|(?<!\[)!/g, (text) => (text.length > 1 ? text : `\\${text}`));
  if (glob === "") return () => false;
  const expression = picomatch.makeRe(glob, { dot: true, posix: true, strictSlashes: true, flags: "s" });
  return (file) => expression.test(file.slice(folder.length));
}
