import { ts } from "ts-morph";
import type { Goal } from "./choose.js";
import type { Cut } from "./cuts/cut.js";
import { Obstacle } from "./obstacle.js";
import type { CutSubject } from "./subject.js";
import { isFunction, nodesIn, overlap } from "./tree.js";

export interface Refused {
  cut: Cut;
  obstacle: Obstacle;
}

const MOST_REASONS = 2;

/** Why no pieces reach the goal: what cannot be cut at all, or what forbade the cuts that would have helped most. */
export function reasonFor(subject: CutSubject, goal: Goal, refused: readonly Refused[]): string {
  const obstacles = indivisiblePartOf(subject, goal) ?? mainObstacles(goal, refused);
  const why =
    obstacles.length > 0
      ? obstacles.join(", and ")
      : new Obstacle(subject.node, "the code could only be cut into shreds, or moved whole").toString();
  return `No cuts reach ${goal.value}: ${why}.`;
}

function indivisiblePartOf({ node: root, unit }: CutSubject, { measure, value }: Goal): Obstacle[] | undefined {
  const defaults = unit && isFunction(unit) ? measure.shareOf([unit.parameters.pos, unit.parameters.end]) : 0;
  if (defaults >= value) return [new Obstacle(root, `its parameters alone count ${defaults}`)];
  const labelsOf = ({ caseBlock }: ts.SwitchStatement): number =>
    caseBlock.clauses.filter((clause) => measure.hasMarksIn([clause.getStart(), clause.getStart() + 1])).length;
  const wide = nodesIn([root])
    .filter(ts.isSwitchStatement)
    .find((each) => labelsOf(each) >= Math.max(value, measure.limit));
  return wide && [new Obstacle(wide, `a \`switch\` has ${labelsOf(wide)} cases, which belong together`)];
}

function mainObstacles({ measure, span, value }: Goal, refused: readonly Refused[]): Obstacle[] {
  const worth = ({ cut }: Refused): number =>
    Math.min(measure.shareOf(cut.span), measure.limit, measure.value * 0.7) - cut.awkwardness;
  const isUseful = ({ cut }: Refused): boolean =>
    cut.span[1] - cut.span[0] < (span[1] - span[0]) * 0.75 &&
    measure.shareOf(cut.span) >= Math.min(2, measure.value - value);
  const main: Refused[] = [];
  for (const each of refused.filter(isUseful).sort((a, b) => worth(b) - worth(a))) {
    const isKnown = main.some(
      ({ cut, obstacle }) => overlap(cut.span, each.cut.span) || obstacle.what === each.obstacle.what,
    );
    if (!isKnown && main.length < MOST_REASONS) main.push(each);
  }
  return main.map(({ obstacle }) => obstacle);
}
