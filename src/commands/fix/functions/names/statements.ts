import { ts } from "ts-morph";
import { isWholeBlock } from "../cuts/runs.js";
import { canComplete, endsFunction, valueOf } from "../flow/exits.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { holds, isLoop, lastName, nameOf, nodesIn, ownNodesIn } from "../tree.js";
import { labelled, labelOf, operandsOf, situationOf } from "./tests.js";
import {
  isVague,
  isVerb,
  named,
  nounOf,
  singular,
  telling,
  topicOf,
  withoutVerb,
  wordsOf,
  type Idea,
} from "./words.js";

const SHARED_VERBS =
  /^(render|parse|format|convert|validate|serialize|stringify|encode|decode|print|describe|compile|normalize|migrate|merge)$/;

/** The verb of the function that is cut, where its pieces do the same: `renderTable` gives `renderRow`. */
function verbAround({ cut: { unit }, ending }: Piece, otherwise: string): string {
  const [verb = ""] = wordsOf(nameOf(unit));
  const answers = ending.kind === "tail" || ending.kind === "early-return";
  if (answers && /^(is|has|should|can)$/.test(verb)) return "check";
  if (answers && /^(get|resolve|extract|detect|find|classify|create|build|read|load)$/.test(verb)) return verb;
  return SHARED_VERBS.test(verb) ? verb : otherwise;
}

/** By the case, branch, loop or `catch` whose whole body the piece is. */
export function fromPlace(subject: CutSubject, piece: Piece): Idea[] {
  const { first, nodes } = piece.cut;
  if (!isWholeBlock(nodes)) return [];
  const body = ts.isBlock(first.parent) ? first.parent : first;
  const { parent } = body;
  const verb = verbAround(piece, "handle");
  if (ts.isCaseClause(parent))
    return named([verb], labelled(labelOf(parent.expression), parent.parent.parent.expression), 1);
  if (ts.isDefaultClause(parent)) return named([verb, "other"], nounOf(parent.parent.parent.expression), 4);
  if (ts.isCatchClause(parent))
    return ["error", "failure"].flatMap((word, rank) => named(["handle"], [...topicOf(first), word], 2 + rank / 2));
  if (ts.isTryStatement(parent) && parent.finallyBlock === body) return named(["clean", "up"], topicOf(first), 2);
  if (isLoop(parent)) return named([verbAround(piece, "process")], itemOf(subject, parent), 2.5);
  if (!ts.isIfStatement(parent) || parent.thenStatement !== body) return [];
  const { words, isLabel } = situationOf(parent.expression);
  return named([verb], words, isLabel ? 1.2 : 3);
}

export function listOf(loop: ts.IterationStatement): string[] {
  if (ts.isForOfStatement(loop) || ts.isForInStatement(loop)) return nounOf(loop.expression);
  const test = ts.isForStatement(loop) ? loop.condition : (loop as ts.WhileStatement).expression;
  const length = nodesIn(test ? [test] : [])
    .filter(ts.isPropertyAccessExpression)
    .find(({ name }) => name.text === "length");
  return length ? nounOf(length) : [];
}

function itemOf(subject: CutSubject, loop: ts.IterationStatement): string[] {
  const head =
    ts.isForOfStatement(loop) && ts.isVariableDeclarationList(loop.initializer)
      ? loop.initializer.declarations[0]?.name
      : undefined;
  const item = head && ts.isIdentifier(head) ? wordsOf(head.text) : [];
  if (!isVague(item)) return item;
  const list = listOf(loop);
  if (isVague(list)) return head ? telling(subject, item, head) : [];
  return singular(list);
}

/** By the one `if`, `switch` or loop that does the piece's work. */
export function fromMainStatement(_: CutSubject, piece: Piece): Idea[] {
  const { nodes, span } = piece.cut;
  const main = nodes.find((node) => node.getWidth() > (span[1] - span[0]) * 0.6);
  if (!main) return [];
  if (isLoop(main)) return named([verbAround(piece, "process")], isVague(listOf(main)) ? [] : listOf(main), 3.5);
  if (ts.isSwitchStatement(main)) return named([verbAround(piece, "handle")], nounOf(main.expression), 3.5);
  if (!ts.isIfStatement(main)) return [];
  const { words, isLabel } = situationOf(main.expression);
  if (!main.elseStatement) return named([isLabel ? verbAround(piece, "handle") : "handle"], words, 3.5);
  const noun = nounOf(operandsOf(main.expression)[0] ?? main.expression);
  return named([verbAround(piece, "handle")], isVague(noun) ? [] : withoutVerb(noun), 5);
}

/** Tests that only refuse: `validateOptions`, or `parseOptions` where they leave values behind. */
export function fromGuards(_: CutSubject, { cut, inputs, outputs, ending }: Piece): Idea[] {
  const isGuard = (node: ts.Node): boolean => ts.isIfStatement(node) && !canComplete([node.thenStatement]);
  const own = ownNodesIn(cut.nodes);
  const guards = own.filter(ts.isIfStatement).filter(isGuard);
  const acts = own
    .filter(ts.isExpressionStatement)
    .some(
      (act) =>
        !guards.some((guard) => guard.pos <= act.pos && act.end <= guard.end && /error|warn|log/i.test(act.getText())),
    );
  if (guards.length === 0 || acts || ending.kind === "tail") return [];
  const tested = inputs.toSorted((a, b) => b.inside.length - a.inside.length)[0];
  const words = wordsOf(tested?.variable.name);
  const noun =
    isVague(words) || /^(params|args|input|options|opts)$/.test(words.join(""))
      ? [...topicOf(cut.first), ...words.filter((word) => word.length > 2)]
      : words;
  const refuses = guards.every((guard) =>
    /\bthrow\b|error|invalid|fail|must|required/i.test(guard.thenStatement.getText()),
  );
  if (refuses) return named([outputs.length > 0 ? "parse" : "validate"], noun, outputs.length === 1 ? 3 : 2);
  return ending.kind === "flag" ? named(["should", "skip"], noun, 3) : [];
}

/** By the last of the project's own actions that the piece calls. */
export function fromCalls(_: CutSubject, { cut }: Piece): Idea[] {
  const actions = ownNodesIn(cut.nodes)
    .filter(ts.isCallExpression)
    .map((call) => wordsOf(lastName(call)));
  const telling = actions.filter(
    (words) => words.length > 1 && isVerb(words[0]) && !/^(get|log|set)$/.test(words[0] ?? ""),
  );
  const words = telling.at(-1);
  if (!words) return [];
  const [only, other] = cut.nodes;
  const isConditional = only && !other && ts.isIfStatement(only) && !only.elseStatement;
  const doubt = new Set(telling.map(String)).size > 1 ? 6.5 : 4;
  return [
    {
      words: isConditional ? ["maybe", ...words] : ["handle", ...words.slice(1)],
      doubt: isConditional ? doubt : doubt + 2,
    },
  ];
}

/** By the function's own verb and the variable that the piece is most busy with: `setLastKey` from `setKey`. */
export function fromVariables({ uses }: CutSubject, { cut, inputs }: Piece): Idea[] {
  const [verb = ""] = wordsOf(nameOf(cut.unit));
  const own = uses
    .filter(({ declares, node, unit }) => declares && unit === cut.unit && holds(cut.span, node))
    .map(({ variable }) => ({ name: variable.name, count: variable.uses.length }));
  const given = inputs.map(({ variable, inside }) => ({ name: variable.name, count: inside.length }));
  return [own, given].flatMap((variables, rank) => {
    const busiest = variables
      .filter(({ name, count }) => count > 2 && !isVague(wordsOf(name)))
      .sort((a, b) => b.count - a.count)[0];
    const noun = withoutVerb(wordsOf(busiest?.name));
    return noun.length > 0
      ? [{ words: [isVerb(verb) ? verb : "handle", ...noun], doubt: (isVerb(verb) ? 5.5 : 7) + rank }]
      : [];
  });
}

/** By where the piece stands in its function, which can always be said. */
export function fromPosition({ checker }: CutSubject, { cut, ending, exits }: Piece): Idea[] {
  const topic = topicOf(cut.first);
  const value = exits.loud.map(valueOf).at(-1);
  if (ending.kind === "tail" && value) {
    const type = checker.getTypeAtLocation(value).getNonNullableType();
    const isText = (type.flags & ts.TypeFlags.StringLike) !== 0;
    const builds = isText || ts.isObjectLiteralExpression(value);
    if (builds) return [{ words: [isText ? "format" : "build", ...topic, "result"], doubt: 4.5 }];
  }
  const verbs =
    ending.kind === "tail" || endsFunction(cut.last) ? ["finish", "complete"] : ["prepare", "process", "apply"];
  return verbs.map((verb, index) => ({ words: [verb, ...topic], doubt: 8 + index }));
}
