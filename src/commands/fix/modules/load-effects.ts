import { ts } from "ts-morph";
import { importsOf, isDirective, isImport, type Import } from "../imports/bindings.js";
import { isWritten } from "./references.js";

/** What code does while its module loads. `reads` may see what other code has changed, and `acts` may change it. */
export type LoadEffect = "none" | "reads" | "acts";

/** Globals whose calls only build a value from their arguments. */
const BUILDERS =
  /^(Set|Map|WeakSet|WeakMap|RegExp|Symbol|Error|URL|Text(En|De)coder|\w+\d+Array|Intl\.\w+|Number|String(\.\w+)?|Boolean|BigInt|Array(\.\w+)?|Math\.(?!random)\w+|JSON\.\w+|Symbol\.for|Object\.(freeze|keys|values|entries|fromEntries|create)|parse(Int|Float))$/;

/** Packages whose functions do the same. */
const BUILDING_PACKAGES = /^((node:)?(path|util|os|url)|zod(\/.*)?|valibot|(@sinclair\/)?typebox|react|preact(\/.*)?)$/;

const READING_METHODS =
  /^(join|map|filter|flatMap|concat|slice|split|trim|repeat|replace(All)?|includes|to(Lower|Upper)Case)$/;

/** Those that call the function which they are given, with its place among their arguments. */
const CALLBACKS = new Map([
  ["map", 0],
  ["filter", 0],
  ["flatMap", 0],
  ["from", 1],
]);

const { Decorator, AwaitExpression, ThrowStatement, SpreadElement, SpreadAssignment, BindingElement, TemplateSpan } =
  ts.SyntaxKind;
const ACTING = new Set([Decorator, AwaitExpression, ThrowStatement]);
const READING = new Set([SpreadElement, SpreadAssignment, BindingElement, TemplateSpan]);

export function loadEffectOf(statement: ts.Statement): LoadEffect {
  if (isImport(statement) || isDirective(statement) || ts.isExportDeclaration(statement)) return "none";
  const effects = new Set(runAtLoad(statement).map(effectOf));
  return effects.has("acts") ? "acts" : effects.has("reads") ? "reads" : "none";
}

/** The nodes that are evaluated when a statement is: not types, and not what waits for a call or for an instance. */
export function runAtLoad(root: ts.Node): ts.Node[] {
  const found: ts.Node[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) return;
    if (ts.isInterfaceDeclaration(node)) return;
    found.push(node);
    if (!waits(node)) {
      ts.forEachChild(node, visit);
      return;
    }
    const parts = ts.isFunctionLike(node) ? [node, ...node.parameters] : [node];
    parts.flatMap((part) => (ts.canHaveDecorators(part) ? (ts.getDecorators(part) ?? []) : [])).forEach(visit);
    const name = ts.getNameOfDeclaration(node as ts.Declaration);
    if (name && ts.isComputedPropertyName(name)) visit(name);
  };
  visit(root);
  return found;
}

function waits(node: ts.Node): boolean {
  if (ts.isPropertyDeclaration(node)) return !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Static);
  // A function that is handed to `map` or the like runs at once.
  const isCallback =
    ts.isCallExpression(node.parent) && (isReadingMethod(node.parent.expression) || callbackOf(node.parent) === node);
  return ts.isFunctionLike(node) && !isCallback;
}

/** What one node does itself, without those inside it. */
export function effectOf(node: ts.Node): LoadEffect {
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) return effectOfCall(node, node.expression);
  if (ts.isTaggedTemplateExpression(node)) return effectOfCall(node, node.tag);
  if (ACTING.has(node.kind) || (ts.isVariableDeclarationList(node) && node.flags & ts.NodeFlags.Using)) return "acts";
  if (ts.isReturnStatement(node) && !ts.findAncestor(node, ts.isFunctionLike)) return "acts";
  const isMember = ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
  if ((isMember || ts.isIdentifier(node)) && isWritten(node)) return "acts";
  return isMember || READING.has(node.kind) ? "reads" : "none";
}

function effectOfCall(call: ts.Node, callee: ts.Expression): LoadEffect {
  if (ts.isExpressionStatement(call.parent) || callsByName(call)) return "acts";
  const source = call.getSourceFile();
  const text = callee.getText();
  if (isBuilder(callee)) {
    const takesNames = runsOnNames(call);
    if (text === "Object.freeze" && takesNames) return "acts";
    return importAt(callee) || takesNames ? "reads" : "none";
  }
  if (isReadingMethod(callee)) return "reads";
  return /@__PURE__|#__PURE__/.test(source.text.slice(call.pos, call.getStart())) ? "reads" : "acts";
}

/** The import with which a callee begins. */
function importAt(callee: ts.Expression): Import | undefined {
  const root = /^[\w$]+/.exec(callee.getText())?.[0];
  return importsOf(callee.getSourceFile()).find(({ local }) => local === root);
}

function isBuilder(callee: ts.Expression): boolean {
  const imported = importAt(callee);
  return imported ? BUILDING_PACKAGES.test(imported.specifier) : BUILDERS.test(callee.getText());
}

const isReadingMethod = (callee: ts.Expression): boolean =>
  ts.isPropertyAccessExpression(callee) && READING_METHODS.test(callee.name.text);

/** Whether a call passes for harmless only because a list or a string has a method of that name. */
export const isReadingByName = ({ expression }: ts.CallExpression): boolean =>
  isReadingMethod(expression) && !isBuilder(expression);

function callbackOf({ expression, arguments: given }: ts.CallExpression): ts.Expression | undefined {
  const place = ts.isPropertyAccessExpression(expression) ? CALLBACKS.get(expression.name.text) : undefined;
  return place === undefined ? undefined : given[place];
}

/** As in `names.map(register)`, where the code that runs stands elsewhere. */
function callsByName(call: ts.Node): boolean {
  const callback = ts.isCallExpression(call) ? callbackOf(call) : undefined;
  if (!callback || ts.isFunctionLike(callback) || ts.isLiteralExpression(callback)) return false;
  return !BUILDERS.test(callback.getText());
}

function runsOnNames(call: ts.Node): boolean {
  const isName = (node: ts.Node): boolean => {
    if (ts.isObjectLiteralExpression(node) || ts.isArrayLiteralExpression(node) || ts.isTypeNode(node)) return false;
    return ts.isIdentifier(node) || (ts.forEachChild(node, isName) ?? false);
  };
  return (ts.isCallExpression(call) || ts.isNewExpression(call)) && (call.arguments?.some(isName) ?? false);
}
