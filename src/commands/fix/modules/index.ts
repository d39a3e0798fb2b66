import type { Refactoring } from "../refactoring.js";

export const splitModule: Refactoring = {
  rules: ["module-size"],
  *plans() {
    yield* [];
    return "Modules are not split yet.";
  },
};
