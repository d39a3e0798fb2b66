import { ts } from "ts-morph";
import { count } from "../../../plain.js";
import { measure } from "../measure.js";
import type { Plan, Task } from "../refactoring.js";
import { findAll } from "../text/nodes.js";
import type { TypedModule, Workspace } from "../workspace/workspace.js";
import { mostLines, ranked, type Sizes } from "./choose.js";
import { declarationsOf, linesOf, type Declaration } from "./graph.js";
import { groupsOf } from "./groups.js";
import { moved } from "./move.js";
import { pathFor } from "./names.js";
import { described, pinsOf } from "./pins.js";
import { planOfMoves, type NewFile } from "./plan.js";
import { whyUnpublished } from "./whole-file.js";

export interface Split {
  plan: Plan;
  groups: Moved[];
}

/** A group that has left. */
interface Moved extends NewFile {
  /** Sorted, so that they tell it from the other groups. */
  names: string[];
}

/** A file's declarations, and those among them that have to stay. */
interface Survey {
  module: TypedModule;
  declarations: Declaration[];
  pins: Map<Declaration, string>;
}

/** Moves one group after another, the best first, until the file is short enough. Else it says what is in the way. */
export function split(task: Task, refused: ReadonlySet<string>, start = task.workspace): Split | string {
  const { file, settings } = task;
  const [target] = task.targets;
  const linesIn = (text: string): number => measure(settings, file, text).lines ?? 0;
  const offset = linesIn("");
  const groups: Moved[] = [];
  let workspace = start;
  for (;;) {
    const sizes = { file: linesIn(workspace.read(file) ?? ""), goal: target.goal ?? 0, limit: target.debt.limit ?? 0 };
    if (sizes.file <= sizes.goal) return { plan: planOfMoves(task, workspace, groups), groups };

    const module = workspace.open(file);
    const declarations = declarationsOf(module, (text) => linesIn(text) - offset);
    const survey = { module, declarations, pins: pinsOf(module, workspace, declarations) };
    const next = moveBest(survey, workspace, sizes, refused);
    if (typeof next === "string") return groups.length === 0 ? next : whyTooLong(task, sizes, linesIn);
    groups.push(next.group);
    workspace = next.workspace;
  }
}

function moveBest(
  survey: Survey,
  workspace: Workspace,
  sizes: Sizes,
  refused: ReadonlySet<string>,
): { group: Moved; workspace: Workspace } | string {
  const { module, declarations, pins } = survey;
  const movable = declarations.filter((each) => !pins.has(each));
  if (linesOf(movable) < sizes.file - sizes.goal) return inTheWay(survey, linesOf(movable), sizes.file - sizes.goal);
  const parts = declarations.flatMap((each) => each.parts).sort((a, b) => a.start - b.start);
  let obstacle: string | undefined;
  for (const { members, topic } of ranked(groupsOf(movable, module.file, mostLines(sizes)), sizes)) {
    const names = [...members].map(({ name }) => name).sort();
    const leaving = parts.filter((part) => [...members].some((member) => member.parts.includes(part)));
    const hasJsx = leaving.some(({ statement }) => findAll(statement, isJsx).length > 0);
    const main = [...members].sort((a, b) => b.lines - a.lines)[0]?.name ?? "";
    const to = pathFor(workspace, module.file, { topic, main, hasJsx });
    if (to === undefined || refused.has(names.join())) continue;
    const unpublished = whyUnpublished(module.file, to, workspace);
    const staying = parts.filter((part) => !leaving.includes(part));
    const after = unpublished === undefined ? moved(workspace, { module, leaving, staying, to }) : undefined;
    if (after)
      return { group: { names, to, texts: leaving.map(({ statement }) => statement.getText()) }, workspace: after };
    obstacle ??= unpublished ?? "A new module would change the order in which its imports are loaded.";
  }
  return obstacle ?? inTheWay(survey, 0, sizes.file - sizes.goal);
}

const isJsx = (node: ts.Node): boolean => ts.isJsxOpeningLikeElement(node) || ts.isJsxFragment(node);

/** Said of the file as it is, not as the moves would have left it. */
function whyTooLong({ file, workspace }: Task, left: Sizes, linesIn: (text: string) => number): string {
  const module = workspace.open(file);
  const declarations = declarationsOf(module, linesIn);
  const lines = linesIn(module.source.text);
  return inTheWay(
    { module, declarations, pins: pinsOf(module, workspace, declarations) },
    lines - left.file,
    lines - left.goal,
  );
}

/** Names the largest declaration, and the largest one that something other than its role keeps in place. */
function inTheWay({ declarations, pins }: Survey, possible: number, needed: number): string {
  const [largest, ...others] = declarations.toSorted((a, b) => b.lines - a.lines);
  const amount = `${count(needed, "line")} would have to leave, and ${possible > 0 ? `only ${possible}` : "none"} can.`;
  const pinned = others.find((each) => pins.has(each) && each.lines * 10 >= needed && each.name !== "");
  const reasons = [largest ?? [], pinned ?? []].flat().map((each) => {
    return `${described(each)} ${pins.get(each) ?? "moves only as a whole"}`;
  });
  return reasons.length === 0 ? amount : `${amount} Of the largest, ${reasons.join("; ")}.`;
}
