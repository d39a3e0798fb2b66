import { ts } from "ts-morph";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { contains, isLoop, lastName, nodesIn } from "../tree.js";
import { isVague, telling, withoutVerb, wordsOf, type Idea } from "./words.js";

/** A name for code that works out the value of `name`, with a verb that fits the kind of value. */
export function forValue(subject: CutSubject, piece: Piece, name: string, holder: ts.Node): Idea[] {
  const words = wordsOf(name);
  const doubt = isVague(words) ? 5 : 1.5;
  if (/^(is|has|should|can|needs|was)$/.test(words[0] ?? "") && words.length > 1) {
    return [
      { words, doubt },
      { words: ["check", ...words], doubt: doubt + 0.5 },
    ];
  }
  const type = subject.checker.getTypeAtLocation(holder).getNonNullableType();
  if (/^(show|hide|use|allow|enable|include|skip)$/.test(words[0] ?? "") && words.length > 1)
    return [{ words: ["should", ...words], doubt }];
  const noun = telling(
    subject,
    words.length > 1 && /^(new|final|get)$/.test(words[0] ?? "") ? words.slice(1) : words,
    holder,
  );
  const verb = verbFor(subject.checker, piece, type);
  return [verb, verb === "build" ? "create" : "get"].map((each, index) => ({
    words: [each, ...(noun[0] === each ? withoutVerb(noun) : noun)],
    doubt: doubt + index,
  }));
}

function verbFor(checker: ts.TypeChecker, { cut, isAsync }: Piece, type: ts.Type): string {
  const nodes = nodesIn(cut.nodes);
  const calls = nodes.filter(ts.isCallExpression).map((call) => wordsOf(lastName(call))[0] ?? "");
  if (isAsync) return calls.find((verb) => /^(fetch|load|read|create)$/.test(verb)) ?? "resolve";
  const is = (flags: ts.TypeFlags): boolean => (type.flags & flags) !== 0;
  const isCollection = checker.isArrayType(type) || /^(Map|Set)$/.test(type.getSymbol()?.name ?? "");
  const loops = nodes.some(isLoop);
  const fits = {
    check: is(ts.TypeFlags.BooleanLike),
    compute: is(ts.TypeFlags.NumberLike),
    parse: calls.includes("parse"),
    collect: isCollection && loops,
    format: is(ts.TypeFlags.StringLike) && nodes.some(isText),
    find: loops && nodes.some(ts.isBreakStatement),
    create: ts.isNewExpression(cut.first),
    build: isCollection || (is(ts.TypeFlags.Object) && nodes.some(ts.isObjectLiteralExpression)),
  };
  return Object.entries(fits).find(([, isFitting]) => isFitting)?.[0] ?? "resolve";
}

/** By the variables that the piece hands back. */
export function fromResults(subject: CutSubject, piece: Piece): Idea[] {
  const [first, second] = piece.outputs;
  if (!first) return [];
  const holder = first.readers[0]?.node ?? first.inside[0].node;
  if (!second) {
    const ideas = forValue(subject, piece, first.variable.name, holder).map((idea) => ({
      ...idea,
      doubt: idea.doubt + asideIn(piece),
    }));
    const isUpdate = piece.inputs.includes(first);
    return isUpdate
      ? ideas.map(({ words, doubt }) => ({ words: ["update", ...words.slice(1)], doubt: doubt + 2 }))
      : ideas;
  }
  const one = wordsOf(first.variable.name);
  const other = wordsOf(second.variable.name);
  const common = one.filter((word) => other.includes(word));
  const both = one.length + other.length <= 4 && common.length === 0 ? [...one, "and", ...other] : [];
  const main = first.outside.length > second.outside.length ? one : other;
  const verb = forValue(subject, piece, "value", holder)[0]?.words[0]?.replace(/check|format/, "resolve") ?? "resolve";
  return [both, common, main].flatMap((noun, rank) =>
    isVague(noun.filter((word) => word !== "and")) ? [] : [{ words: [verb, ...noun], doubt: 3.5 + rank * 0.7 }],
  );
}

/** A template that is not the message of an error or a log. */
function isText(node: ts.Node): boolean {
  return ts.isTemplateExpression(node) && !ts.isNewExpression(node.parent) && !ts.isCallExpression(node.parent);
}

/** How much the piece does before it turns to its result, which a name after the result would hide. */
function asideIn({ cut, outputs }: Piece): number {
  const first = cut.nodes.findIndex((node) => outputs.some(({ inside }) => contains(node, inside[0].node)));
  const lead = cut.nodes.slice(0, first);
  return lead.some(ts.isVariableStatement)
    ? Math.min(2, lead.filter(ts.isExpressionStatement).length)
    : Math.min(6, lead.length * 3);
}
