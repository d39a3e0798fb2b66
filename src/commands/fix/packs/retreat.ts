import { ts } from "ts-morph";
import { memoize } from "../../../collections.js";
import { Obstacle } from "../functions/obstacle.js";
import { nodesIn } from "../functions/tree.js";
import { namesOf } from "../modules/declarations.js";
import type { Rejection } from "../refactoring.js";
import type { Workspace } from "../workspace/workspace.js";
import { keyOf } from "./names.js";
import type { Decided } from "./plan/decide.js";
import { definitionsIn } from "./plan/move.js";
import type { Restraints } from "./plan/restraints.js";
import { sdkResultOf } from "./plan/result-type.js";

/** A compiler's error or a rule's finding, in the text of a rejected plan. */
interface Fault {
  file: string;
  /** What the statement around it declares, and the keys of the object members around it, the outermost first. */
  names: string[];
  keys: string[];
  /** A clause. */
  why: string;
}

/** Gives something up for a fault that is its business, and says whether it did. */
type Cure = (fault: Fault, decided: Decided, restraints: Restraints) => boolean;

/** One fault may cause others, so only the first cure that has any to treat is applied. A case is given up last. */
const CURES: readonly Cure[] = [keepDefinitions, pinDeclaration, withholdDep, skipCase];

/**
 * Restrains the next attempt after a rejection: by what its faults point at, or else by moving less along with the
 * cases. False where nothing is left to give up. `after` holds the rejected plan.
 */
export function retreat(decided: Decided, rejection: Rejection, after: Workspace, restraints: Restraints): boolean {
  const { server, destinations, fileOf, definitionType } = decided.move;
  if (rejection.diagnostics.length > 0 && restraints.usesSdkType && !server.lookup && sdkResultOf(server)) {
    restraints.usesSdkType = false;
    return true;
  }
  const faults = faultsOf(rejection, after);
  if (CURES.some((cure) => faults.filter((fault) => cure(fault, decided, restraints)).length > 0)) return true;
  const hasDefinitions = definitionsIn(destinations).length > 0 || definitionType !== undefined;
  if (restraints.movesDefinitions && hasDefinitions) restraints.movesDefinitions = false;
  else if (restraints.movesValues && fileOf.size > 0) restraints.movesValues = false;
  else return false;
  return true;
}

function faultsOf({ diagnostics, findings = [] }: Rejection, after: Workspace): Fault[] {
  const parse = memoize((file: string) => after.parse(file));
  const faultAt = (file: string, at: number, why: string): Fault => {
    const holds = ({ pos, end }: ts.Node): boolean => pos <= at && at < end;
    const around = nodesIn([parse(file)], holds).filter(holds);
    const names = around.filter(ts.isStatement).slice(0, 1).flatMap(namesOf);
    const keys = around.filter(ts.isObjectLiteralElement).flatMap((member) => keyOf(member) ?? []);
    return { file, names, keys, why: why.replace(/\.$/, "") };
  };
  const errors = diagnostics.map(({ file, start, code, message }) =>
    faultAt(file, start, `it would not compile: TS${code}: ${message}`),
  );
  const placed = findings.filter(({ subject }) => subject !== null);
  const worse = placed.map(({ file, line, column, rule, message }) => {
    const at = (parse(file).getLineStarts()[(line ?? 1) - 1] ?? 0) + (column ?? 1) - 1;
    return faultAt(file, at, `it would make ${rule} worse: ${message}`);
  });
  return [...errors, ...worse];
}

function keepDefinitions({ file, keys }: Fault, { move }: Decided, restraints: Restraints): boolean {
  const isInPack = keys[0] === "definitions" && move.destinations.some((each) => each.file === file);
  if (isInPack) restraints.movesDefinitions = false;
  return isInPack;
}

function pinDeclaration({ file, names }: Fault, { move: { fileOf } }: Decided, { pinned }: Restraints): boolean {
  const declared = [...fileOf.keys()].find((each) => fileOf.get(each) === file && names.includes(each.name));
  if (declared) pinned.add(declared);
  return declared !== undefined;
}

function withholdDep({ file, keys, why }: Fault, { move }: Decided, { withheld }: Restraints): boolean {
  const isInDeps = file === move.server.file || file === move.files.types;
  const declared = [...move.placement.deps.keys()].find(({ name }) => isInDeps && name === keys.at(-1));
  if (declared) withheld.set(declared, `with \`${declared.name}\` in \`deps\` ${why}`);
  return declared !== undefined;
}

function skipCase(
  { file, names, keys: [, key = ""], why }: Fault,
  { written }: Decided,
  { skipped }: Restraints,
): boolean {
  for (const [{ arm, tools }, handler] of written.handlers) {
    if (handler.file !== file || !(names.includes(handler.name) || tools.includes(key))) continue;
    skipped.set(arm, String(new Obstacle(arm.head, `as a handler ${why}`)));
    return true;
  }
  return false;
}
