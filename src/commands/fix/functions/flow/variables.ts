import { ts } from "ts-morph";
import {
  isAssignmentOperator,
  isTopLevel,
  isUnit,
  nodesIn,
  operatorOf,
  unitOf,
  wrapped,
  type EnclosingUnit,
} from "../tree.js";

/** One occurrence of a variable's name. */
export interface Use {
  node: ts.Identifier;
  variable: Variable;
  declares: boolean;
  reads: boolean;
  /** A declaration writes where it gives a value. */
  writes: boolean;
  unit: EnclosingUnit | undefined;
}

export interface Variable {
  name: string;
  symbol: ts.Symbol;
  /** The first, where there are several. */
  declaration: ts.Declaration;
  kind: "parameter" | "const" | "let" | "var" | "function" | "class" | "other";
  /** The block, loop, function or file in which it lives. */
  scope: ts.Node;
  /** In the order of the text. */
  uses: Use[];
}

/** Every use, below `root`, of a variable that this file declares or imports, in the order of the text. */
export function usesIn(root: ts.Node, checker: ts.TypeChecker): Use[] {
  const variables = new Map<ts.Symbol, Variable>();
  const uses: Use[] = [];
  for (const node of nodesIn([root])) {
    if (!ts.isIdentifier(node) || !namesVariable(node)) continue;
    // By name and not by location, so that all the declarations of one name in a scope are one variable.
    const place = ts.isFunctionDeclaration(node.parent) ? node.parent.parent : node;
    const symbol = checker.resolveName(node.text, place, ts.SymbolFlags.Value | ts.SymbolFlags.Alias, true);
    const variable = symbol && (variables.get(symbol) ?? variableOf(symbol, node));
    if (!variable) continue;
    variables.set(symbol, variable);
    const use = { node, variable, unit: unitOf(node), ...accessOf(node) };
    variable.uses.push(use);
    uses.push(use);
  }
  return uses;
}

/** Whether every function of the file can reach the variable, or only some. */
export function isLocal({ scope }: Variable): boolean {
  return !isTopLevel(scope);
}

function variableOf(symbol: ts.Symbol, use: ts.Identifier): Variable | undefined {
  const declaration = symbol.declarations?.find(
    (each) => !ts.isTypeAliasDeclaration(each) && !ts.isInterfaceDeclaration(each),
  );
  if (declaration?.getSourceFile() !== use.getSourceFile()) return undefined;
  const kind = kindOf(declaration);
  return { name: use.text, symbol, declaration, kind, scope: scopeOf(declaration, kind), uses: [] };
}

/** The whole `{ a, b } = c` or parameter that a name is part of. */
export function declaratorOf(declaration: ts.Node): ts.Node {
  return ts.isBindingElement(declaration) ? ts.walkUpBindingElementsAndPatterns(declaration) : declaration;
}

function kindOf(declaration: ts.Declaration): Variable["kind"] {
  const root = declaratorOf(declaration);
  if (ts.isParameter(root)) return "parameter";
  if (ts.isFunctionDeclaration(root) || ts.isFunctionExpression(root)) return "function";
  if (ts.isClassLike(root)) return "class";
  if (!ts.isVariableDeclaration(root)) return "other";
  if (ts.isCatchClause(root.parent) || root.parent.flags & ts.NodeFlags.Let) return "let";
  return root.parent.flags & ts.NodeFlags.BlockScoped ? "const" : "var";
}

function scopeOf(declaration: ts.Declaration, kind: Variable["kind"]): ts.Node {
  if (ts.isFunctionExpression(declaration) || ts.isClassExpression(declaration)) return declaration;
  const isScope = kind === "var" || kind === "parameter" ? isUnit : isBlockScope;
  return ts.findAncestor(declaration.parent, (node) => isScope(node) || isTopLevel(node)) ?? declaration;
}

function isBlockScope(node: ts.Node): boolean {
  const isFor = ts.isForStatement(node) || ts.isForInStatement(node) || ts.isForOfStatement(node);
  return isFor || ts.isBlock(node) || ts.isCaseBlock(node) || ts.isCatchClause(node);
}

function isDeclaredName(node: ts.Identifier): boolean {
  const { parent } = node;
  const declares =
    ts.isVariableDeclaration(parent) ||
    ts.isBindingElement(parent) ||
    ts.isParameter(parent) ||
    ts.isFunctionDeclaration(parent) ||
    ts.isFunctionExpression(parent) ||
    ts.isClassLike(parent) ||
    ts.isEnumDeclaration(parent);
  return declares && parent.name === node;
}

/** False for the names of properties, labels, types and HTML tags. */
export function namesVariable(node: ts.Identifier): boolean {
  const { parent } = node;
  if (isDeclaredName(node) || ts.isShorthandPropertyAssignment(parent)) return true;
  const roles = parent as Partial<Record<"name" | "propertyName" | "label" | "right" | "tagName", ts.Node>>;
  if (roles.name === node || roles.propertyName === node || roles.label === node) return false;
  if (roles.tagName === node) return !/^[a-z]|-/.test(node.text);
  if (ts.isQualifiedName(parent) && parent.right === node) return false;
  const whole = ts.findAncestor(parent, (each) => !ts.isQualifiedName(each)) ?? parent;
  return !ts.isTypeNode(whole) || ts.isTypeQueryNode(whole) || ts.isExpressionWithTypeArguments(whole);
}

function accessOf(node: ts.Identifier): Pick<Use, "declares" | "reads" | "writes"> {
  if (isDeclaredName(node)) return { declares: true, reads: false, writes: givesValue(declaratorOf(node.parent)) };
  const access = writeTo(node);
  return { declares: false, reads: access !== "replaces", writes: access !== undefined };
}

function givesValue(declarator: ts.Node): boolean {
  if (!ts.isVariableDeclaration(declarator) || declarator.initializer || ts.isCatchClause(declarator.parent))
    return true;
  return ts.isForInStatement(declarator.parent.parent) || ts.isForOfStatement(declarator.parent.parent);
}

/** The right side, where the use is the left of a statement with that operator. */
export function assignmentAt({ node }: Use, operator: string): ts.Expression | undefined {
  const { parent } = node;
  const isLeft = ts.isBinaryExpression(parent) && parent.left === node && operatorOf(parent) === operator;
  return isLeft && ts.isExpressionStatement(parent.parent) ? parent.right : undefined;
}

/** How an expression is written to, if it is: `x = 1` replaces its value, and `x += 1` updates it. */
export function writeTo(expression: ts.Node): "replaces" | "updates" | undefined {
  const node = wrapped(expression);
  const { parent } = node;
  if (ts.isBinaryExpression(parent)) {
    if (parent.left !== node || !isAssignmentOperator(parent.operatorToken)) return undefined;
    return operatorOf(parent) === "=" ? "replaces" : "updates";
  }
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent)) {
    return ["++", "--"].includes(ts.tokenToString(parent.operator) ?? "") ? "updates" : undefined;
  }
  if (ts.isForInStatement(parent) || ts.isForOfStatement(parent)) {
    return parent.initializer === node ? "replaces" : undefined;
  }
  return isPartOfPattern(node) ? writeTo(parent) : undefined;
}

/** Whether the node is a target, if the literal around it is. */
function isPartOfPattern(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isShorthandPropertyAssignment(parent)) return parent.name === node;
  if (ts.isPropertyAssignment(parent)) return parent.initializer === node;
  const isSpread = ts.isSpreadElement(parent) || ts.isSpreadAssignment(parent);
  return isSpread || ts.isArrayLiteralExpression(parent) || ts.isObjectLiteralExpression(parent);
}
