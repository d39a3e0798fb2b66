import { ts } from "ts-morph";
import { isChanged } from "../../functions/flow/state.js";
import { Obstacle } from "../../functions/obstacle.js";
import { contains, ownNodesIn } from "../../functions/tree.js";
import { statementOf, type CaseArm } from "../read/dispatcher.js";
import { exitsOf } from "../read/exits.js";
import type { Mention } from "../read/scope.js";
import type { Server } from "../read/server.js";

/**
 * A flag that the dispatcher tests, sets before the arms and clears after them. While an arm that never awaits runs, no
 * other call can find it set. Once its handler is awaited, one can.
 */
export function heldFlag({ protocol, scope, lookup, dispatcher }: Server, arm: CaseArm): Obstacle | undefined {
  if (!protocol.awaited || exitsOf(arm).awaits) return undefined;
  const { unit, start, arms } = dispatcher;
  const dispatch = Math.min(start.pos, lookup?.call.pos ?? Infinity);
  const earlier = ownNodesIn([unit.body ?? unit]).filter(({ end }) => end <= dispatch);
  const lastWait = Math.max(unit.pos, ...earlier.filter(ts.isAwaitExpression).map(({ end }) => end));
  const tests = earlier.filter(ts.isIfStatement).map(({ expression }) => expression);
  const after = scope.mentionsBetween(statementOf(arms.at(-1) ?? arm).end, unit.end);
  const isHeld = ({ node, declared }: Mention): boolean => {
    if (!declared || !isChanged(node) || (declared.variable && contains(unit, declared.variable.declaration)))
      return false;
    const isTested = declared.mentions.some((each) => tests.some((test) => contains(test, each.node)));
    return isTested && after.some((each) => each.declared === declared && isChanged(each.node));
  };
  const flag = scope.mentionsBetween(lastWait, dispatch).find(isHeld);
  return (
    flag &&
    new Obstacle(flag.node, `it never awaits, and an awaited handler would let another call find \`${flag.name}\` set`)
  );
}
