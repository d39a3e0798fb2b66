import { constKeyword } from "../../imports/print.js";
import { declaresAtCall, type Crossing } from "../flow/crossings.js";
import { Obstacle } from "../obstacle.js";
import type { PieceDraft } from "../piece.js";
import type { CutSubject } from "../subject.js";

const MOST_PARAMETERS = 5;
const MOST_RESULTS = 2;

const namesOf = (crossings: readonly Crossing[]): string => crossings.map(({ variable }) => variable.name).join(", ");

export function tooWide(_: CutSubject, { cut, inputs, outputs }: PieceDraft): Obstacle | undefined {
  if (inputs.length > MOST_PARAMETERS) {
    return new Obstacle(cut.first, `a piece would need ${inputs.length} parameters: ${namesOf(inputs)}`);
  }
  if (outputs.length > MOST_RESULTS) {
    return new Obstacle(cut.first, `a piece would have ${outputs.length} results: ${namesOf(outputs)}`);
  }
  return undefined;
}

/** The call takes its results in one statement, which either declares them or assigns them. */
export function mixedResults({ source }: CutSubject, { cut, outputs, isBoxed }: PieceDraft): Obstacle | undefined {
  const ways = new Set(
    outputs.map((output) => declaresAtCall(output) && (output.variable.kind === "var" ? "var" : "let")),
  );
  const lacksDestructuring = isBoxed && constKeyword(source) === "var";
  return ways.size > 1 || lacksDestructuring
    ? new Obstacle(cut.first, `a piece would have to hand back ${namesOf(outputs)} together`)
    : undefined;
}
