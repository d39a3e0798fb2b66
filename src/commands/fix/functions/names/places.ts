import { ts } from "ts-morph";
import { effectsOf, isGuard } from "../cohesion.js";
import { isWholeBlock } from "../cuts/runs.js";
import { unblocked } from "../flow/certainty.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { isLoop, isStatementList, lastName, nameOf, nodesIn, unitOf } from "../tree.js";
import { holderOf } from "./results.js";
import { operandsOf, situationIn, situationOf, type Situation } from "./situations.js";
import { answers, verbAround, verbForValue, verbOfEffects } from "./verbs.js";
import {
  activityOf,
  doubted,
  isGeneric,
  isVague,
  isVerb,
  named,
  nounOf,
  plural,
  singular,
  telling,
  topicOf,
  withoutVerb,
  wordsOf,
  type Idea,
} from "./words.js";

/** The block or the lone statement that a piece is the whole of. */
export function bodyOf({ cut: { first, nodes } }: Piece): ts.Node | undefined {
  if (!isWholeBlock(nodes)) return undefined;
  return ts.isBlock(first.parent) || ts.isCaseOrDefaultClause(first.parent) ? first.parent : first;
}

/** The block of which a piece is all but a few lines. */
function nearBodyOf({ cut: { first, span } }: Piece): ts.Node | undefined {
  const { parent } = first;
  return isStatementList(parent) && span[1] - span[0] > (parent.end - parent.statements.pos) * 0.75
    ? parent
    : undefined;
}

/** By the case, branch, loop or `catch` whose body the piece is. */
export function fromPlace(subject: CutSubject, piece: Piece): Idea[] {
  const whole = bodyOf(piece);
  const body = whole ?? nearBodyOf(piece);
  return body
    ? forBody(subject, piece, body).map((idea) => doubted(idea, whole ? 0 : 1.5 + piece.cut.awkwardness / 4))
    : [];
}

function forBody(subject: CutSubject, piece: Piece, body: ts.Node): Idea[] {
  const { parent } = body;
  if (ts.isCatchClause(parent)) {
    return ["error", "failure"].flatMap((word, rank) =>
      named(["handle"], [...attemptOf(parent), word], (parent.variableDeclaration ? 1.5 : 4.5) + rank / 2),
    );
  }
  if (ts.isTryStatement(parent) && parent.finallyBlock === body) return named(["clean", "up"], topicOf(body), 2);
  if (!isLoop(parent)) {
    const situation = situationIn(body);
    return [...forPlatform(piece, situation), ...forSituation(subject, piece, situation, 0)];
  }
  const verb = verbAround(piece) ?? /print|log/.exec(verbOfEffects(subject, piece) ?? "")?.[0] ?? "process";
  return named([verb], itemOf(subject, parent), piece.outputs.length > 0 ? 4 : 2.5);
}

/** What has failed when a `catch` runs: as its variable says, or the call that a short `try` makes, or the function. */
function attemptOf({ variableDeclaration, parent }: ts.CatchClause): string[] {
  const own = wordsOf(variableDeclaration?.name.getText()).slice(0, -1);
  if (own.length > 0) return own;
  const [first] = parent.tryBlock.statements.length <= 2 ? parent.tryBlock.statements : [];
  const isSimple = first && (ts.isExpressionStatement(first) || ts.isVariableStatement(first));
  const call = isSimple ? nodesIn([first]).find(ts.isCallExpression) : undefined;
  const task = wordsOf(nameOf(unitOf(parent) ?? parent));
  const isOneVerb = task.length === 1 && isVerb(task[0]) && !/^(execute|run|handle)$/.test(task[0] ?? "");
  const activity = (call ? wordsOf(lastName(call)) : isOneVerb ? task : activityOf(parent)).filter(
    (word) => !/^(handle|use|on|sync)$/.test(word),
  );
  return activity.length === 0 ? topicOf(parent) : activity.slice(0, activity.length > 3 ? 1 : 3);
}

const PLATFORMS = new Map(Object.entries({ win32: "windows", darwin: "mac", linux: "linux" }));

/** The branch for a platform does its function's whole job: `saveImageOnWindows`. */
function forPlatform(piece: Piece, { words: [label = ""] }: Situation): Idea[] {
  const { cut, outputs } = piece;
  const platform = PLATFORMS.get(label);
  const activity = activityOf(cut.first).slice(0, 3);
  return platform &&
    outputs.length === 0 &&
    isVerb(activity[0]) &&
    (answers(piece) || !/^(get|find)$/.test(activity[0] ?? ""))
    ? named(activity, ["on", platform], 0.9)
    : [];
}

/** `handleEscape`, or for code that works something out in that situation, `formatImageLabel`. */
function forSituation(subject: CutSubject, piece: Piece, situation: Situation, base: number): Idea[] {
  const { words, isLabel } = situation;
  if (words.length === 0) return [];
  if (words[0] === "failure") return named(["handle"], [...topicOf(piece.cut.first), "failure"], base + 2);
  const doubt = base + doubtAbout(situation);
  const { verb, object, needsObject } = workOf(subject, piece);
  const isNoun = words.length > 1 || (!isLabel && !/(ed|ive|ing|able)$/.test(words[0] ?? ""));
  const isPicture = verb === "render" && words.length > 1;
  const standsAlone = (isPicture || !needsObject) && (isNoun || (verb === "handle" && !isGeneric(words)));
  return named([verb], standsAlone ? words : [...words, ...object.slice(words.length > 1 ? -1 : -2)], doubt);
}

/** A label says most, and `not ready` or `y answer` least. */
function doubtAbout({ words: [first = "", second], isLabel, isPartial = false }: Situation): number {
  const isWeak = isPartial || first === "not" || first.length === 1;
  return (isLabel ? 1 : second ? 3.5 : 4.5) + (isWeak ? 2.5 : 0);
}

/** What a piece does, whatever the situation: `format` and `label`. A verb such as `handle` can do without the object. */
function workOf(subject: CutSubject, piece: Piece): { verb: string; object: string[]; needsObject: boolean } {
  const around = verbAround(piece);
  const topic = topicOf(piece.cut.first);
  if (around) return { verb: around, object: topic, needsObject: answers(piece) };
  const [result, second] = effectsOf(subject, piece).length === 0 ? piece.outputs : [];
  if (!result) {
    const verb = verbOfEffects(subject, piece) ?? "";
    const object = targetOf(subject, piece);
    if (/^(append|add|emit|register)$/.test(verb) && !isVague(object)) return { verb, object, needsObject: true };
    return { verb: /print|log/.exec(verb)?.[0] ?? "handle", object: topic, needsObject: false };
  }
  const own = second ? [] : wordsOf(result.variable.name);
  const isUpdate = piece.inputs.includes(result);
  const verb = isUpdate ? "apply" : verbForValue(subject, piece, holderOf(result));
  return { verb, object: isVague(own) ? topic : own, needsObject: !isUpdate };
}

/** `parts`, where all that a piece does is `parts.push(…)`, or `activity` for `emitActivity(…)`. */
function targetOf(subject: CutSubject, piece: Piece): string[] {
  const [target = "", other] = new Set(effectsOf(subject, piece).map((effect) => withoutVerb(nounOf(effect)).at(-1)));
  return other !== undefined || piece.outputs.length > 0 || target === "stream" ? [] : wordsOf(target);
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
  const declares = ts.isForOfStatement(loop) && ts.isVariableDeclarationList(loop.initializer);
  const head = declares ? loop.initializer.declarations[0]?.name : undefined;
  const item = head && ts.isIdentifier(head) ? wordsOf(head.text) : [];
  const list = listOf(loop);
  if (!isGeneric(item)) return item;
  if (!isGeneric(list) && list.at(-1)?.endsWith("s")) return singular(list);
  const name = head ?? firstDeclaredIn(loop.statement);
  return name && ts.isIdentifier(name) ? telling(subject, wordsOf(name.text), name) : [];
}

/** `row`, where a loop's body opens with `const row = rows[i]`. */
function firstDeclaredIn(body: ts.Statement): ts.BindingName | undefined {
  const [opening] = unblocked([body]);
  return opening && ts.isVariableStatement(opening) ? opening.declarationList.declarations[0]?.name : undefined;
}

export function mainStatementOf({ cut: { nodes, span } }: Piece): ts.Node | undefined {
  return nodes.find((node) => node.getWidth() > (span[1] - span[0]) * 0.6);
}

/** By the one `if`, `switch` or loop that does the piece's work. */
export function fromMainStatement(subject: CutSubject, piece: Piece): Idea[] {
  const main = mainStatementOf(piece);
  if (!main) return [];
  if (isLoop(main)) return forLoop(subject, piece, main);
  const verb = verbAround(piece) ?? verbOfEffects(subject, piece) ?? "handle";
  if (ts.isSwitchStatement(main)) return named([verb], nounOf(main.expression), 3.5);
  if (!ts.isIfStatement(main)) return [];
  // The name of one `if` hides any other that does something.
  const isMinor = (node: ts.Node): boolean => ts.isVariableStatement(node) || (isGuard(node) && node.getWidth() < 80);
  const others = piece.cut.nodes.filter((node) => node !== main && !isMinor(node)).length;
  if (!main.elseStatement)
    return forSituation(subject, piece, situationOf(main.expression), 2 + Math.min(4, others * 2));
  const noun = nounOf(operandsOf(main.expression)[0] ?? main.expression);
  return named([verb], isVague(noun) ? [] : withoutVerb(noun), 6);
}

/** After the list that a loop goes through, or after its items where the list only says where they come from. */
function forLoop(subject: CutSubject, piece: Piece, loop: ts.IterationStatement): Idea[] {
  const verb = verbAround(piece) ?? verbOfEffects(subject, piece);
  const list = listOf(loop);
  const items = /^(generator|iterator|stream|reader|segmenter)$/.test(list.join(""))
    ? plural(itemOf(subject, loop))
    : list;
  return named([verb ?? "process"], isVague(items) ? [] : items, (verb ? 2.5 : 4) + piece.outputs.length * 2);
}
