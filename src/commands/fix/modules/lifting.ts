import { ts } from "ts-morph";
import { isDirective } from "../imports/bindings.js";
import type { Task } from "../refactoring.js";
import { styleOf } from "../text/style.js";
import { assignedFunctionsOf, withDeclarationsFor } from "./assigned-functions.js";
import { withFunctionsFor } from "./methods/lift.js";
import { looseMethodsOf, type LooseMethod } from "./methods/loose.js";
import { INSTANCE } from "./methods/state.js";
import { split, type Shortfall, type Split, type SplitTerms } from "./split.js";

const MOST_WITH_INSTANCE = 8;

/** Code that is part of a larger statement, and could be a declaration of this name. */
interface Liftable {
  name: string;
}

/**
 * Splits a file by its declarations, and failing that makes more of them: of the methods that can go altogether, then
 * also of those that have to forward, and of the functions that a CommonJS module assigns.
 */
export function splitWithLifting(task: Task, terms: SplitTerms): Split | Shortfall {
  const plain = split(task, terms);
  if ("plan" in plain) return plain;

  const module = task.workspace.open(task.file);
  const { source } = module;
  const classes = isStrict(source) ? source.statements.filter(ts.isClassDeclaration) : [];
  const methods = classes.flatMap((owner) =>
    looseMethodsOf(owner, { ...module, workspace: task.workspace }, terms.mayReferBack),
  );
  const hidden = methods.filter((method) => method.calls !== undefined);
  const all = withoutShortest(methods);
  const ways = [
    () => splitWith(hidden, (some) => withFunctionsFor(some, source), task, terms),
    () => splitWith(hidden.length < all.length ? all : [], (some) => withFunctionsFor(some, source), task, terms),
    () => splitWith(assignedFunctionsOf(module), (some) => withDeclarationsFor(some, source), task, terms),
  ];
  let { lines } = plain;
  for (const way of ways) {
    const result = way();
    if (result && "plan" in result) return result;
    lines = Math.min(lines, result?.lines ?? lines);
  }
  return { reason: plain.reason, lines };
}

/** A class of which most methods only pass their instance on would be no easier to read. So the longest are taken. */
function withoutShortest(methods: readonly LooseMethod[]): LooseMethod[] {
  const forwarding = methods.filter((method) => method.calls === undefined);
  const withInstance = forwarding.filter(({ fields }) => fields.some(({ key }) => key === INSTANCE));
  const shortest = withInstance.toSorted((a, b) => b.node.getWidth() - a.node.getWidth()).slice(MOST_WITH_INSTANCE);
  return methods.filter((method) => !shortest.includes(method));
}

/** Code is lifted only in order to leave, so what would stay is tried again where it stood. */
function splitWith<Lift extends Liftable>(
  lifts: readonly Lift[],
  textWith: (lifts: readonly Lift[]) => string,
  task: Task,
  terms: SplitTerms,
): Split | Shortfall | undefined {
  if (lifts.length === 0) return undefined;
  const result = split(task, terms, task.workspace.with(new Map([[task.file, textWith(lifts)]])));
  if (!("plan" in result)) return result;
  const leaving = lifts.filter(({ name }) => result.groups.some(({ names }) => names.includes(name)));
  return leaving.length === lifts.length ? result : splitWith(leaving, textWith, task, terms);
}

/** A class is always strict code, and a function beside it has to be so too. */
function isStrict(source: ts.SourceFile): boolean {
  const [first] = source.statements;
  const isDeclared = first !== undefined && isDirective(first) && first.getText().includes("use strict");
  return isDeclared || styleOf(source).modules === "esm";
}
