import { ts } from "ts-morph";
import { cycleOf } from "../imports/graph.js";
import type { Plans, Refactoring, Task } from "../refactoring.js";
import { divideSuites, hasSuites } from "../suites/index.js";
import { splitWithLifting } from "./lifting.js";
import { splitWithPieces } from "./pieces.js";
import type { Shortfall, Split } from "./split.js";
import { whyWhole } from "./whole-file.js";

/** Each further try leaves out the groups of the last, and compiles the project again. */
const MOST_TRIES = 3;

/** Shortens a file. One that holds tests is divided by its suites, and only failing that by its declarations. */
export const splitModule: Refactoring = {
  rules: ["module-size"],
  // A plan may hold a checker of its own until the round ends.
  filesPerRound: 6,
  movesImports: true,
  *plans(task: Task): Plans {
    const undivided = hasSuites(task) ? yield* divideSuites(task) : undefined;
    const unmoved = yield* moveDeclarations(task);
    return undivided ?? unmoved;
  },
};

/** Moves declarations that belong together to new modules beside a long one, which goes on exporting them. */
function* moveDeclarations(task: Task): Plans {
  const { file, workspace } = task;
  const hazard = whyWhole(workspace.open(file), workspace);
  if (hazard !== undefined) return hazard;

  const refused = new Set<string>();
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const result = leastIntrusiveSplit(task, refused);
    if (!("plan" in result)) return tries === 0 ? result.reason() : undefined;
    const { diagnostics } = yield result.plan;
    const blamed = result.groups.filter(({ to }) => diagnostics.some((each) => each.file === to));
    for (const { names } of blamed.length > 0 ? blamed : result.groups) refused.add(names.join());
  }
  return undefined;
}

/** New modules that know nothing of the old one come first, and cutting functions last. */
function leastIntrusiveSplit(task: Task, refused: ReadonlySet<string>): Split | Shortfall {
  const split = (given: Task): Split | Shortfall => {
    const apart = splitWithLifting(given, { refused, mayReferBack: false });
    return "plan" in apart || !couldReferBack(given) ? apart : splitWithLifting(given, { refused, mayReferBack: true });
  };
  const uncut = split(task);
  return "plan" in uncut ? uncut : (splitWithPieces(task, uncut, split) ?? uncut);
}

function couldReferBack({ workspace, file }: Task): boolean {
  return cycleOf(workspace, file).length > 1 || workspace.open(file).source.statements.some(ts.isClassDeclaration);
}
