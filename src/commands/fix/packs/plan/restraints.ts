import type { CaseArm } from "../read/dispatcher.js";
import type { Declared } from "../read/scope.js";

/** What has been found not to work, while planning or by the compiler. It only grows, so the attempts end. */
export class Restraints {
  /** The arms that stay inline, each with its reason. */
  readonly skipped = new Map<CaseArm, string>();
  /** The declarations that stay in the dispatcher's file. */
  readonly pinned = new Set<Declared>();
  /** Those that cannot be in `deps` either, each with its reason. */
  readonly withheld = new Map<Declared, string>();
  /** The tools whose definitions stay in the list. */
  readonly listed = new Set<string>();
  movesDefinitions = true;
  /** Whether functions and constants move along. Types always do. */
  movesValues = true;
  usesSdkType = true;
}
