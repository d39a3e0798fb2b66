import { ts } from "ts-morph";
import { isImport } from "../imports/bindings.js";
import { extentOf, namesOf } from "../modules/declarations.js";
import { effectOf, runAtLoad } from "../modules/load-effects.js";
import { findAll } from "../text/nodes.js";

/** A statement of a test file, at its top or directly inside a suite. */
export interface Part {
  statement: ts.Statement;
  /** A `test` is all that defines tests and is not taken apart. `setup` runs while the tests are collected. */
  kind: "suite" | "test" | "hook" | "setup" | "declaration";
  /** The name that its chain of calls begins with, such as `beforeEach`. */
  callee: string;
  title: string | undefined;
  names: string[];
  parent: Part | undefined;
  siblings: readonly Part[];
  children: Part[];
}

const SUITE = /^(x?describe|x?context|suite)$/;
const TEST = /^(x?it|x?test|specify)$/;
const HOOK = /^(?:test\.)?((?:before|after)(?:Each|All)?|setup|teardown)$/;

/** Calls that only make a value, which a file that does not use it can do without. */
const MAKES_A_VALUE = /^((vi|jest|mock)\.(fn|mocked)\b|(create|make|build|get)[A-Z]\w*$|Date\.now$)/;

export function outlineOf(statements: readonly ts.Statement[], parent?: Part): Part[] {
  const siblings: Part[] = [];
  for (const statement of statements.filter((each) => !isImport(each))) {
    const call = callOf(statement);
    const body = call && SUITE.test(rootOf(call)) ? bodyOf(call) : undefined;
    const hook = HOOK.exec(call?.expression.getText() ?? "")?.[1];
    const part: Part = {
      statement,
      kind: body ? "suite" : hook ? "hook" : kindOf(statement),
      callee: hook ?? (call ? rootOf(call) : ""),
      title: call?.arguments.find((each) => ts.isStringLiteralLike(each) || ts.isIdentifier(each))?.text,
      names: namesOf(statement),
      parent,
      siblings,
      children: [],
    };
    part.children = outlineOf(body ?? [], part);
    siblings.push(part);
  }
  return siblings;
}

function kindOf(statement: ts.Statement): Part["kind"] {
  if (namesOf(statement).length === 0) return definesTests(statement) ? "test" : "setup";
  const acts = (node: ts.Node): boolean =>
    effectOf(node) === "acts" &&
    !ts.isNewExpression(node) &&
    !(ts.isCallExpression(node) && MAKES_A_VALUE.test(node.expression.getText()));
  return runAtLoad(statement).some(acts) ? "setup" : "declaration";
}

function callOf(statement: ts.Statement): ts.CallExpression | undefined {
  if (!ts.isExpressionStatement(statement)) return undefined;
  const { expression } = statement;
  const call = ts.isAwaitExpression(expression) || ts.isVoidExpression(expression) ? expression.expression : expression;
  return ts.isCallExpression(call) ? call : undefined;
}

/** A body that returns early, or whose statements share lines, stays whole. */
function bodyOf(call: ts.CallExpression): readonly ts.Statement[] | undefined {
  const callback = call.arguments.find((each) => ts.isArrowFunction(each) || ts.isFunctionExpression(each));
  if (!callback || !ts.isBlock(callback.body)) return undefined;
  const { body } = callback;
  const returns = findAll(body, ts.isReturnStatement).some(
    (each) => ts.findAncestor(each, ts.isFunctionLike) === callback,
  );
  return !returns && haveOwnLines(body.statements, body.getStart() + 1, body.end - 1) ? body.statements : undefined;
}

export function haveOwnLines(statements: readonly ts.Statement[], from: number, to: number): boolean {
  const extents = statements.map(extentOf);
  return extents.every(({ start, end }, index) => start >= (extents[index - 1]?.end ?? from) && end <= to);
}

export const rootOf = (call: ts.CallExpression): string => /^[\w$]*/.exec(call.getText())?.[0] ?? "";

export const isTestCall = (call: ts.CallExpression): boolean => TEST.test(rootOf(call));

export function definesTests(node: ts.Node): boolean {
  return findAll(node, ts.isCallExpression).some((call) => SUITE.test(rootOf(call)) || isTestCall(call));
}

export const holdsTests = ({ kind }: Part): boolean => kind === "suite" || kind === "test";

/** The parts with all that is inside them, in the order of the text. */
export const within = (parts: readonly Part[]): Part[] => parts.flatMap((part) => [part, ...within(part.children)]);

/** The suites around a part, outermost first, and then the part. */
export const wayTo = (part: Part): Part[] => (part.parent ? [...wayTo(part.parent), part] : [part]);

/** The hooks and the set-up that apply to a part. */
export function around(part: Part): Part[] {
  return wayTo(part).flatMap(({ siblings }) => siblings.filter(({ kind }) => kind === "hook" || kind === "setup"));
}
