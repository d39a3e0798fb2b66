import { ts } from "ts-morph";
import { isChanged, isSharedState } from "../flow/state.js";
import { runAtOnceBy, stretchBefore, stretchesAfter } from "../flow/waits.js";
import { ownerOf } from "../flow/order.js";
import { writeTo, type Use, type Variable } from "../flow/variables.js";
import { Obstacle } from "../obstacle.js";
import type { PieceDraft } from "../piece.js";
import { perSubject, type CutSubject } from "../subject.js";
import { firstValueOf, holds, lastName, ownNodesIn, unwrap, type EnclosingUnit } from "../tree.js";
import { guardOf, isLastWork } from "./timing.js";

/** What runs without a pause on either side of the end of a piece. */
interface Seam {
  unit: EnclosingUnit;
  before: ts.Node[];
  after: ts.Node[];
}

type Check = (subject: CutSubject, seam: Seam) => Obstacle | undefined;

const SUBSCRIBES = /^(on|once|add(Event)?Listener|prepend(Once)?Listener|subscribe|observe|pipe|pipeline|finished)$/;

const stepsOf = perSubject((_: CutSubject, unit: ts.Node) => ownNodesIn(unit.getChildren()));

/** The caller of a piece that awaits goes on one microtask after its end, so other promises' callbacks get in between. */
export function overtaking(subject: CutSubject, draft: PieceDraft): Obstacle | undefined {
  const { cut } = draft;
  if (!draft.isAsync || (isLastWork(draft) && !guardOf(cut))) return undefined;
  const earlier = stretchBefore(subject, cut);
  const later = stretchesAfter(subject, cut);
  const steps = stepsOf(subject, cut.unit);
  const seam = {
    unit: cut.unit,
    before: steps.filter((node) => holds(earlier, node)),
    after: steps.filter((node) => later.some((span) => holds(span, node))),
  };
  return (
    lateSubscription(subject, seam) ??
    startedWork(subject, seam) ??
    sharedState(subject, seam) ??
    partedUses(subject, seam) ??
    partedCheck(subject, seam)
  );
}

const lateSubscription: Check = (subject, { after }) => {
  const late = after.find((node) => runAtOnceBy(subject, node).some(subscribes));
  return late && new Obstacle(late, "a listener would be added a moment later, and might miss an event");
};

function subscribes(node: ts.Node): boolean {
  if (ts.isCallExpression(node)) return SUBSCRIBES.test(lastName(node) ?? "");
  return ts.isPropertyAccessExpression(node) && /^on\w*$/.test(node.name.text) && writeTo(node) !== undefined;
}

const startedWork: Check = ({ checker }, { before }) => {
  const isAwaited = (call: ts.Node): boolean =>
    ts.findAncestor(call, (each) => (ts.isStatement(each) ? "quit" : ts.isAwaitExpression(each))) !== undefined;
  const started = before
    .filter(ts.isCallExpression)
    .filter((call) => !isAwaited(call) && !ts.isReturnStatement(call.parent))
    .find((call) => lastName(call) === "queueMicrotask" || checker.getTypeAtLocation(call).getProperty("then"));
  return started && new Obstacle(started, "work that is started and not awaited would overtake the code after it");
};

const sharedState: Check = (subject, { unit, after }) => {
  for (const step of after) {
    const state = runAtOnceBy(subject, step).find((node) => isSharedState(subject, node, unit));
    if (state) return new Obstacle(step, `other code could get to \`${state.getText()}\` first`);
  }
  return undefined;
};

/** An argument may be shared too, but mostly is not. So only a change and another use of it are kept together. */
const partedUses: Check = ({ uses }, { unit, before, after }) => {
  const foreign = uses.filter(
    ({ variable, declares }) => !declares && (variable.kind === "parameter" || ownerOf(variable) !== unit),
  );
  const earlier = foreign.filter(({ node }) => before.includes(node));
  const clash = foreign
    .filter(({ node }) => after.includes(node))
    .find((use) => earlier.some(({ variable, node }) => variable === use.variable && [node, use.node].some(isChanged)));
  return clash && new Obstacle(clash.node, `other code could get between two uses of \`${clash.variable.name}\``);
};

/** So may be what a local holds, as in `account = await load(id)`. A change stays with the test of what it changes. */
const partedCheck: Check = ({ uses }, { before, after }) => {
  const earlier = uses.filter(({ node, variable }) => before.includes(node) && !isMadeHere(variable));
  const isTestOf = (change: Use, { node, variable }: Use): boolean =>
    variable === change.variable &&
    memberOf(node) !== undefined &&
    [memberOf(node), undefined].includes(changedBy(change.node));
  const clash = uses
    .filter(({ node, writes }) => after.includes(node) && !writes && isChanged(node))
    .find((change) => earlier.some((use) => isTestOf(change, use)));
  return (
    clash &&
    new Obstacle(clash.node, `other code could get between the test of \`${clash.variable.name}\` and its change`)
  );
};

const memberOf = ({ parent }: ts.Node): string | undefined =>
  ts.isPropertyAccessExpression(parent) ? parent.name.text : ts.isElementAccessExpression(parent) ? "[]" : undefined;

/** None where a method such as `push` changes the whole. */
const changedBy = (node: ts.Node): string | undefined =>
  ts.isCallExpression(node.parent.parent) ? undefined : memberOf(node);

function isMadeHere({ declaration }: Variable): boolean {
  const value = firstValueOf(declaration);
  const makers = [ts.isObjectLiteralExpression, ts.isArrayLiteralExpression, ts.isNewExpression];
  return value !== undefined && makers.some((is) => is(unwrap(value)));
}
