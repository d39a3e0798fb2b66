import { ts } from "ts-morph";
import { effectsOf, isLogging } from "../cohesion.js";
import { showsMarkup } from "../cuts/expressions.js";
import { refuses } from "../endings.js";
import { valueOf } from "../flow/exits.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { isLoop, lastName, nameOf, nodesIn, ownNodesIn, unitOf } from "../tree.js";
import { wordsOf, type Idea } from "./words.js";

/** Verbs that hold for each part of the work: `renderTable` has a `renderRow`. */
const SHARED =
  /^(render|parse|format|convert|validate|serialize|stringify|encode|decode|print|describe|compile|normalize|migrate|merge|estimate|translate|transform)$/;

/** Verbs that hold for each part that gives the answer. */
const ANSWERING = /^(get|resolve|extract|detect|find|classify|create|build|read|load|map|compute|calculate)$/;

export const answers = ({ ending }: Piece): boolean => ending.kind === "tail" || ending.kind === "early-return";

/** The verb of the function that is cut, where the piece does the same. */
export function verbAround(piece: Piece): string | undefined {
  const [verb = ""] = wordsOf(nameOf(piece.cut.unit));
  const [outer = ""] = /^(process|)$/.test(verb) ? wordsOf(nameOf(unitOf(piece.cut.unit) ?? piece.cut.unit)) : [];
  if (/^(migrate|validate|merge|normalize)$/.test(outer)) return outer;
  if (answers(piece) && /^(is|has|should|can|are)$/.test(verb)) return "check";
  if (answers(piece) && piece.exits.loud.some((jump) => showsMarkup(valueOf(jump) ?? jump))) return "render";
  return SHARED.test(verb) || (answers(piece) && ANSWERING.test(verb)) ? verb : undefined;
}

/** A verb for all that a piece does: `append` if it only adds to lists, `print` if it only prints. */
export function verbOfEffects(subject: CutSubject, piece: Piece): string | undefined {
  if (piece.ending.kind !== "results") return undefined;
  const effects = effectsOf(subject, piece);
  const logs = ownNodesIn(piece.cut.nodes).filter(ts.isCallExpression).filter(isLogging);
  if (effects.length === 0 && piece.outputs.length === 0 && !piece.isAsync && logs.length > 0) {
    return logs.every((call) => call.getText().startsWith("console.log")) ? "print" : "log";
  }
  const verbs = new Set(
    effects.map((effect) => (ts.isCallExpression(effect) ? wordsOf(lastName(effect))[0] : "apply")),
  );
  const [verb] = verbs;
  return verbs.size === 1
    ? (/^(add|emit|register|write|send|apply|remove|delete)$/.exec(verb ?? "")?.[0] ??
        (verb === "push" ? "append" : undefined))
    : undefined;
}

/** Code that only answers or gives a text handles nothing, and code that gives nothing formats nothing. */
export function withFittingVerb(subject: CutSubject, piece: Piece, idea: Idea): Idea {
  const [verb = "", ...noun] = idea.words;
  const { contribution, outputs } = piece;
  const promisesEffect = /^(handle|process|apply|add|append)$/.test(verb);
  const givesOnly = (): boolean => refuses(piece) || contribution === "text" || verbAround(piece) === "check";
  if (promisesEffect && givesOnly() && effectsOf(subject, piece).length === 0) {
    return { ...idea, words: [contribution ? "format" : "check", ...noun] };
  }
  const promisesValue = outputs.length === 0 && /^(format|build|compute|convert|parse)$/.test(verb);
  return promisesValue ? { ...idea, words: [verbOfEffects(subject, piece) ?? verb, ...noun] } : idea;
}

/** A verb that fits the kind of value that a piece works out. */
export function verbForValue({ checker }: CutSubject, { cut, isAsync }: Piece, holder: ts.Node): string {
  const type = checker.getTypeAtLocation(holder).getNonNullableType();
  const nodes = nodesIn(cut.nodes);
  const calls = nodes.filter(ts.isCallExpression).map((call) => wordsOf(lastName(call))[0] ?? "");
  const isCollection = isCollectionType(checker, type);
  const loops = nodes.some(isLoop);
  if (isAsync && !(isCollection && loops))
    return calls.find((verb) => /^(fetch|load|read|create|generate)$/.test(verb)) ?? "resolve";
  const is = (flags: ts.TypeFlags): boolean => (type.flags & flags) !== 0;
  const isThing = !isCollection && !is(ts.TypeFlags.BooleanLike);
  const fits = {
    ...(isThing && {
      render: nodes.some(ts.isJsxOpeningLikeElement),
      find: loops && nodes.some(ts.isBreakStatement),
      create: ts.isNewExpression(lastValueOf(cut)),
    }),
    compute: is(ts.TypeFlags.NumberLike | ts.TypeFlags.BooleanLike),
    collect: isCollection && loops,
    parse: calls.filter((verb) => verb === "parse").length * 4 >= Math.max(1, calls.length),
    ...(is(ts.TypeFlags.StringLike) && { extract: calls.includes("match"), format: nodes.some(isText) }),
    build: isCollection || (is(ts.TypeFlags.Object) && nodes.some(ts.isObjectLiteralExpression)),
  };
  return Object.entries(fits).find(([, isFitting]) => isFitting)?.[0] ?? "resolve";
}

/** The cut's expression, or the value of the declaration that it ends in. */
function lastValueOf({ last }: Piece["cut"]): ts.Node {
  return (ts.isVariableStatement(last) ? last.declarationList.declarations[0]?.initializer : undefined) ?? last;
}

function isCollectionType(checker: ts.TypeChecker, type: ts.Type): boolean {
  return (
    checker.isArrayType(type) ||
    type.getStringIndexType() !== undefined ||
    /^(Map|Set)$/.test(type.getSymbol()?.name ?? "")
  );
}

/** A template that is not the message of an error or a log. */
function isText(node: ts.Node): boolean {
  return ts.isTemplateExpression(node) && !ts.isNewExpression(node.parent) && !ts.isCallExpression(node.parent);
}
