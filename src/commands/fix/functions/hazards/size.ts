import type { Crossing } from "../flow/crossings.js";
import { Obstacle } from "../obstacle.js";
import type { Draft } from "../piece.js";
import type { Subject } from "../subject.js";

const MOST_PARAMETERS = 5;
const MOST_RESULTS = 2;

const namesOf = (crossings: readonly Crossing[]): string => crossings.map(({ variable }) => variable.name).join(", ");

export function tooWide(_: Subject, { cut, inputs, outputs }: Draft): Obstacle | undefined {
  if (inputs.length > MOST_PARAMETERS) {
    return new Obstacle(cut.first, `a piece would need ${inputs.length} parameters: ${namesOf(inputs)}`);
  }
  if (outputs.length > MOST_RESULTS) {
    return new Obstacle(cut.first, `a piece would have ${outputs.length} results: ${namesOf(outputs)}`);
  }
  return undefined;
}
