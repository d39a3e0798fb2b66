import { ts } from "ts-morph";
import { groupBy } from "../../../../collections.js";
import { isWholeBlock } from "../cuts/runs.js";
import { canComplete, endsFunction, valueOf } from "../flow/exits.js";
import { isChanged } from "../flow/state.js";
import type { Piece } from "../piece.js";
import type { Subject } from "../subject.js";
import { isLoop, lastName, nameOf, nodesIn, ownNodesIn } from "../tree.js";
import { labelled, labelOf, operandsOf, situationOf } from "./tests.js";
import { isVague, isVerb, nounOf, telling, topicOf, withoutVerb, wordsOf, type Idea } from "./words.js";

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
export function fromPlace(subject: Subject, piece: Piece): Idea[] {
  const { first, nodes } = piece.cut;
  if (!isWholeBlock(nodes)) return [];
  const body = ts.isBlock(first.parent) ? first.parent : first;
  const { parent } = body;
  const verb = verbAround(piece, "handle");
  if (ts.isCaseClause(parent))
    return named([verb], labelled(labelOf(parent.expression), parent.parent.parent.expression), 1);
  if (ts.isDefaultClause(parent)) return named([verb, "other"], nounOf(parent.parent.parent.expression), 4);
  if (ts.isCatchClause(parent)) return named(["handle"], [...topicOf(first), "error"], 2);
  if (ts.isTryStatement(parent) && parent.finallyBlock === body) return named(["clean", "up"], topicOf(first), 2);
  if (isLoop(parent)) return named([verbAround(piece, "process")], itemOf(subject, parent), 2.5);
  if (!ts.isIfStatement(parent) || parent.thenStatement !== body) return [];
  const { words, isLabel } = situationOf(parent.expression);
  return named([isLabel ? verb : "handle"], words, isLabel ? 1.2 : 3);
}

function named(verb: readonly string[], noun: readonly string[], doubt: number): Idea[] {
  return noun.length > 0
    ? [{ words: [...verb, ...noun], doubt: doubt + (noun.length === 1 && doubt > 2.5 ? 1.5 : 0) }]
    : [];
}

function listOf(loop: ts.IterationStatement): string[] {
  if (ts.isForOfStatement(loop) || ts.isForInStatement(loop)) return nounOf(loop.expression);
  const test = ts.isForStatement(loop) ? loop.condition : (loop as ts.WhileStatement).expression;
  const length = nodesIn(test ? [test] : [])
    .filter(ts.isPropertyAccessExpression)
    .find(({ name }) => name.text === "length");
  return length ? nounOf(length) : [];
}

function itemOf(subject: Subject, loop: ts.IterationStatement): string[] {
  const head =
    ts.isForOfStatement(loop) && ts.isVariableDeclarationList(loop.initializer)
      ? loop.initializer.declarations[0]?.name
      : undefined;
  const item = head && ts.isIdentifier(head) ? wordsOf(head.text) : [];
  if (!isVague(item)) return item;
  const list = listOf(loop);
  if (isVague(list)) return head ? telling(subject, item, head) : [];
  return [...list.slice(0, -1), (list.at(-1) ?? "").replace(/ies$/, "y").replace(/(?<=ch|sh|ss|x)es$|(?<!s)s$/, "")];
}

/** By the one `if`, `switch` or loop that does the piece's work. */
export function fromMainStatement(_: Subject, piece: Piece): Idea[] {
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
export function fromGuards(_: Subject, { cut, inputs, outputs, ending }: Piece): Idea[] {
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

/** By the object or list that the piece fills, and what it fills it from. */
export function fromChanges(_: Subject, piece: Piece): Idea[] {
  const { cut, inputs } = piece;
  const fields = nodesIn(cut.nodes)
    .filter(ts.isPropertyAccessExpression)
    .filter(({ expression }) => expression.kind === ts.SyntaxKind.ThisKeyword);
  const changed = [...inputs.flatMap(({ inside }) => inside.map(({ node }) => node)), ...fields].filter(isChanged);
  const groups = [...groupBy(changed, (node) => node.getText()).values()].sort((a, b) => b.length - a.length);
  const [uses = [], others = []] = groups;
  const [target] = uses;
  if (!target || others.length === uses.length) return [];
  const doubt = groups.length > 1 ? 5 : 2.8;
  const members = new Set(uses.map(({ parent }) => (ts.isPropertyAccessExpression(parent) ? parent.name.text : "")));
  const [member = ""] = members;
  const noun = nounOf(target).slice(-2);
  const source = sourceOf(piece);
  if (/^(push|add|set|unshift)$/.test(member)) {
    const isList = /s$/.test(noun.at(-1) ?? "") && !isVague(noun);
    const added = [
      ...source,
      ...(isList && !/s$/.test(source.at(-1) ?? "") ? noun.slice(source.length > 0 ? -1 : 0) : []),
    ];
    return named(
      [member === "push" ? "append" : "add"],
      added,
      source.length > 0 ? doubt + (isList ? 0 : 1) : doubt + 1.5,
    );
  }
  if (members.size === 1 && !isVague(wordsOf(member))) return named(["apply"], wordsOf(member), doubt);
  return source.length > 0
    ? named(["apply"], source, doubt + 1)
    : named(["update"], isVague(noun) ? [] : noun, doubt + 1);
}

/** What the piece's only `if` or loop, or the one that it is the body of, is about. */
function sourceOf({ cut: { nodes, first } }: Piece): string[] {
  const [main, other] = nodes.filter((node) => ts.isIfStatement(node) || isLoop(node));
  const holder =
    isWholeBlock(nodes) && ts.isIfStatement(first.parent.parent) && first.parent.parent.thenStatement === first.parent
      ? first.parent.parent
      : !other && main;
  if (holder && isLoop(holder)) return isVague(listOf(holder)) ? [] : listOf(holder).slice(-2);
  return holder && ts.isIfStatement(holder) && (holder !== main || !holder.elseStatement)
    ? situationOf(holder.expression).words
    : [];
}

/** By the last of the project's own actions that the piece calls. */
export function fromCalls(_: Subject, { cut }: Piece): Idea[] {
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

/** By where the piece stands in its function, which can always be said. */
export function fromPosition({ checker }: Subject, { cut, ending, exits }: Piece): Idea[] {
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
