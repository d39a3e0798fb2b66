import { memoize } from "../../collections.js";
import type { Tree } from "../../project/files/tree.js";
import type { History } from "../../project/git/history.js";
import type { Project } from "../../project/project.js";
import { standingOf } from "../../ratchets/compare.js";
import type { Ledger } from "../ledger.js";
import type { Linted, LintedByRule } from "./linted.js";

/** Sets each linter's ledger against the history: which gains are real, and which findings are the new ones. */
export function reviewLinters(
  project: Project,
  ledgers: readonly Ledger[],
  byRule: LintedByRule | undefined,
  history: History,
): Promise<Ledger[]> {
  const reviewed = ledgers.map(async (ledger) => {
    const linted = byRule?.get(ledger.baseline.rule);
    return linted ? review(project, ledger, linted, history) : ledger;
  });
  return Promise.all(reviewed);
}

async function review(project: Project, ledger: Ledger, linted: Linted, history: History): Promise<Ledger> {
  if (ledger.matches.every((match) => standingOf(match) === "frozen")) return ledger;
  const earlier = await history.treesFor(ledger.baseline.path);
  if (linted.silent) requireChanges(project, ledger, linted, earlier);
  const { changedLinesFirst } = await import("./changed-lines.js");
  const matches = changedLinesFirst(ledger.matches, project.tree, earlier);
  const { withholdUnlinted } = await import("./unlinted.js");
  return withholdUnlinted(project, { ...ledger, matches }, linted, earlier);
}

/** A linter that prints nothing when all is well prints the same when it is killed. Only edits make the first likely. */
function requireChanges({ tree }: Project, { matches }: Ledger, linted: Linted, earlier: readonly Tree[]): void {
  const isAsFrozen = memoize((file: string) => earlier.every((each) => each.idOf(file) === tree.idOf(file)));
  const file = matches.flatMap(({ allowance }) => allowance?.file ?? []).find(isAsFrozen);
  if (file === undefined || earlier.length === 0) return;
  throw linted.refusal(
    `is empty, as after a crash, and ${file} has not changed since its findings were frozen`,
    "If they are really gone, run tsc with --listFiles, which shows what it checked.",
  );
}
