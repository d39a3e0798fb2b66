import { ts } from "ts-morph";
import type { Piece } from "../piece.js";
import type { Subject } from "../subject.js";
import { isLoop, lastName, nodesIn } from "../tree.js";
import { isVague, telling, withoutVerb, wordsOf, type Idea } from "./words.js";

/** A name for code that works out the value of `name`, with a verb that fits the kind of value. */
export function forValue(subject: Subject, piece: Piece, name: string, holder: ts.Node): Idea[] {
  const words = wordsOf(name);
  const doubt = isVague(words) ? 3.5 : 1.5;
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
  const loops = nodes.some(isLoop);
  if (isAsync) return calls.find((verb) => /^(fetch|load|read|create)$/.test(verb)) ?? "resolve";
  if (type.flags & ts.TypeFlags.BooleanLike) return "check";
  if (type.flags & ts.TypeFlags.NumberLike) return "compute";
  if (calls.includes("parse")) return "parse";
  if (checker.isArrayType(type) || /^(Map|Set)$/.test(type.getSymbol()?.name ?? "")) return loops ? "collect" : "build";
  if (type.flags & ts.TypeFlags.StringLike && nodes.some(isText)) return "format";
  if (loops && nodes.some(ts.isBreakStatement)) return "find";
  if (ts.isNewExpression(cut.first)) return "create";
  return type.flags & ts.TypeFlags.Object && nodes.some(ts.isObjectLiteralExpression) ? "build" : "resolve";
}

/** By the variables that the piece hands back. */
export function fromResults(subject: Subject, piece: Piece): Idea[] {
  const [first, second] = piece.outputs;
  if (!first) return [];
  const holder = first.readers[0]?.node ?? first.inside[0].node;
  if (!second) {
    const ideas = forValue(subject, piece, first.variable.name, holder);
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
