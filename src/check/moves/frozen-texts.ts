import { posix } from "node:path";
import { append, groupBy } from "../../collections.js";
import { compare } from "../../ratchets/compare.js";
import type { Allowance } from "../../ratchets/entry.js";
import type { Debt, FileRule } from "../../rules/rule.js";
import type { Tree } from "../../project/files/tree.js";
import type { Project } from "../../project/project.js";

interface Original {
  allowance: Allowance;
  text: string;
  value: number | null;
}

export interface Search {
  project: Project;
  rule: FileRule;
  /** Today's debts that may have moved, and how to read them. */
  debts: readonly Debt[];
  textOf: (debt: Debt) => string;
}

export function excerpt(text: string | undefined, { spans }: Debt): string {
  return spans?.map((span) => text?.slice(...span)).join("\n") ?? text ?? "";
}

/** The code that each allowance was made for, in each distinct version of its file among `trees`. */
export async function frozenTexts(
  search: Search,
  allowances: readonly Allowance[],
  trees: readonly Tree[],
): Promise<Map<Allowance, string[]>> {
  const [likely, doubtful] = [new Map<Allowance, string[]>(), new Map<Allowance, string[]>()];
  const seen = new Set<string>();
  for (const tree of trees) {
    const version = (file: string): string => `${tree.idOf(file) ?? ""}${file}`;
    const byFile = groupBy(
      allowances.filter(({ file }) => tree.has(file) && !seen.has(version(file))),
      ({ file }) => file,
    );
    for (const file of byFile.keys()) seen.add(version(file));
    tree.preload([...byFile.keys()]);
    for (const { allowance, text, value } of await originalsIn(tree, byFile, search)) {
      // Once a move is committed, what has the entry's name there may be the newcomer, not the frozen code.
      const isToday = tree.idOf(allowance.file) === search.project.tree.idOf(allowance.file);
      append(isToday || (value ?? 0) > (allowance.value ?? 0) ? doubtful : likely, allowance, text);
    }
  }
  return new Map([...doubtful, ...likely].map(([allowance, texts]) => [allowance, [...new Set(texts)]]));
}

async function originalsIn(tree: Tree, byFile: Map<string, Allowance[]>, search: Search): Promise<Original[]> {
  const { project, rule } = search;
  const withoutParsing =
    rule.needs === "syntax" ? verbatimIn(tree, search) : (allowance: Allowance) => tree.read(allowance.file);
  const found: Original[] = [];
  const unknown = new Map(byFile);
  for (const [file, allowances] of byFile) {
    const texts = allowances.map(withoutParsing);
    if (texts.includes(undefined)) continue;
    unknown.delete(file);
    for (const [at, allowance] of allowances.entries()) found.push({ allowance, text: texts[at] ?? "", value: null });
  }
  const facts = await project.measurer.measure(tree, [...unknown.keys()], project.settings);
  const debts = [...facts].flatMap(([file, known]) => rule.debts(known, project.settings.at(file).of(rule), file));
  for (const { debt, allowance } of compare(debts, [...unknown.values()].flat())) {
    if (debt && allowance) found.push({ allowance, text: excerpt(tree.read(debt.file), debt), value: debt.value });
  }
  return found;
}

/** When a file only changes folders, each of its functions turns up letter for letter, and a search spares the parse. */
function verbatimIn(tree: Tree, { project, debts, textOf }: Search): (allowance: Allowance) => string | undefined {
  const likeness = ({ file, subject, value }: Debt | Allowance): string =>
    [posix.basename(file), subject, value].join("\0");
  const alike = groupBy(debts, likeness);
  return (allowance) => {
    const [debt, rival] = alike.get(likeness(allowance)) ?? [];
    if (!debt || rival || project.tree.has(allowance.file)) return undefined;
    const [old, text] = [tree.read(allowance.file) ?? "", textOf(debt)];
    // Lines, because the text has gaps where its nested functions are.
    let at = 0;
    return text.split("\n").every((line) => (at = old.indexOf(line, at)) !== -1) ? text : undefined;
  };
}
