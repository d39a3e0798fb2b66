import { ts } from "ts-morph";
import { constKeyword } from "../imports/print.js";
import type { Cut } from "./cuts/cut.js";
import { outermost, showsMarkup } from "./cuts/expressions.js";
import { borrowing, detachment, isPrivate } from "./hazards/receivers.js";
import { Obstacle } from "./obstacle.js";
import { perSubject, type CutSubject } from "./subject.js";
import {
  ancestorsOf,
  directivesOf,
  isEsModule,
  isFunction,
  isLoop,
  lastName,
  nodesIn,
  receiverOf,
  type EnclosingUnit,
  unitOf,
  wrapped,
} from "./tree.js";

/** Where a piece is defined. */
export interface Home {
  /**
   * `local` is a function in the function around the subject, whose variables it shares. `closure` is one in the subject
   * itself, and shares its variables too.
   */
  kind: "module" | "method" | "local" | "closure";
  /** The statement or member that it is put beside. */
  beside: ts.Node;
  /** Whether that is the subject's own first statement. */
  isWithin?: true;
  /** The `this` of a function, which it is given through `.call`. */
  receiver?: ts.Node;
}

/** The places from which a cut's code reaches all that it reaches now, the best first. */
export function homesOf(subject: CutSubject, cut: Cut): Home[] | Obstacle {
  const needs = cut.nodes.flatMap((node) => needsOf(subject, node));
  const [need] = needs;
  if (!need) return functionHomes(subject);
  const member = receiverOf(cut.first);
  const secret = needs.find((node) => node.kind !== ts.SyntaxKind.ThisKeyword);
  const bound = functionHomes(subject).map((home) => ({ ...home, receiver: need }));
  // A method is reached through `this`, so the code must already depend on what `this` is.
  const usesReceiver = needs.some(
    ({ kind }) => kind === ts.SyntaxKind.ThisKeyword || kind === ts.SyntaxKind.SuperKeyword,
  );
  if (!member || !ts.isClassLike(member.parent) || !usesReceiver) {
    const lost = member ? secret : need;
    return lost ? new Obstacle(lost, `\`${lost.getText()}\` is out of a new function's reach`) : bound;
  }
  const borrowed = borrowing(subject, member) ?? detachment(subject, member, cut);
  if (borrowed) return secret ? borrowed : bound;
  // A first private member changes what fits the class's type, which importers may count on.
  const isOpen = subject.style.typed && !secret && !member.parent.members.some(isPrivate);
  return [{ kind: "method", beside: member }, ...(isOpen ? bound : [])];
}

/**
 * For code that shares too much with its function to leave it: above the loop, `switch`, `if` or markup that it is part of.
 * There is none for a whole statement or value, which would be defined in one line only to be called in the next.
 */
export function closureHomeOf(subject: CutSubject, cut: Cut): Home | undefined {
  const around = ancestorsOf(cut.first, cut.unit);
  const beside = around.slice(Math.max(0, around.findLastIndex(isLoop))).find(({ parent }) => ts.isBlock(parent));
  const isPart = cut.kind.takes === "statements" || showsMarkup(cut.first);
  if (!beside || !isPart || ts.isExpressionStatement(beside) || ts.isBlock(beside)) return undefined;
  const { parent } = outermost(cut.first);
  if (parent === beside ? !isLoop(beside) : ts.isTryStatement(beside) && parent === beside.tryBlock) return undefined;
  const losesReceiver = constKeyword(subject.source) === "var" && cut.nodes.some((node) => needsOf(subject, node)[0]);
  return losesReceiver ? undefined : { kind: "closure", beside };
}

function functionHomes({ top, node, unit }: CutSubject): Home[] {
  const module: Home = { kind: "module", beside: top };
  const outer = [node, ...ancestorsOf(node)].find((each) => isInBlock(each) && isAroundFunction(each, node));
  if (!outer) return [module];
  const first = unit && firstStatementOfHookCallback(unit);
  const local: Home = first ? { kind: "local", beside: first, isWithin: true } : { kind: "local", beside: outer };
  return ancestorsOf(outer).some(isModuleWrapper) ? [local] : [module, local];
}

/** A function outside the callback of `useEffect` and its like would be missing from the list of dependencies. */
function firstStatementOfHookCallback(unit: EnclosingUnit): ts.Node | undefined {
  const call = unit.parent;
  const hasDependencies =
    ts.isCallExpression(call) &&
    /^use[A-Z]/.test(lastName(call) ?? "") &&
    call.arguments.some(ts.isArrayLiteralExpression);
  const body = hasDependencies && isFunction(unit) && directivesOf(unit).length === 0 ? unit.body : undefined;
  return body && ts.isBlock(body) ? body.statements[0] : undefined;
}

function isInBlock(node: ts.Node): boolean {
  return !ts.isSourceFile(node) && ts.isBlock(node.parent) && unitOf(node) !== undefined;
}

/** Whether the statement lies outside the function that the subject is, or is an arm of. */
function isAroundFunction(statement: ts.Node, subject: ts.Node): boolean {
  const isArm = ts.isCaseOrDefaultClause(subject) || ts.isCaseBlock(subject) || ts.isIfStatement(subject);
  return !isArm || unitOf(statement) !== unitOf(subject);
}

/** A function that stands for a whole module, as in UMD. What is put outside it would be a global. */
function isModuleWrapper(node: ts.Node): boolean {
  if (!isFunction(node) || unitOf(node) || isEsModule(node.getSourceFile())) return false;
  const { parent } = wrapped(node);
  const call = ts.isPropertyAccessExpression(parent) ? parent.parent : parent;
  const fillsFile = node.getWidth() > node.getSourceFile().getWidth() / 2;
  return ts.isCallExpression(call) && fillsFile;
}

/** The places at which code needs its `this` or its class. */
const needsOf = perSubject(({ checker }: CutSubject, root: ts.Node): ts.Node[] =>
  nodesIn([root]).filter((node) => {
    if (ts.isPrivateIdentifier(node)) return true;
    if (ts.isPropertyAccessExpression(node.parent) && node.parent.name === node) {
      return checker.getSymbolAtLocation(node)?.declarations?.some(isHidden) ?? false;
    }
    const isReceiver = [ts.SyntaxKind.ThisKeyword, ts.SyntaxKind.SuperKeyword, ts.SyntaxKind.ThisType].includes(
      node.kind,
    );
    return isReceiver && receiverOf(node) === receiverOf(root);
  }),
);

/** By a keyword, or in JavaScript by a tag. */
function isHidden(declaration: ts.Declaration): boolean {
  return (ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier) !== 0;
}
