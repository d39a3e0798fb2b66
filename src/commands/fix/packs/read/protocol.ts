import { ts } from "ts-morph";
import type { Use, Variable } from "../../functions/flow/variables.js";
import { ancestorsOf, contains, isAsync, isLoop, unitOf } from "../../functions/tree.js";
import type { CaseArm, Dispatcher } from "./dispatcher.js";
import { exitsOf, isGuarded, mayBePromise } from "./exits.js";

/** What the dispatcher does with a handler's value. All the handlers of a registry follow one protocol. */
export interface Protocol {
  /** It returns the value, assigns it to `result` and goes on, or goes on without it. */
  ending: "return" | "assign" | "continue";
  result: Variable | undefined;
  awaited: boolean;
  /** Whether it returns at once the value inside a `FinalAnswer`. */
  finals: boolean;
}

/** Below this share, the arms that go on stay inline rather than have all the others wrap their answers. */
const FEW = 0.05;

/** Chooses from all the arms, so that those which move later fit too. */
export function chooseProtocol(dispatcher: Dispatcher, uses: readonly Use[], checker: ts.TypeChecker): Protocol {
  const arms = dispatcher.arms.map((arm) => ({ arm, ...exitsOf(arm) }));
  const goingOn = arms.filter(({ goesOn }) => goesOn).map(({ arm }) => arm);
  const returns = arms.flatMap((each) => each.returns);
  const awaits = arms.some((each) => each.awaits);
  if (goingOn.length <= arms.length * FEW) {
    const escapes = isGuarded(dispatcher) && returns.some((each) => mayBePromise(each.expression, checker));
    const awaited = isAsync(dispatcher.unit) && (awaits || !escapes);
    return { ending: "return", result: undefined, awaited, finals: awaited && escapes };
  }
  const result = resultOf(dispatcher, goingOn, uses);
  return { ending: result ? "assign" : "continue", result, awaited: awaits, finals: returns.length > 0 };
}

/** Whether an async handler fails and ends where its case would. Outside any `try`, returning is as good as awaiting. */
export function allowsAsync({ awaited, ending }: Protocol, dispatcher: Dispatcher): boolean {
  return awaited || (ending === "return" && isAsync(dispatcher.unit) && !isGuarded(dispatcher));
}

/** The variable that most of the arms set for the code after them. */
function resultOf(dispatcher: Dispatcher, arms: readonly CaseArm[], uses: readonly Use[]): Variable | undefined {
  const writers = (variable: Variable): number =>
    arms.filter(({ holder }) => variable.uses.some(({ node, writes }) => writes && contains(holder, node))).length;
  const variables = new Set(uses.filter(({ writes, declares }) => writes && !declares).map(({ variable }) => variable));
  return [...variables]
    .filter((variable) => isResult(variable, dispatcher) && writers(variable) > 0)
    .sort((a, b) => writers(b) - writers(a))[0];
}

/**
 * Whether a handler may keep the variable to itself until it ends: it holds nothing but a literal when an arm starts,
 * and nobody can look at it before the arm is done.
 */
export function isResult({ kind, declaration, scope, uses }: Variable, { unit, start, arms }: Dispatcher): boolean {
  if (kind !== "let" || !ts.isVariableDeclaration(declaration) || unitOf(declaration) !== unit) return false;
  if (!contains(scope, start) || declaration.end > start.pos || !isBlank(declaration.initializer)) return false;
  const between = ancestorsOf(start, scope);
  const afterThrow = between.filter(ts.isTryStatement).flatMap((each) => [each.catchClause, each.finallyBlock]);
  const isUnseen = (use: Use): boolean => {
    if (use.declares || arms.some(({ holder }) => contains(holder, use.node) && use.unit === unit)) return true;
    if (use.unit !== unit) return false;
    if (use.node.end <= start.pos) return isLookedUp(use.node);
    return !use.reads || !afterThrow.some((clause) => clause && contains(clause, use.node));
  };
  return !between.some(isLoop) && uses.every(isUnseen);

  function isLookedUp(node: ts.Node): boolean {
    return ts.isIfStatement(start.parent) && contains(start.parent.thenStatement, node);
  }
}

function isBlank(initializer: ts.Expression | undefined): boolean {
  if (!initializer || ts.isStringLiteralLike(initializer) || ts.isNumericLiteral(initializer)) return true;
  return /^(undefined|null|true|false|\[\]|\{\})$/.test(initializer.getText());
}
