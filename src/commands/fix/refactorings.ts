import { cutFunction } from "./functions/index.js";
import { splitModule } from "./modules/index.js";
import { moveToPacks } from "./packs/index.js";
import type { Refactoring } from "./refactoring.js";

/** In the order in which they are tried. A module is split before its functions are cut, which leaves those room. */
export const REFACTORINGS: readonly Refactoring[] = [moveToPacks, splitModule, cutFunction];

export function refactoringFor(rule: string): Refactoring | undefined {
  return REFACTORINGS.find(({ rules }) => rules.includes(rule));
}
