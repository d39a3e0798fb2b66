import { posix } from "node:path";
import picomatch from "picomatch";
import { groupBy } from "../../collections.js";

// git 2.39 can only tell the attributes of the disk or of the index, and every tree has its own.

export const ATTRIBUTES_FILE = ".gitattributes";

/** The attributes by which a file is checked out as something other than its blob. */
const CONVERSIONS = ["filter", "working-tree-encoding", "ident"];
const GENERATED = "linguist-generated";

const LINE = /^[ \t]*("(?:[^"\\\n]|\\.)*"|[^#!\s]\S*)[ \t]+(.*)/gm;
const MACRO = "[attr]";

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

/** What attributes are read from. A path that starts with `../` lies above the root. */
export interface AttributeSource {
  /** Any paths from the root, among which are those of the `.gitattributes` files in it. */
  paths: readonly string[];
  read: (file: string) => string | undefined;
}

/** What the `.gitattributes` files of one tree say. They are read on the first question. */
export class Attributes {
  readonly #source: AttributeSource;
  readonly #prefix: string;
  readonly #localText: string;
  #known: { generated: Assignment[]; conversions: Assignment[][] } | undefined;

  constructor(source: AttributeSource, placement: Placement | undefined) {
    this.#source = source;
    this.#prefix = placement?.prefix ?? "";
    this.#localText = placement?.localAttributes ?? "";
  }

  isGenerated(file: string): boolean {
    return this.#isSet((this.#known ??= this.#load()).generated, file);
  }

  isConverted(file: string): boolean {
    return (this.#known ??= this.#load()).conversions.some((assignments) => this.#isSet(assignments, file));
  }

  #isSet(assignments: readonly Assignment[], file: string): boolean {
    return assignments.findLast(({ matches }) => matches(this.#prefix + file))?.isSet ?? false;
  }

  /** Each attribute's assignments, the weakest first. */
  #load(): { generated: Assignment[]; conversions: Assignment[][] } {
    const { paths, read } = this.#source;
    const depth = this.#prefix.split("/").length - 1;
    const above = Array.from({ length: depth }, (_, index) => "../".repeat(depth - index) + ATTRIBUTES_FILE);
    const within = paths.filter(isAttributesFile).sort((a, b) => a.length - b.length);
    const macros: Macros = new Map();
    const shared = [...above, ...within].flatMap((file) => {
      const folder = posix.normalize(this.#prefix + file).slice(0, -ATTRIBUTES_FILE.length);
      return parse(read(file) ?? "", folder, macros);
    });
    const all = [...shared, ...parse(this.#localText, "", macros)];
    return {
      // What one clone says for itself does not count here, so that every clone checks the same files.
      generated: shared.filter(({ name }) => name === GENERATED),
      conversions: [...groupBy(all, ({ name }) => name)].flatMap(([name, each]) => (name === GENERATED ? [] : [each])),
    };
  }
}

export function isAttributesFile(file: string): boolean {
  return file.endsWith(ATTRIBUTES_FILE) && posix.basename(file) === ATTRIBUTES_FILE;
}

/** Names that stand for several attributes. Only the top of a repository may define them. */
type Macros = Map<string, string[]>;

function parse(text: string, folder: string, macros: Macros): Assignment[] {
  const lines = [...text.matchAll(LINE)].map(([, pattern = "", rest = ""]) => ({
    pattern,
    states: rest.trim().split(/\s+/),
  }));
  for (const { pattern, states } of folder === "" ? lines : []) {
    if (pattern.startsWith(MACRO)) macros.set(pattern.slice(MACRO.length), states);
  }
  return lines.flatMap(({ pattern, states }) => {
    const assigned = states.flatMap((state) => macros.get(state) ?? state).flatMap(assignmentIn);
    if (assigned.length === 0 || pattern.startsWith(MACRO)) return [];
    const matches = matcherOf(unquoted(pattern), folder);
    return assigned.map((assignment) => ({ ...assignment, matches }));
  });
}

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
  return (file) => file.startsWith(folder) && expression.test(file.slice(folder.length));
}
