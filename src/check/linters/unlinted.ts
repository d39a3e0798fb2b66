import { posix } from "node:path";
import type { Tree } from "../../project/files/tree.js";
import type { Project } from "../../project/project.js";
import type { Match } from "../../ratchets/compare.js";
import type { Allowance } from "../../ratchets/entry.js";
import { DESCENT } from "../../ratchets/sequences.js";
import { languageOf } from "../../syntax/languages.js";
import { tokenSequences } from "../../syntax/tokens.js";
import type { Ledger } from "../ledger.js";
import { bySubject } from "../moves/originals.js";
import { scopeFor } from "./coverage.js";
import type { Linted } from "./linted.js";
import { subjectsIn } from "./subjects.js";

/** Sets aside the entries that seem paid off, but whose file does not parse, or whose code went to an unlinted one. */
export async function withholdUnlinted(
  project: Project,
  ledger: Ledger,
  linted: Linted,
  earlier: readonly Tree[],
): Promise<Ledger> {
  const paidOff = ledger.matches.flatMap(({ debt, allowance }) => (debt ? [] : allowance));
  const subjectsOf = await subjectsIn(project, project.tree, [...new Set(paidOff.map(({ file }) => file))]);
  // Some linters pass over such a file in silence.
  const unparsed = paidOff.filter(({ file }) => subjectsOf(file).facts.fault);
  const vanished = paidOff.filter(({ file, subject }) => !project.tree.has(file) || !subjectsOf(file).spansOf(subject));

  const kinds = new Set(vanished.map(({ file }) => kindOf(file)));
  const inScope = scopeFor(project);
  const isChanged = (file: string): boolean => earlier.some((tree) => tree.idOf(file) !== project.tree.idOf(file));
  const unlinted = project.tree.paths.filter(
    (file) => kinds.has(kindOf(file)) && !linted.tells({ file, detail: null }) && isChanged(file) && inScope(file),
  );

  const withheld = new Set([...unparsed, ...(await livingOn(project, vanished, unlinted, earlier))]);
  const isJudged = ({ allowance }: Match): boolean => !allowance || !withheld.has(allowance);
  return { ...ledger, matches: ledger.matches.filter(isJudged), withheld: [...ledger.withheld, ...withheld] };
}

const kindOf = (file: string): string => languageOf(file)?.name ?? posix.extname(file);

/** Those whose old code is mostly to be found in `files`. Taking those as one text errs on the safe side. */
async function livingOn(
  project: Project,
  allowances: readonly Allowance[],
  files: readonly string[],
  earlier: readonly Tree[],
): Promise<Set<Allowance>> {
  const living = new Set<Allowance>();
  if (files.length === 0) return living;
  const found = new Set<number>();
  for (const file of files) {
    for (const sequence of tokenSequences(project.tree.read(file) ?? "", "distinct")) found.add(sequence);
  }
  for (const tree of earlier) {
    const open = allowances.filter((allowance) => tree.has(allowance.file) && !living.has(allowance));
    for (const { allowance, text } of await bySubject(project)(tree, open)) {
      const own = tokenSequences(text, "distinct");
      if (own.filter((sequence) => found.has(sequence)).length > DESCENT * own.length) living.add(allowance);
    }
  }
  return living;
}
