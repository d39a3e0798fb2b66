import type { Cut } from "../cuts/cut.js";
import type { Obstacle } from "../obstacle.js";
import type { PieceDraft } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { ownClassName } from "./class-name.js";
import { boundConstructs } from "./constructs.js";
import { commentDirectives, directivesLeftBehind } from "./directives.js";
import { commentsInJumps, resultsAtJumps } from "./jumps.js";
import { narrowingByAlias, narrowingIntoPiece, narrowingOutOfPiece } from "./narrowing.js";
import { overtaking } from "./overtaking.js";
import { constructorWork } from "./receivers.js";
import { dynamicScope, localJsxFactory, sentAsText } from "./scope.js";
import { mixedResults, tooWide } from "./size.js";
import { awaitedResults, closedIterator, lostContext, newWait } from "./timing.js";
import { variableHazards } from "./variables.js";

type Hazard<Of> = (subject: CutSubject, of: Of) => Obstacle | undefined;

const CODE_HAZARDS: readonly Hazard<Cut>[] = [
  dynamicScope,
  localJsxFactory,
  sentAsText,
  boundConstructs,
  constructorWork,
  commentDirectives,
];

/** What ties code to the function that it stands in. */
export function obstacleInCode(subject: CutSubject, cut: Cut): Obstacle | undefined {
  return firstOf(CODE_HAZARDS, subject, cut);
}

const PIECE_HAZARDS: readonly Hazard<PieceDraft>[] = [
  variableHazards,
  tooWide,
  mixedResults,
  resultsAtJumps,
  commentsInJumps,
  ownClassName,
  directivesLeftBehind,
  newWait,
  awaitedResults,
  overtaking,
  closedIterator,
  lostContext,
  narrowingIntoPiece,
  narrowingByAlias,
  narrowingOutOfPiece,
];

/** What would go differently once values are handed to a piece and back. */
export function obstacleToPiece(subject: CutSubject, draft: PieceDraft): Obstacle | undefined {
  return firstOf(PIECE_HAZARDS, subject, draft);
}

function firstOf<Of>(hazards: readonly Hazard<Of>[], subject: CutSubject, of: Of): Obstacle | undefined {
  for (const hazard of hazards) {
    const obstacle = hazard(subject, of);
    if (obstacle) return obstacle;
  }
  return undefined;
}
