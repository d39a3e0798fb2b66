import { ts } from "ts-morph";
import { count } from "../../../plain.js";
import { measure } from "../measure.js";
import type { Plan, Task } from "../refactoring.js";
import { findAll } from "../text/nodes.js";
import type { TypedModule, Workspace } from "../workspace/workspace.js";
import { choicesAmong, type Sizes } from "./choose.js";
import { declarationsOf, linesOf, type Declaration } from "./graph.js";
import { moved } from "./move.js";
import { pathFor } from "./names.js";
import { whyUnpublished } from "./outsiders.js";
import { described, pinsOf } from "./pins.js";
import { planOfMoves, type NewFile } from "./plan.js";

export interface Split {
  plan: Plan;
  groups: Moved[];
}

/** Why a file stays too long, and by how many lines at least. */
export interface Shortfall {
  reason: () => string;
  lines: number;
}

/** A group that has left. */
interface Moved extends NewFile {
  /** Sorted, so that they tell it from the other groups. */
  names: string[];
}

export interface SplitTerms {
  /** Groups that were tried in vain, each by its names. */
  refused: ReadonlySet<string>;
  /** Whether a new module may import the type of a class that stays, and join an import cycle that the old one is in. */
  mayReferBack: boolean;
}

/** A file's declarations, and those among them that have to stay. */
interface Survey {
  module: TypedModule;
  workspace: Workspace;
  declarations: Declaration[];
  pins: Map<Declaration, string>;
}

/** Moves one group after another, the best first, until the file is short enough. */
export function split(task: Task, terms: SplitTerms, start = task.workspace): Split | Shortfall {
  const groups: Moved[] = [];
  let workspace = start;
  for (;;) {
    const sizes = sizesOf(task, workspace);
    const needed = sizes.file - sizes.goal;
    if (needed <= 0) return { plan: planOfMoves(task, workspace, groups), groups };

    const survey = surveyOf(task, workspace, terms);
    const possible = linesOf(movableIn(survey));
    if (possible < needed) return { lines: needed - possible, reason: () => whyShort(task, terms, needed - possible) };
    const next = moveBest(survey, sizes, terms.refused);
    if (typeof next !== "object") return { lines: needed, reason: () => next ?? whyShort(task, terms, needed) };
    groups.push(next.group);
    workspace = next.after;
  }
}

const linesIn = ({ settings, file }: Task, text: string): number => measure(settings, file, text).lines ?? 0;

function sizesOf(task: Task, workspace: Workspace): Sizes {
  const [{ goal, debt }] = task.targets;
  return { file: linesIn(task, workspace.read(task.file) ?? ""), goal: goal ?? 0, limit: debt.limit ?? 0 };
}

function surveyOf(task: Task, workspace: Workspace, { mayReferBack }: SplitTerms): Survey {
  const module = workspace.open(task.file);
  const offset = linesIn(task, "");
  const declarations = declarationsOf(module, (text) => linesIn(task, text) - offset, mayReferBack);
  return { module, workspace, declarations, pins: pinsOf(module, workspace, declarations, mayReferBack) };
}

const movableIn = ({ declarations, pins }: Survey): Declaration[] => declarations.filter((each) => !pins.has(each));

/** Where no group can leave, it gives what stopped the best, if there was one. */
function moveBest(
  survey: Survey,
  sizes: Sizes,
  refused: ReadonlySet<string>,
): { group: Moved; after: Workspace } | string | undefined {
  const { module, workspace, declarations } = survey;
  const parts = declarations.flatMap((each) => each.parts).sort((a, b) => a.start - b.start);
  let obstacle: string | undefined;
  for (const { members, topic } of choicesAmong(movableIn(survey), module.file, sizes)) {
    const names = [...members].map(({ name }) => name).sort();
    const leaving = parts.filter((part) => [...members].some((member) => member.parts.includes(part)));
    const hasJsx = leaving.some(({ statement }) => findAll(statement, isJsx).length > 0);
    const main = [...members].sort((a, b) => b.lines - a.lines)[0]?.name ?? "";
    const to = pathFor(workspace, module.file, { topic, main, hasJsx });
    if (to === undefined || refused.has(names.join())) continue;
    const unpublished = whyUnpublished(module.file, to, workspace);
    const staying = parts.filter((part) => !leaving.includes(part));
    const after = unpublished === undefined ? moved(workspace, { module, leaving, staying, to }) : undefined;
    if (after) return { group: { names, to, texts: leaving.map(({ statement }) => statement.getText()) }, after };
    obstacle ??= unpublished ?? "A new module would change the order in which its imports are loaded.";
  }
  return obstacle;
}

const isJsx = (node: ts.Node): boolean => ts.isJsxOpeningLikeElement(node) || ts.isJsxFragment(node);

/**
 * It speaks of the file as it is, not as the moves would have left it. It names the largest declaration, and the
 * largest one that something other than its role keeps in place.
 */
function whyShort(task: Task, terms: SplitTerms, lines: number): string {
  const { file, goal } = sizesOf(task, task.workspace);
  const { declarations, pins } = surveyOf(task, task.workspace, terms);
  const needed = file - goal;
  const possible = needed > lines ? `only ${needed - lines}` : "none";
  const amount = `${count(needed, "line")} would have to leave, and ${possible} can.`;
  const [largest, ...others] = declarations.toSorted((a, b) => b.lines - a.lines);
  const pinned = others.find((each) => pins.has(each) && each.lines * 10 >= needed && each.name !== "");
  const reasons = [largest ?? [], pinned ?? []]
    .flat()
    .map((each) => `${described(each)} ${pins.get(each) ?? "moves only as a whole"}`);
  return reasons.length === 0 ? amount : `${amount} Of the largest, ${reasons.join("; ")}.`;
}
