import { EMPTY_FOCUS } from "../../src/syntax/facts.js";
import { factsOfScript } from "../../src/syntax/js/parse.js";

export const EVERYTHING = { ...EMPTY_FOCUS, complexityAbove: 0, statementsAbove: -1 };

/** The facts of some source text, with nothing left out. */
export function factsOf(text, focus = {}, file = "sample.ts") {
  const facts = factsOfScript(file, text, { ...EVERYTHING, ...focus });
  // A sample that does not parse has no findings, and would pass every test that expects none.
  if (facts.fault) throw new Error(facts.fault.message);
  return facts;
}
