import { ts } from "ts-morph";
import type { CodeStyle } from "../../text/style.js";
import { isGuard } from "../cohesion.js";
import { needsAnswer, refuses } from "../endings.js";
import { valueOf, type Jump } from "../flow/exits.js";
import type { Piece } from "../piece.js";
import type { WrittenStep } from "./step.js";

/** `total`, or `{ total, count }`, both for handing results back and for taking them. */
export function resultsOf({ outputs, isBoxed }: Piece, { bracePadding }: CodeStyle): string {
  const names = outputs.map(({ variable }) => variable.name).join(", ");
  return isBoxed ? `{${bracePadding}${names}${bracePadding}}` : names;
}

/** Whether a flag reads as "all is well", so that the caller jumps when it is false. */
export function flagsSuccess({ name, piece }: WrittenStep): boolean {
  if (refuses(piece)) return true;
  const [verb = ""] = name.words;
  if (/^(handle|should|matches|is|has|maybe)$/.test(verb)) return false;
  const isAttempt = /^(validate|verify|ensure|confirm|prepare|load|save|write|init|initialize)$/.test(verb);
  return isAttempt || piece.exits.loud.every(givesUp);
}

/** After an error, or at a test before anything was done about it. */
function givesUp(jump: Jump): boolean {
  if (valueOf(jump)?.getText() === "true") return false;
  const { parent } = jump;
  return ts.isBlock(parent) && parent.statements.length > 1
    ? /error|fail/i.test(parent.getText())
    : isGuard(ts.isBlock(parent) ? parent.parent : parent);
}

/** What the piece returns when its caller is to go on. Empty for nothing. */
export function answerToGoOn(step: WrittenStep, style: CodeStyle): string {
  const { ending } = step.piece;
  if (ending.kind === "flag") return String(flagsSuccess(step));
  return resultsOf(step.piece, style) || (needsAnswer(ending) ? "undefined" : "");
}

/** What goes before and after a returned value, to put it under its key. */
export function wrappingOf(key: string, { bracePadding }: CodeStyle): [string, string] {
  return [`{${bracePadding}${key}: `, `${bracePadding}}`];
}

/** A jump as it is written in the function that `step` becomes, without a semicolon. None if it stays as it is. */
export function jumpIn(step: WrittenStep | undefined, jump: Jump, style: CodeStyle): string | undefined {
  if (!step) return undefined;
  const { ending, exits } = step.piece;
  const returning = (value: string): string => `return ${value}`.trim();
  if (exits.quiet.includes(jump)) {
    return ending.kind === "tail" && ts.isReturnStatement(jump) ? undefined : returning(answerToGoOn(step, style));
  }
  if (!exits.loud.includes(jump) || ending.kind === "tail" || ending.kind === "early-return") return undefined;
  if (ending.kind === "results-or-return")
    return returning(wrappingOf(ending.key, style).join(valueOf(jump)?.getText()));
  if (ending.kind === "flag") return returning(String(!flagsSuccess(step)));
  return returning(ending.kind === "results-or-jump" ? "undefined" : answerToGoOn(step, style));
}
