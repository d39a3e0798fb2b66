import { ts } from "ts-morph";
import { importsOf } from "../imports/bindings.js";
import { constKeyword, printMember } from "../imports/print.js";
import { dedented } from "../text/dedent.js";
import { applyEdits, indentAt, insert, replace, type Edit } from "../text/edits.js";
import { isReserved, modifierOf } from "../text/nodes.js";
import { styleOf } from "../text/style.js";
import type { TypedModule } from "../workspace/workspace.js";
import { extentOf, namesOf } from "./declarations.js";
import { referencesIn } from "./references.js";

/** A function with no declaration of its own, as in `exports.a = function …` or `module.exports = { a() … }`. */
export interface AssignedFunction {
  name: string;
  node: ts.FunctionExpression | ts.ArrowFunction | ts.MethodDeclaration;
  statement: ts.Statement;
  /** Where it is one of the members of `module.exports`. */
  member?: ts.MethodDeclaration | ts.PropertyAssignment;
}

/** A shorter one is not worth the line that stays in its place. */
const LEAST_LINES = 4;

/** Those of a CommonJS module whose names are free. */
export function assignedFunctionsOf(module: TypedModule): AssignedFunction[] {
  const { source } = module;
  if (styleOf(source).modules !== "commonjs") return [];
  const found = source.statements.flatMap(assignedBy);
  const taken = new Set([
    ...source.statements.flatMap(namesOf),
    ...importsOf(source).map(({ local }) => local),
    ...referencesIn(source, module).map(({ name }) => name),
  ]);
  const isFree = (name: string): boolean =>
    !taken.has(name) && !isReserved(name) && found.filter((other) => other.name === name).length === 1;
  return found.filter(({ name, node }) => isFree(name) && node.getText().split("\n").length >= LEAST_LINES);
}

function assignedBy(statement: ts.Statement): AssignedFunction[] {
  if (!ts.isExpressionStatement(statement) || !ts.isBinaryExpression(statement.expression)) return [];
  const { left, operatorToken, right } = statement.expression;
  if (operatorToken.kind !== ts.SyntaxKind.EqualsToken || !ts.isPropertyAccessExpression(left)) return [];
  if (left.getText() !== "module.exports") {
    return isFunction(right) ? [{ name: right.name?.text ?? left.name.text, node: right, statement }] : [];
  }
  const members = ts.isObjectLiteralExpression(right) ? right.properties : [];
  return members.flatMap((member) => memberOf(member, statement));
}

function memberOf(member: ts.ObjectLiteralElementLike, statement: ts.Statement): AssignedFunction[] {
  if (!ts.isMethodDeclaration(member) && !ts.isPropertyAssignment(member)) return [];
  const node = ts.isMethodDeclaration(member) ? member : member.initializer;
  if (!ts.isIdentifier(member.name) || !(ts.isMethodDeclaration(node) || isFunction(node))) return [];
  const { start, end } = extentOf(member);
  const hasOwnLines = start >= member.pos && /^,?\s*$/.test(member.getSourceFile().text.slice(member.end, end));
  const name = node.name?.getText() ?? member.name.text;
  return hasOwnLines && !/\bsuper\b/.test(node.getText()) ? [{ name, node, statement, member }] : [];
}

function isFunction(node: ts.Node): node is ts.FunctionExpression | ts.ArrowFunction {
  return ts.isFunctionExpression(node) || ts.isArrowFunction(node);
}

/** A file's text with these functions declared above their statements, which assign them by name. */
export function withDeclarationsFor(functions: readonly AssignedFunction[], source: ts.SourceFile): string {
  const edits = functions.flatMap((each): Edit[] => {
    const { name, node, statement, member } = each;
    const holder = member ?? statement;
    const { start } = extentOf(holder);
    const indent = indentAt(source.text, holder.getStart());
    const comments = source.text.slice(start, holder.getStart());
    const declaration = dedented(`${comments}${declarationOf(each)}\n\n`, indent, source.fileName);
    return [
      insert(extentOf(statement).start, declaration),
      { start, end: holder.getStart(), text: indent },
      member ? replace(member, printMember(member.name.getText(), name, source)) : replace(node, name),
    ];
  });
  return applyEdits(source.text, edits);
}

function declarationOf({ name, node }: AssignedFunction): string {
  const source = node.getSourceFile();
  if (ts.isArrowFunction(node))
    return `${constKeyword(source)} ${name} = ${node.getText()}${styleOf(source).semicolon}`;
  const keyword = `${modifierOf(node, ts.SyntaxKind.AsyncKeyword) ? "async " : ""}function${node.asteriskToken ? "*" : ""}`;
  return `${keyword} ${name}(${source.text.slice(node.parameters.pos, node.end)}`;
}
