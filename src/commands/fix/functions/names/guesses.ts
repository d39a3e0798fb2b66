import { ts } from "ts-morph";
import { effectsOf } from "../cohesion.js";
import { endsFunction, valueOf } from "../flow/exits.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { holds, lastName, nameOf, ownNodesIn } from "../tree.js";
import { focusOf } from "./focus.js";
import { verbAround, verbForValue } from "./verbs.js";
import {
  activityOf,
  isGeneric,
  isVague,
  isVerb,
  named,
  nounOf,
  topicOf,
  typeNameOf,
  withoutVerb,
  wordsOf,
  type Idea,
} from "./words.js";

// The last resorts. A reviewer will often rename these, so `fix` prefers pieces that do not need them.

/** By the last of the project's own actions that the piece calls. */
export function fromCalls(_: CutSubject, { cut }: Piece): Idea[] {
  const actions = ownNodesIn(cut.nodes)
    .filter(ts.isCallExpression)
    .map((call) => wordsOf(lastName(call)))
    .filter((words) => words.length > 1 && isVerb(words[0]) && !/^(get|log|set|add|append)$/.test(words[0] ?? ""));
  const words = actions.at(-1);
  if (!words) return [];
  const [only, other] = cut.nodes;
  const doubt = new Set(actions.map(String)).size > 1 ? 7.5 : 5.5;
  if (only && !other && ts.isIfStatement(only) && !only.elseStatement) return [{ words: ["maybe", ...words], doubt }];
  if (only && !other && ts.isTryStatement(only) && only.catchClause) return [{ words: ["try", ...words], doubt }];
  return [{ words: ["handle", ...words.slice(1)], doubt: doubt + 3 }];
}

/** By the variable that the piece is most busy with. */
export function fromVariables({ uses }: CutSubject, piece: Piece): Idea[] {
  const { cut, inputs, outputs } = piece;
  // Another variable would be taken for what the piece gives.
  if (outputs.length > 0) return [];
  const own = uses
    .filter(({ declares, node, unit }) => declares && unit === cut.unit && holds(cut.span, node))
    .map(({ variable }) => ({ name: variable.name, count: variable.uses.length }));
  const given = inputs.map(({ variable, inside }) => ({ name: variable.name, count: inside.length }));
  return [own, given].flatMap((variables, rank) => {
    const busiest = variables
      .filter(({ name, count }) => count > 2 && !isVague(wordsOf(name)))
      .sort((a, b) => b.count - a.count)[0];
    return named([verbAround(piece) ?? "process"], withoutVerb(wordsOf(busiest?.name)), 8 + rank);
  });
}

/** By where the piece stands in its function, which can always be said. */
export function fromPosition(subject: CutSubject, piece: Piece): Idea[] {
  const { cut, ending, isAsync } = piece;
  const topic = topicOf(cut.first);
  if (ending.kind !== "tail" && !endsFunction(cut.last)) {
    return ["prepare", "process", "apply"].map((verb, index) => ({ words: [verb, ...topic], doubt: 10 + index }));
  }
  // What is left of an `execute` after its arguments are checked is the tool's work.
  const isWork = isAsync && /^(execute|run|handler?)$/.test(nameOf(cut.unit) ?? "handler");
  return [
    ...forAnswer(subject, piece),
    ...forRest(subject, piece),
    ...forSecondHalf(piece),
    ...named(["perform"], isWork ? activityOf(cut.first).slice(-3) : [], 6),
    ...["finish", "complete"].map((verb, index) => ({
      words: [verb, ...doingOf(cut.first)],
      doubt: 7.5 + index,
    })),
  ];
}

/** `starting recording` for `startRecording`, since `finishRecording` would say the opposite. */
function doingOf(node: ts.Node): string[] {
  const [verb = ""] = activityOf(node);
  const topic = topicOf(node);
  if (!isVerb(verb) || verb === "finish") return topic;
  const doubles = /^[^aeiou]*[aeiou][bdgmnpt]$|(mit|set|format|wrap)$/.test(verb);
  return [
    `${doubles ? verb + verb.slice(-1) : verb.replace(/(?<!e)e$/, "")}ing`,
    ...topic.filter((word) => word !== verb),
  ];
}

/** For the end of a function, where it only puts its answer together. */
function forAnswer(subject: CutSubject, piece: Piece): Idea[] {
  const { checker } = subject;
  const { cut, ending, exits, isAsync } = piece;
  const values = exits.loud.flatMap((jump) => valueOf(jump) ?? []);
  const [value] = values;
  if (ending.kind !== "tail" || !value || effectsOf(subject, piece).length > 0) return [];
  const topic = topicOf(cut.first);
  const doubt = 4 + Math.min(2, values.length - 1) + (isAsync ? 1 : 0);
  const type = checker.getTypeAtLocation(value).getNonNullableType();
  if (type.flags & ts.TypeFlags.StringLike) return named(["format"], [...topic, "text"], doubt + 1.5);
  const typeName = typeNameOf(checker.getAwaitedType(checker.getContextualType(value) ?? type));
  const noun = isGeneric(typeName.filter((word) => word !== "tool")) ? [...topic, "result"] : typeName;
  return values.every(ts.isObjectLiteralExpression) ? named(["build"], noun, doubt) : [];
}

/** For the end of a function that is named after what it gives: `loadConfig` ends in `buildConfig`. */
function forRest(subject: CutSubject, piece: Piece): Idea[] {
  const value = piece.exits.loud.map(valueOf).findLast((each) => each !== undefined);
  const around = verbAround(piece);
  if (piece.ending.kind !== "tail" || !value || !around) return [];
  const topic = topicOf(piece.cut.first);
  if (around === "render") return named([around], [...topic, "content"], 7.2);
  return [verbForValue(subject, piece, value), "resolve"].flatMap((verb) => named([verb], topic, 7.2));
}

/** The end of `loadConfig` does the same from what has been found so far: `loadConfigFromFiles`. */
function forSecondHalf(piece: Piece): Idea[] {
  const { cut, inputs, ending } = piece;
  const activity = activityOf(cut.first);
  if (ending.kind !== "tail" || !verbAround(piece) || !isVerb(activity[0]) || activity.length > 3) return [];
  if (ts.isSwitchStatement(cut.first)) return named([...activity, "for"], nounOf(cut.first.expression).slice(-1), 3);
  const found = focusOf(inputs.filter(({ variable }) => variable.kind !== "parameter"));
  const source = wordsOf(found?.variable.name).slice(-1);
  return isVague(source) || activity.includes(source[0] ?? "") ? [] : named([...activity, "from"], source, 5.5);
}
