import type { Cut } from "../cuts/cut.js";
import type { Obstacle } from "../obstacle.js";
import type { PieceDraft } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { boundConstructs } from "./constructs.js";
import { commentDirectives, directivesLeftBehind } from "./directives.js";
import { narrowingByAlias, narrowingIntoPiece, narrowingOutOfPiece } from "./narrowing.js";
import { constructorWork } from "./receivers.js";
import { dynamicScope, sentAsText } from "./scope.js";
import { mixedResults, tooWide } from "./size.js";
import { awaitedResults, lostContext, newWait, partedSteps } from "./timing.js";
import { variableHazards } from "./variables.js";

type Hazard<Of> = (subject: CutSubject, of: Of) => Obstacle | undefined;

/** What ties code to the function that it stands in. */
export function obstacleInCode(subject: CutSubject, cut: Cut): Obstacle | undefined {
  return firstOf([dynamicScope, sentAsText, boundConstructs, constructorWork, commentDirectives], subject, cut);
}

const PIECE_HAZARDS: readonly Hazard<PieceDraft>[] = [
  variableHazards,
  tooWide,
  mixedResults,
  directivesLeftBehind,
  newWait,
  awaitedResults,
  partedSteps,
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
