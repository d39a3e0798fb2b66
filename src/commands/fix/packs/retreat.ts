import { ts } from "ts-morph";
import { Obstacle } from "../functions/obstacle.js";
import { nodesIn } from "../functions/tree.js";
import { namesOf } from "../modules/declarations.js";
import type { Rejection } from "../refactoring.js";
import type { Diagnostic } from "../workspace/diagnostics.js";
import type { Workspace } from "../workspace/workspace.js";
import { keyOf } from "./names.js";
import type { Decided } from "./plan/decide.js";
import type { Restraints } from "./plan/restraints.js";
import { sdkResultOf } from "./plan/result-type.js";
import { memoize } from "../../../collections.js";

/**
 * Restrains the next attempt after a rejection: by what the compiler's errors point at, or else by moving less along
 * with the cases. False where nothing is left to give up. `after` holds the rejected plan.
 */
export function retreat(
  decided: Decided,
  rejection: Rejection | undefined,
  after: Workspace,
  restraints: Restraints,
): boolean {
  const { server, destinations, fileOf } = decided.move;
  const diagnostics = rejection?.diagnostics ?? [];
  if (diagnostics.length > 0 && restraints.usesSdkType && !server.lookup && sdkResultOf(server)) {
    restraints.usesSdkType = false;
    return true;
  }
  const parse = memoize((file: string) => after.parse(file));
  const blamed = diagnostics.map((each) => blame(decided, each, parse(each.file)));
  const [cheapest] = blamed.flatMap((each) => each ?? []).sort((a, b) => a.cost - b.cost);
  if (cheapest) {
    for (const each of blamed) if (each?.cost === cheapest.cost) each.restrain(restraints);
    return true;
  }
  const hasDefinitions = destinations.some(({ cases }) => cases.some(({ definitions }) => definitions.length > 0));
  if (restraints.movesDefinitions && (hasDefinitions || decided.move.definitionType))
    restraints.movesDefinitions = false;
  else if (restraints.movesValues && fileOf.size > 0) restraints.movesValues = false;
  else return false;
  return true;
}

/** One error may cause others, so the cheapest cures are tried first: a case is given up last. */
interface Blame {
  cost: number;
  restrain(restraints: Restraints): unknown;
}

function blame({ move, written }: Decided, diagnostic: Diagnostic, source: ts.SourceFile): Blame | undefined {
  const { file, start, code, message } = diagnostic;
  const around = nodesIn([source], ({ pos, end }) => pos <= start && start < end).filter(
    ({ pos, end }) => pos <= start && start < end,
  );
  const names = around.filter(ts.isStatement).slice(0, 1).flatMap(namesOf);
  const keys = around.flatMap((node) => (ts.isObjectLiteralElement(node) ? (keyOf(node) ?? []) : []));
  const why = `TS${code}: ${message.replace(/\.$/, "")}`;
  const isPack = move.destinations.some((each) => each.file === file);
  const mover = [...move.fileOf].find(([declared, home]) => home === file && names.includes(declared.name))?.[0];
  if (mover) return { cost: 1, restrain: ({ pinned }) => pinned.add(mover) };
  if (isPack && keys[0] === "definitions")
    return { cost: 0, restrain: (restraints) => (restraints.movesDefinitions = false) };
  const isInDeps = file === move.server.file || file === move.files.types;
  const dep = [...move.placement.deps.keys()].find(({ name }) => isInDeps && name === keys.at(-1));
  if (dep)
    return {
      cost: 2,
      restrain: ({ withheld }) => withheld.set(dep, `\`${dep.name}\` would not compile in \`deps\`: ${why}`),
    };
  const [one] =
    [...written.handlers].find(
      ([{ tools }, handler]) =>
        handler.file === file && (names.includes(handler.name) || tools.includes(keys[1] ?? "")),
    ) ?? [];
  return (
    one && {
      cost: 3,
      restrain: ({ skipped }) =>
        skipped.set(one.arm, String(new Obstacle(one.arm.head, `as a handler it would not compile: ${why}`))),
    }
  );
}
