import { ts } from "ts-morph";
import { lineOf } from "../text/edits.js";
import { findAll, isRequire } from "../text/nodes.js";
import { isValueReference, type NameReference } from "./references.js";

/** Names that mean something else in every module. */
const OF_THE_MODULE = new Set(["__filename", "__dirname", "module", "exports", "eval"]);

/**
 * Why code means something else in another file, as "`__dirname` on line 3", or undefined where it does not.
 * `rebaseEdits` mends a relative `import()` with a literal path, so that is no reason.
 */
export function tieToModule(
  root: ts.Node,
  references: readonly NameReference[],
  sameFolder: boolean,
): string | undefined {
  const named = references.find((each) => each.as !== "type" && isTied(each, sameFolder))?.node;
  const node =
    named ??
    findAll(root, (each) => isImportMeta(each) || isModuleThis(each) || (!sameFolder && isComputedImport(each)))[0];
  return node && `\`${ts.isCallExpression(node) ? "import()" : node.getText()}\` on line ${lineOf(node)}`;
}

function isTied({ name, node }: NameReference, sameFolder: boolean): boolean {
  if (name === "require") return !(sameFolder ? ts.isCallExpression(node.parent) : isRequire(node.parent));
  return OF_THE_MODULE.has(name) && !(sameFolder && name === "__dirname");
}

function isImportMeta(node: ts.Node): boolean {
  if (!ts.isMetaProperty(node) || node.keywordToken !== ts.SyntaxKind.ImportKeyword) return false;
  return !ts.isPropertyAccessExpression(node.parent) || node.parent.name.text !== "env";
}

/** In CommonJS, `arguments` outside a function are those of the module's wrapper. */
function isModuleThis(node: ts.Node): boolean {
  const bindsThis = (each: ts.Node): boolean =>
    (ts.isFunctionLike(each) && !ts.isArrowFunction(each)) || ts.isClassLike(each);
  const isBound = node.kind === ts.SyntaxKind.ThisKeyword || (isValueReference(node) && node.text === "arguments");
  return isBound && !ts.findAncestor(node, bindsThis);
}

function isComputedImport(node: ts.Node): boolean {
  if (!ts.isCallExpression(node) || node.expression.kind !== ts.SyntaxKind.ImportKeyword) return false;
  return !node.arguments.slice(0, 1).every(ts.isStringLiteralLike);
}
