import { posix } from "node:path";
import { append, groupBy, memoize } from "../../collections.js";
import type { Tree } from "../../project/files/tree.js";
import type { Project } from "../../project/project.js";
import { compare } from "../../ratchets/compare.js";
import type { Allowance } from "../../ratchets/entry.js";
import type { Debt, FileRule } from "../../rules/rule.js";
import type { Span } from "../../syntax/facts.js";
import { subjectsIn } from "../linters/subjects.js";
import { fileDebts } from "../survey.js";
import { linkedFacts } from "../tools/link.js";

/** Some code in one version of a file. Without `spans` it is the whole file. */
export interface Excerpt {
  tree: Tree;
  file: string;
  spans: readonly Span[] | undefined;
  text: string;
}

/** The code that an allowance was made for, and what it measured there, where that is known. */
export interface Original extends Excerpt {
  allowance: Allowance;
  value: number | null;
}

/** Finds the originals of some allowances in one tree, which has all of their files. */
export type FindOriginals = (tree: Tree, allowances: readonly Allowance[]) => Promise<Original[]>;

export function textAt(text: string, spans: readonly Span[] | undefined): string {
  return spans?.map((span) => text.slice(...span)).join("\n") ?? text;
}

/** Cuts excerpts out of a tree, reading each file once. */
export function excerptsIn(tree: Tree): (place: Pick<Debt, "file" | "spans">) => Excerpt {
  const read = memoize((file: string) => tree.read(file) ?? "");
  return ({ file, spans }) => ({ tree, file, spans, text: textAt(read(file), spans) });
}

/** The code that each allowance was made for, in each distinct version of its file among `trees`. */
export async function originalsOf(
  project: Project,
  allowances: readonly Allowance[],
  trees: readonly Tree[],
  find: FindOriginals,
): Promise<Map<Allowance, Original[]>> {
  const likely = new Map<Allowance, Original[]>();
  const doubtful = new Map<Allowance, Original[]>();
  const seen = new Set<string>();
  for (const tree of trees) {
    const version = ({ file }: Allowance): string => `${tree.idOf(file) ?? ""}${file}`;
    const present = allowances.filter((allowance) => tree.has(allowance.file) && !seen.has(version(allowance)));
    for (const allowance of present) seen.add(version(allowance));
    tree.preload(present.map(({ file }) => file));
    for (const original of await find(tree, present)) {
      const { allowance, value, file } = original;
      // Once a move is committed, what has the entry's name there may be the newcomer, not the frozen code.
      const isToday = tree.idOf(file) === project.tree.idOf(file);
      append(isToday || (value ?? 0) > (allowance.value ?? 0) ? doubtful : likely, allowance, original);
    }
  }
  return new Map([...doubtful, ...likely]);
}

/** For a rule whose debts are whole files. */
export const wholeFiles: FindOriginals = (tree, allowances) => {
  const excerpt = excerptsIn(tree);
  return Promise.resolve(allowances.map((allowance) => ({ ...excerpt(allowance), allowance, value: null })));
};

/** For a linter. An earlier tree comes with no report, so the code of an entry is simply that of its subject. */
export function bySubject(project: Project): FindOriginals {
  return async (tree, allowances) => {
    const excerpt = excerptsIn(tree);
    const subjectsOf = await subjectsIn(project, tree, [...new Set(allowances.map(({ file }) => file))]);
    return allowances.flatMap((allowance) => {
      const spans = subjectsOf(allowance.file).spansOf(allowance.subject);
      return spans ? [{ ...excerpt({ file: allowance.file, spans }), allowance, value: null }] : [];
    });
  };
}

/** For a rule whose debts are found by measuring. `today` has the debts that may have moved. */
export function measuredBy(project: Project, rule: FileRule, today: ReadonlyMap<Debt, Excerpt>): FindOriginals {
  const verbatim = verbatimAmong(project, today);
  return async (tree, allowances) => {
    const excerpt = excerptsIn(tree);
    const originals: Original[] = [];
    const unknown: Allowance[] = [];
    for (const inFile of groupBy(allowances, ({ file }) => file).values()) {
      const found = inFile.flatMap((allowance) => verbatim(tree, allowance) ?? []);
      for (const each of found.length === inFile.length ? found : []) originals.push(each);
      for (const each of found.length === inFile.length ? [] : inFile) unknown.push(each);
    }
    const { settings } = project;
    const facts = await linkedFacts(project, { tree, settings }, [...new Set(unknown.map(({ file }) => file))]);
    const debts = fileDebts(rule, facts, settings);
    for (const { debt, allowance } of compare(debts, unknown)) {
      if (debt && allowance) originals.push({ ...excerpt(debt), allowance, value: debt.value });
    }
    return originals;
  };
}

/** When a file only changes folders, each of its functions turns up letter for letter, and a search spares the parse. */
function verbatimAmong(
  project: Project,
  today: ReadonlyMap<Debt, Excerpt>,
): (tree: Tree, allowance: Allowance) => Original | undefined {
  const likeness = ({ file, subject, value }: Debt | Allowance): string =>
    [posix.basename(file), subject, value].join("\0");
  const alike = groupBy(today, ([debt]) => likeness(debt));
  return (tree, allowance) => {
    const [[, excerpt] = [], rival] = alike.get(likeness(allowance)) ?? [];
    if (!excerpt || rival || project.tree.has(allowance.file)) return undefined;
    const old = tree.read(allowance.file) ?? "";
    // Lines, because the text has gaps where its nested functions are.
    let at = 0;
    const isThere = excerpt.text.split("\n").every((line) => (at = old.indexOf(line, at)) !== -1);
    return isThere ? { ...excerpt, allowance, value: null } : undefined;
  };
}
