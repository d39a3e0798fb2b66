import { ts } from "ts-morph";
import type { Cut } from "./cuts/cut.js";
import type { Crossing } from "./flow/crossings.js";
import {
  canComplete,
  endsFunction,
  following,
  jumpsOutOf,
  leadsPast,
  targetOf,
  valueOf,
  type Jump,
} from "./flow/exits.js";
import { certaintyOf, leavesWithout, weakestOf } from "./flow/values.js";
import { Obstacle } from "./obstacle.js";
import type { CutSubject } from "./subject.js";
import { isStatementList, operatorOf, takesName, unwrap } from "./tree.js";

/** How a piece tells its caller the way on. */
export type Ending =
  /** `piece()`, in place of an expression. */
  | { kind: "value" }
  /** `total = piece();`, and then the jump in which every path ended, if there is one. */
  | { kind: "results"; jump?: Jump }
  /** `return piece();` */
  | { kind: "tail" }
  /** `if (piece()) continue;` */
  | { kind: "flag"; jump: Jump }
  /** `const found = piece(); if (!found) continue;`. Results that may not be truthy come in an object. */
  | { kind: "results-or-jump"; jump: Jump; isTruthy: boolean }
  /** `const result = piece(); if (result) return result;` */
  | { kind: "early-return"; truthy: boolean }
  /** `const parsed = piece(); if ("error" in parsed) return parsed.error; const { query } = parsed;` */
  | { kind: "results-or-return"; key: string };

export interface Exits {
  /** The jumps that leave the cut for where its end leads. In the piece they are plain returns. */
  quiet: Jump[];
  /** The others, which the caller has to repeat. */
  loud: Jump[];
  completes: boolean;
}

export function exitsOf({ kind, nodes, last }: Cut): Exits {
  const jumps = kind.takes === "statements" ? jumpsOutOf(nodes) : [];
  const quiet = jumps.filter((jump) => leadsPast(jump, last));
  return { quiet, loud: jumps.filter((jump) => !quiet.includes(jump)), completes: canComplete(nodes) };
}

export function endingOf(subject: CutSubject, cut: Cut, exits: Exits, outputs: readonly Crossing[]): Ending | Obstacle {
  if (cut.kind.takes === "expression") return { kind: "value" };
  const [jump] = exits.loud;
  if (!jump)
    return exits.completes || exits.quiet.length > 0
      ? { kind: "results" }
      : new Obstacle(cut.last, "the code only throws");
  if (isTail(cut, exits) && outputs.length === 0) return { kind: "tail" };
  const other = exits.loud.find((each) => !isSameJump(each, jump));
  const isRepeatable = !other && isConstant(valueOf(jump));
  const ending =
    (isRepeatable ? oneJump(exits, jump, outputs, cut) : earlyReturn(subject, exits, outputs)) ??
    resultsOrReturn(exits, outputs);
  // Where there are no braces, there is room for one statement, and an `if` could take another's `else`.
  if (ending && isStatementList(cut.first.parent)) return ending;
  const keyword = keywordOf(other ?? jump);
  if (outputs[0])
    return new Obstacle(jump, `\`${keywordOf(jump)}\` leaves code that also sets \`${outputs[0].variable.name}\``);
  if (keyword !== keywordOf(jump))
    return new Obstacle(jump, `\`${keywordOf(jump)}\` and \`${keyword}\` lead to different places`);
  return new Obstacle(
    jump,
    `\`${keyword}\` leaves the middle of the code in a way that a caller could not tell from going on`,
  );
}

function keywordOf(jump: Jump): string {
  return ts.isReturnStatement(jump) ? "return" : jump.getText().replace(/\s*;$/, "");
}

function isTail({ last, unit }: Cut, { quiet, loud, completes }: Exits): boolean {
  if (!loud.every(ts.isReturnStatement) || ts.isConstructorDeclaration(unit) || !loud.some(valueOf)) return false;
  return (!completes && quiet.length === 0) || (endsFunction(last) && !following(last));
}

function isSameJump(a: Jump, b: Jump): boolean {
  return a.kind === b.kind && targetOf(a) === targetOf(b) && valueOf(a)?.getText() === valueOf(b)?.getText();
}

/** Whether the caller can write the value again. */
function isConstant(value: ts.Expression | undefined): boolean {
  return !value || /^(true|false|null|undefined|-?\d+|\[\]|\{\}|""|'')$/.test(unwrap(value).getText());
}

function oneJump({ quiet, completes }: Exits, jump: Jump, outputs: readonly Crossing[], cut: Cut): Ending | undefined {
  if (!completes && quiet.length === 0)
    return outputs.some(({ declared }) => declared) ? undefined : { kind: "results", jump };
  const [only, second] = outputs;
  if (!only) return { kind: "flag", jump };
  const isOwn = ({ declared, variable: { kind } }: Crossing): boolean =>
    declared && (kind === "const" || kind === "let");
  if (quiet.length > 0 || !outputs.every(isOwn)) return undefined;
  const isTruthy =
    !second && only.variable.kind === "const" && cut.nodes.some((node) => leavesWithout(node, only.variable.name));
  return { kind: "results-or-jump", jump, isTruthy };
}

function earlyReturn(subject: CutSubject, { loud }: Exits, outputs: readonly Crossing[]): Ending | undefined {
  const values = loud.map(valueOf);
  const certainty = weakestOf(values.map((value) => (value ? certaintyOf(subject, value) : "unknown")));
  if (outputs.length > 0 || certainty === "unknown") return undefined;
  return { kind: "early-return", truthy: certainty === "truthy" };
}

/** Where nothing else tells the two apart, what is to be returned comes in an object, under a key that no result has. */
function resultsOrReturn({ loud, completes }: Exits, outputs: readonly Crossing[]): Ending | undefined {
  const values = loud.map(valueOf);
  if (!completes || !values.every((value) => value && operatorOf(value) !== "," && !takesName(value))) return undefined;
  const refuses = values.every((value) => /error|invalid|fail/i.test(value?.getText() ?? ""));
  const isFree = (key: string): boolean => !outputs.some(({ variable }) => variable.name === key);
  const hasError = values.some((value) => /\berror:/.test(value?.getText() ?? ""));
  const key = [...(refuses ? [hasError ? "failure" : "error"] : []), "result", "answer"].find(isFree);
  return key === undefined ? undefined : { kind: "results-or-return", key };
}

/** Whether the caller returns what the piece hands it. */
export function handsValueOn({ kind }: Ending): boolean {
  return kind === "tail" || kind === "early-return" || kind === "results-or-return";
}

/** The jumps that are written anew in the piece, to hand back its results or its answer. */
export function rewrittenJumps({ quiet, loud }: Exits, ending: Ending): Jump[] {
  return handsValueOn(ending) ? quiet : [...quiet, ...loud];
}

/** Whether the caller keeps the piece's answer in a variable, and tests it. */
export function needsAnswer({ kind }: Ending): boolean {
  return kind === "early-return" || kind === "results-or-jump" || kind === "results-or-return";
}

/** Whether the caller answers false where the piece says so. The piece then keeps its `return false`. */
export function refuses({ ending }: { ending: Ending }): boolean {
  return ending.kind === "flag" && valueOf(ending.jump)?.getText() === "false";
}
