import { ts } from "ts-morph";
import { byCodePoint } from "../../../collections.js";
import { isImport } from "../imports/bindings.js";
import { findAll, modifierOf } from "../text/nodes.js";
import type { TypedModule, Workspace } from "../workspace/workspace.js";

/** What other files can see of some files: their declarations, wherever among them each stands, and who exports what. */
export interface Surface {
  declarations: string[];
  /** Each as `file#name`. */
  exports: string[];
  /** These are invisible, except to a subclass that has a member of the same name. */
  privateNames: string[];
}

/** Undefined where the compiler emits nothing. */
export function surfaceOf(files: readonly string[], workspace: Workspace): Surface | undefined {
  const surface: Surface = { declarations: [], exports: [], privateNames: [] };
  for (const file of files) {
    const module = workspace.open(file);
    const emitted = declarationFileOf(module);
    if (!emitted) return undefined;
    const declarations = emitted.statements.filter((each) => !isImport(each) && !ts.isExportDeclaration(each));
    const symbol = module.checker.getSymbolAtLocation(module.source);
    const exported = symbol ? module.checker.getExportsOfModule(symbol) : [];
    surface.declarations.push(...declarations.map(spelling));
    surface.exports.push(...exported.map(({ name }) => `${file}#${name}`));
    surface.privateNames.push(...findAll(emitted, isPrivate).map(nameOf));
  }
  return surface;
}

/** `emit` as `tsc --incremental` calls it. With the last argument it infers only the types that it prints. */
type Emit = (...given: [...Parameters<ts.Program["emit"]>, forceDtsEmit?: boolean]) => void;

function declarationFileOf({ source, program }: TypedModule): ts.SourceFile | undefined {
  const texts: string[] = [];
  const write: ts.WriteFileCallback = (_name, text) => texts.push(text);
  (program as { emit: Emit }).emit(source, write, undefined, true, undefined, true);
  const [text] = texts;
  return text === undefined ? undefined : ts.createSourceFile("emitted.d.ts", text, ts.ScriptTarget.Latest, true);
}

const UNSEEN = new Set([ts.SyntaxKind.ExportKeyword, ts.SyntaxKind.DeclareKeyword]);

/**
 * The same text for the same type. The compiler prints a union, and the members of an inferred type, in the order in
 * which it met them, and names the module of a type only where that is not imported.
 */
function spelling(node: ts.Node): string {
  if (ts.isUnionTypeNode(node)) return node.types.map(spelling).sort().join("|");
  if (ts.isTypeLiteralNode(node)) return `{${node.members.toSorted(byName).map(spelling).join("")}}`;
  if (ts.isImportTypeNode(node) && node.qualifier && !node.isTypeOf) {
    return spellingOfReference(node.qualifier, node.typeArguments);
  }
  if (ts.isTypeReferenceNode(node)) return spellingOfReference(node.typeName, node.typeArguments);
  if (ts.isToken(node)) return UNSEEN.has(node.kind) ? "" : `${node.getText()} `;
  return isPrivate(node) ? "" : node.getChildren().map(spelling).join("") + privacyOf(node);
}

/** With its first private member, a class is no longer matched by a look-alike such as `Readonly<Class>`. */
function privacyOf(node: ts.Node): string {
  const secrets = ts.isClassLike(node) ? node.members.filter(isPrivate) : [];
  const sides = secrets.map((member) => (modifierOf(member, ts.SyntaxKind.StaticKeyword) ? "class" : "instance"));
  return [...new Set(sides)].sort().join();
}

function spellingOfReference(name: ts.EntityName, typeArguments: readonly ts.TypeNode[] = []): string {
  return `${name.getText()}<${typeArguments.map(spelling).join()}>`;
}

const nameOf = (member: ts.Node): string => ts.getNameOfDeclaration(member as ts.Declaration)?.getText() ?? "";

const byName = (one: ts.Node, other: ts.Node): number => byCodePoint(nameOf(one), nameOf(other));

function isPrivate(node: ts.Node): boolean {
  if (!ts.isClassElement(node) || !node.name) return false;
  return ts.isPrivateIdentifier(node.name) || modifierOf(node, ts.SyntaxKind.PrivateKeyword) !== undefined;
}
