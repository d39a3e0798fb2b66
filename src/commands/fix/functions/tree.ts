import { ts } from "ts-morph";
import type { Span } from "../../../syntax/facts.js";
import { modifierOf } from "../text/nodes.js";

/** Code that runs when it is called or instantiated, not where it stands. */
export type EnclosingUnit = ts.FunctionLikeDeclaration | ts.ClassStaticBlockDeclaration | ts.PropertyDeclaration;

export type StatementList = ts.Block | ts.CaseOrDefaultClause | ts.ModuleBlock | ts.SourceFile;

export function isFunction(node: ts.Node): node is ts.FunctionLikeDeclaration {
  return ts.isFunctionLike(node) && "body" in node && node.body !== undefined;
}

export function isUnit(node: ts.Node): node is EnclosingUnit {
  return isFunction(node) || ts.isClassStaticBlockDeclaration(node) || ts.isPropertyDeclaration(node);
}

export function isStatementList(node: ts.Node): node is StatementList {
  return ts.isBlock(node) || ts.isCaseClause(node) || ts.isDefaultClause(node) || isTopLevel(node);
}

export function isTopLevel(node: ts.Node): node is ts.SourceFile | ts.ModuleBlock {
  return ts.isSourceFile(node) || ts.isModuleBlock(node);
}

export function isLoop(node: ts.Node): node is ts.IterationStatement {
  return ts.isIterationStatement(node, false);
}

/** A member's computed name and its decorators are evaluated by the code around it. */
function runsInParent(node: ts.Node): boolean {
  return !ts.isComputedPropertyName(node) && !ts.isDecorator(node);
}

/** The unit in which a node is evaluated. None at the top level. */
export function unitOf(node: ts.Node): EnclosingUnit | undefined {
  const child = ts.findAncestor(node, (each) => !ts.isSourceFile(each) && isUnit(each.parent) && runsInParent(each));
  return child?.parent as EnclosingUnit | undefined;
}

/** The unit that gives `this`, `arguments` and `super` their meaning at a node. */
export function receiverOf(node: ts.Node): EnclosingUnit | undefined {
  const unit = unitOf(node);
  return unit && ts.isArrowFunction(unit) ? receiverOf(unit) : unit;
}

/** From the parent upwards, up to but without `top`. */
export function ancestorsOf(node: ts.Node, top?: ts.Node): ts.Node[] {
  const ancestors: ts.Node[] = [];
  for (let each = node; each !== top && !ts.isSourceFile(each); each = each.parent) {
    if (each.parent !== top) ancestors.push(each.parent);
  }
  return ancestors;
}

/** The nodes and all below them, in the order of the text. It looks into a node only where `enters` says so. */
export function nodesIn(roots: readonly ts.Node[], enters: (node: ts.Node) => boolean = () => true): ts.Node[] {
  const nodes: ts.Node[] = [];
  const visit = (node: ts.Node): void => {
    nodes.push(node);
    if (enters(node)) ts.forEachChild(node, visit);
  };
  roots.forEach(visit);
  return nodes;
}

/** What runs when the roots do: without the insides of their functions. */
export function ownNodesIn(roots: readonly ts.Node[]): ts.Node[] {
  return nodesIn(roots, (node) => !isUnit(node)).flatMap((node) => {
    const name = isUnit(node) && ts.getNameOfDeclaration(node);
    return name && ts.isComputedPropertyName(name) ? [node, ...ownNodesIn([name])] : [node];
  });
}

export function spanOf(node: ts.Node): Span {
  return [node.getStart(), node.end];
}

/** In code without semicolons, the `;` that opens a line belongs to the statement before it. This leaves it out. */
export function endOf(node: ts.Node): number {
  const { text } = node.getSourceFile();
  const opensLine = text[node.end - 1] === ";" && /\n[ \t]*;$/.test(text.slice(Math.max(0, node.end - 200), node.end));
  return opensLine ? (node.getLastToken()?.pos ?? node.end) : node.end;
}

/** Whether the node begins within the span. */
export function holds([start, end]: Span, node: ts.Node): boolean {
  return start < node.end && node.pos < end && start <= node.getStart() && node.getStart() < end;
}

export function contains(outer: ts.Node, inner: ts.Node): boolean {
  if (outer.pos > inner.pos || inner.end > outer.end) return false;
  // A file can be no longer than its only statement.
  const isSameText = outer.pos === inner.pos && outer.end === inner.end;
  return !isSameText || ts.findAncestor(inner, (each) => each === outer) !== undefined;
}

export function overlap(a: Span, b: Span): boolean {
  return a[0] < b[1] && b[0] < a[1];
}

type Wrapper = ts.ParenthesizedExpression | ts.AssertionExpression | ts.SatisfiesExpression | ts.NonNullExpression;

function isWrapper(node: ts.Node): node is Wrapper {
  return (
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node)
  );
}

/** An expression without the parentheses and casts around it, which do nothing when it runs. */
export function unwrap(node: ts.Expression): ts.Expression {
  return isWrapper(node) ? unwrap(node.expression) : node;
}

/** An expression with all the parentheses and casts around it. */
export function wrapped(node: ts.Node): ts.Node {
  return isWrapper(node.parent) && node.parent.expression === node ? wrapped(node.parent) : node;
}

/** The operator of a binary expression, as it is written. */
export function operatorOf(node: ts.Node): string | undefined {
  return ts.isBinaryExpression(node) ? ts.tokenToString(node.operatorToken.kind) : undefined;
}

export function isLogical(node: ts.Node): boolean {
  return ["&&", "||", "??"].includes(operatorOf(node) ?? "");
}

export function isAssignmentOperator({ kind }: ts.Node): boolean {
  return ts.SyntaxKind.FirstAssignment <= kind && kind <= ts.SyntaxKind.LastAssignment;
}

export function hasModifier(node: ts.Node, kind: ts.SyntaxKind): boolean {
  return modifierOf(node, kind) !== undefined;
}

export function isAsync(node: ts.Node): boolean {
  return hasModifier(node, ts.SyntaxKind.AsyncKeyword);
}

export function isJavaScript(node: ts.Node): boolean {
  return (node.flags & ts.NodeFlags.JavaScriptFile) !== 0;
}

/** The last name of `a`, `a.b` or `a.b()`. */
export function lastName(expression: ts.Expression): string | undefined {
  const node = unwrap(expression);
  if (ts.isIdentifier(node)) return node.text;
  if (ts.isPropertyAccessExpression(node)) return node.name.text.replace("#", "");
  if (ts.isCallExpression(node) || ts.isNewExpression(node) || ts.isAwaitExpression(node)) {
    return lastName(node.expression);
  }
  return undefined;
}

/** `a.b.c` for a chain of names that starts at a variable or at `this`, however it is spelled. */
export function pathOf(expression: ts.Expression): string | undefined {
  const node = unwrap(expression);
  if (ts.isIdentifier(node)) return node.text;
  if (node.kind === ts.SyntaxKind.ThisKeyword) return "this";
  const owner =
    ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node) ? pathOf(node.expression) : "";
  if (!owner) return undefined;
  if (ts.isPropertyAccessExpression(node)) return `${owner}.${node.name.text}`;
  return `${owner}[${(node as ts.ElementAccessExpression).argumentExpression.getText()}]`;
}

/** The name under which a function is known: its own, or that of the variable or property that holds it. */
export function nameOf(unit: ts.Node): string | undefined {
  const own = ts.getNameOfDeclaration(unit as ts.Declaration);
  if (own && (ts.isMemberName(own) || ts.isStringLiteral(own))) return own.text.replace("#", "");
  const { parent } = wrapped(unit);
  if (ts.isCallExpression(parent)) return nameOf(parent);
  const holder =
    ts.isVariableDeclaration(parent) || ts.isPropertyDeclaration(parent) || ts.isPropertyAssignment(parent);
  return holder && ts.isMemberName(parent.name) ? parent.name.text.replace("#", "") : undefined;
}

/** The value that a variable is declared with. A parameter's default is none. */
export function firstValueOf(declaration: ts.Node): ts.Expression | undefined {
  return ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
}

/** The `"use …"` strings at the head of a function or a file. */
export function directivesOf(node: ts.Node): string[] {
  const body = isFunction(node) ? node.body : node;
  const statements = body && (ts.isBlock(body) || ts.isSourceFile(body)) ? body.statements : [];
  const directives: string[] = [];
  for (const statement of statements) {
    if (!ts.isExpressionStatement(statement) || !ts.isStringLiteral(statement.expression)) break;
    directives.push(statement.expression.text);
  }
  return directives;
}

/** By its text. The compiler takes CommonJS files for modules too, but they are not strict. */
export function isEsModule(source: ts.SourceFile): boolean {
  const isModuleSyntax = (node: ts.Node): boolean =>
    ts.isImportDeclaration(node) ||
    ts.isExportDeclaration(node) ||
    ts.isExportAssignment(node) ||
    hasModifier(node, ts.SyntaxKind.ExportKeyword);
  return /\.m[jt]s$/.test(source.fileName) || source.statements.some(isModuleSyntax);
}

/** A function takes the name of the variable or the key that it is put in. */
export function takesName(value: ts.Expression): boolean {
  return isFunction(unwrap(value)) || ts.isClassExpression(unwrap(value));
}
