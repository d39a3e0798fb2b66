import { ts } from "ts-morph";
import { isReference } from "./references.js";

/** Globals that every host has from the start. Any other may be put there by a statement, as a polyfill is. */
const BUILT_IN =
  /^(undefined|NaN|Infinity|Object|Function|Array|\w+\d+Array|(Weak)?(Map|Set)|RegExp|Symbol|Math|JSON|\w*Error|Promise|Date|Number|String|Boolean|BigInt|parse(Int|Float)|URL|Text(En|De)coder)$/;

const { StringLike, NumberLike, BigIntLike, BooleanLike } = ts.TypeFlags;

/** Whether a bare name may give another answer when it is evaluated at another time. */
export function isChangingName(node: ts.Node, checker: ts.TypeChecker): boolean {
  if (!ts.isIdentifier(node) || !isReference(node) || BUILT_IN.test(node.text)) return false;
  return isVariable(node, checker) || (isLookedInto(node) && !isPrimitive(node, checker));
}

/** What has no declaration is a global, or comes from a module that was not found. */
function isVariable(node: ts.Identifier, checker: ts.TypeChecker): boolean {
  const named = checker.resolveName(node.text, node, ts.SymbolFlags.Value | ts.SymbolFlags.Alias, false);
  const symbol = named && named.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
  const declaration = symbol?.valueDeclaration;
  // In JavaScript, `globalThis.name = …` counts as a declaration.
  if (!declaration || ts.isPropertyAccessExpression(declaration) || ts.isBinaryExpression(declaration)) return true;
  if (!ts.isVariableDeclaration(declaration) && !ts.isBindingElement(declaration)) return false;
  return !(ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const);
}

/** `key in table`, `"" + list` and a loop see what an object holds now. */
function isLookedInto({ parent }: ts.Node): boolean {
  if (ts.isParenthesizedExpression(parent) || ts.isAsExpression(parent) || ts.isNonNullExpression(parent)) {
    return isLookedInto(parent);
  }
  return ts.isBinaryExpression(parent) || ts.isForOfStatement(parent) || ts.isForInStatement(parent);
}

function isPrimitive(node: ts.Node, checker: ts.TypeChecker): boolean {
  return (checker.getTypeAtLocation(node).flags & (StringLike | NumberLike | BigIntLike | BooleanLike)) !== 0;
}
