import { ts } from "ts-morph";
import { following } from "../../functions/flow/exits.js";
import { isFunction, unitOf, unwrap } from "../../functions/tree.js";
import type { TypedModule } from "../../workspace/workspace.js";

/** The code that runs for some tools. */
export interface CaseArm {
  /** As the debts name them. */
  subjects: string[];
  /** The values of the labels. One that is not a known string is missing. */
  tools: string[];
  /** The first of its `case` labels, or its `if`. */
  head: ts.CaseOrDefaultClause | ts.IfStatement;
  /** The clause or the branch that holds the code. */
  holder: ts.CaseOrDefaultClause | ts.Statement;
  /** Without the braces around it and the `break` that ends it. */
  body: readonly ts.Statement[];
  /** The `break` that ends it. */
  closing: ts.BreakStatement | undefined;
}

/** Arms with nothing between them, for which one lookup can stand in: a `switch`, or adjacent `if`s. */
export interface Dispatcher {
  unit: ts.FunctionLikeDeclaration;
  tested: ts.Expression;
  /** The `switch`, or the first of the `if`s, which may follow an `else`. */
  start: ts.SwitchStatement | ts.IfStatement;
  arms: CaseArm[];
}

/** An arm as the check found it: its labels, each with the offset of its `case` or of its value. */
export type FoundArm = readonly { name: string; at: number }[];

/** Finds the check's arms in TypeScript's tree. One that is neither a clause nor the branch of an `if` is left out. */
export function dispatchersOf(module: TypedModule, found: readonly (readonly FoundArm[])[]): Dispatcher[] {
  const dispatchers: Dispatcher[] = [];
  for (const arms of found) {
    let last: Dispatcher | undefined;
    for (const labels of arms) {
      const read = readArm(module, labels);
      const unit = read && unitOf(read.arm.head);
      if (!read || !unit || !isFunction(unit)) continue;
      const { arm, tested } = read;
      const start = ts.isIfStatement(arm.head) ? arm.head : arm.head.parent.parent;
      if (last && (last.start === start || adjoins(last.arms.at(-1)?.head, start))) last.arms.push(arm);
      else dispatchers.push((last = { unit, tested, start, arms: [arm] }));
    }
  }
  return dispatchers;
}

/** The statement that a link of an `else if` chain belongs to. */
export function chainOf(link: ts.Statement): ts.Statement {
  return ts.isIfStatement(link.parent) && link.parent.elseStatement === link ? chainOf(link.parent) : link;
}

/** The statement in which an arm stands. */
export function statementOf({ head }: CaseArm): ts.Statement {
  return ts.isIfStatement(head) ? chainOf(head) : head.parent.parent;
}

/** The statements of a clause or a branch, without the braces around them and the `break` that ends them. */
export function bodyOf(holder: ts.CaseOrDefaultClause | ts.Statement): Pick<CaseArm, "body" | "closing"> {
  const isClause = ts.isCaseClause(holder) || ts.isDefaultClause(holder);
  let body: readonly ts.Statement[] = isClause ? holder.statements : [holder];
  let closing: ts.BreakStatement | undefined;
  for (;;) {
    const last = body.at(-1);
    if (last && isClause && ts.isBreakStatement(last) && !last.label) {
      closing ??= last;
      body = body.slice(0, -1);
    } else if (last && body.length === 1 && ts.isBlock(last)) body = last.statements;
    else return { body, closing };
  }
}

/** The string that an expression is known to be, also through constants and enums of other files. */
export function stringValueOf(expression: ts.Expression, checker: ts.TypeChecker): string | undefined {
  const node = unwrap(expression);
  if (ts.isStringLiteralLike(node)) return node.text;
  const type = checker.getTypeAtLocation(node);
  if (type.isStringLiteral()) return type.value;
  // The members of a plain object of names have the type `string`.
  const declaration = checker.getSymbolAtLocation(node)?.valueDeclaration;
  const value = declaration && ts.isPropertyAssignment(declaration) ? declaration.initializer : undefined;
  return value && ts.isStringLiteralLike(value) ? value.text : undefined;
}

function adjoins(previous: ts.Node | undefined, next: ts.Node): boolean {
  if (!previous || !ts.isIfStatement(previous) || !ts.isIfStatement(next)) return false;
  return (previous.elseStatement ?? following(chainOf(previous))) === next;
}

function readArm(
  { source, checker }: TypedModule,
  labels: FoundArm,
): { arm: CaseArm; tested: ts.Expression } | undefined {
  const heads = labels.map(({ at }) => branchAt(source, at));
  const [head] = heads;
  const last = heads.at(-1);
  if (!head || !last) return undefined;
  const subjects = labels.map(({ name }) => name);
  const valuesOf = (nodes: ts.Expression[]): string[] => nodes.flatMap((node) => stringValueOf(node, checker) ?? []);
  if (ts.isIfStatement(head)) {
    const pairs = equalitiesOf(head.expression, labels);
    const [first] = pairs;
    if (!first || pairs.length !== labels.length) return undefined;
    const tools = valuesOf(pairs.map(({ label }) => label));
    const holder = head.thenStatement;
    return { arm: { subjects, tools, head, holder, ...bodyOf(holder) }, tested: first.tested };
  }
  const { clauses } = head.parent;
  const stack = clauses.slice(clauses.indexOf(head));
  const holder = stack.find((clause) => clause.statements.length > 0) ?? clauses.at(-1) ?? head;
  const tools = valuesOf(heads.flatMap((each) => (each && ts.isCaseClause(each) ? each.expression : [])));
  return { arm: { subjects, tools, head, holder, ...bodyOf(holder) }, tested: head.parent.parent.expression };
}

function branchAt(source: ts.SourceFile, at: number): ts.CaseClause | ts.IfStatement | undefined {
  let branch: ts.CaseClause | ts.IfStatement | undefined;
  const visit = (node: ts.Node): void => {
    if (at < node.pos || at >= node.end) return;
    if (ts.isCaseClause(node) || ts.isIfStatement(node)) branch = node;
    ts.forEachChild(node, visit);
  };
  visit(source);
  return branch;
}

function equalitiesOf(test: ts.Expression, labels: FoundArm): { tested: ts.Expression; label: ts.Expression }[] {
  const node = unwrap(test);
  if (!ts.isBinaryExpression(node)) return [];
  const { left, right } = node;
  const operator = node.operatorToken.getText();
  if (operator === "||") return [left, right].flatMap((side) => equalitiesOf(side, labels));
  if (operator !== "===" && operator !== "==") return [];
  const isRight = labels.some(({ at }) => right.pos <= at && at < right.end);
  return [isRight ? { tested: left, label: right } : { tested: right, label: left }];
}
