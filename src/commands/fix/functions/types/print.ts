import { ts } from "ts-morph";
import { styleOf } from "../../text/style.js";
import type { Workspace } from "../../workspace/workspace.js";

/** How a type's name is written where the text will stand. None if it cannot be written there. */
export type Namer = (symbol: ts.Symbol) => string | undefined;

export interface Printed {
  text: string;
  /** Whether it spells out members, for which the project may have a name. */
  structural: boolean;
  hasAny: boolean;
}

/** The file that the text is for. */
interface Reader {
  source: ts.SourceFile;
  checker: ts.TypeChecker;
  workspace: Workspace;
}

const printer = ts.createPrinter({ removeComments: true });
const NO_FILE = ts.createSourceFile("types.ts", "", ts.ScriptTarget.Latest);
const FLAGS: ts.NodeBuilderFlags =
  ts.NodeBuilderFlags.NoTruncation |
  ts.NodeBuilderFlags.UseAliasDefinedOutsideCurrentScope |
  ts.NodeBuilderFlags.IgnoreErrors;

/** A type as text. None if it holds a name that `nameOf` does not have. */
export function printType(type: ts.Type, nameOf: Namer, reader: Reader): Printed | undefined {
  const { source, checker } = reader;
  const { UseSingleQuotesForStringLiteralType, None } = ts.NodeBuilderFlags;
  const quoting = styleOf(source).quote === "'" ? UseSingleQuotesForStringLiteralType : None;
  const node = checker.typeToTypeNode(type, undefined, FLAGS | quoting);
  if (!node) return undefined;
  const found = { unspellable: false, structural: false, hasAny: false };
  const visit = (each: ts.Node): ts.Node => {
    const list = arrayIn(each);
    const generic = recordIn(each) ?? (list && writesGenericArrays(reader) ? list : undefined);
    if (generic) return ts.factory.createTypeReferenceNode(generic.name, generic.parts.map(visit) as ts.TypeNode[]);
    found.structural ||= ts.isTypeLiteralNode(each) || ts.isMappedTypeNode(each);
    found.hasAny ||= each.kind === ts.SyntaxKind.AnyKeyword;
    found.unspellable ||= isUnspellable(each);
    const symbol = isTypeName(each) ? symbolOf(each) : undefined;
    if (ts.isTypeReferenceNode(each)) return ts.visitEachChild(withoutDefaults(each, checker), visit, undefined);
    if (ts.isQualifiedName(each)) return ts.factory.createQualifiedName(visit(each.left) as ts.EntityName, each.right);
    if (!symbol) return ts.visitEachChild(each, visit, undefined);
    const name = nameOf(symbol);
    found.unspellable ||= name === undefined;
    return ts.factory.createIdentifier(name ?? "");
  };
  const text = printer.printNode(ts.EmitHint.Unspecified, visit(node), NO_FILE);
  if (found.unspellable) return undefined;
  return {
    text: text.replace(/\s*\n\s*/g, " ").replaceAll("; }", " }"),
    structural: found.structural,
    hasAny: found.hasAny,
  };
}

function isUnspellable(node: ts.Node): boolean {
  // A name that the checker has copied from an annotation comes without its symbol.
  if (ts.isTypeReferenceNode(node)) return ts.isIdentifier(node.typeName) && !isTypeName(node.typeName);
  return ts.isImportTypeNode(node) || ts.isComputedPropertyName(node);
}

interface Generic {
  name: string;
  parts: ts.TypeNode[];
}

/** `Record<string, number>` for `{ [x: string]: number }`. */
function recordIn(node: ts.Node): Generic | undefined {
  const [member, other] = ts.isTypeLiteralNode(node) ? node.members : [];
  if (!member || other || !ts.isIndexSignatureDeclaration(member) || member.modifiers) return undefined;
  const key = member.parameters[0]?.type;
  return key && { name: "Record", parts: [key, member.type] };
}

/** `Array<A | B>` for `(A | B)[]`. A plain name keeps its brackets. */
function arrayIn(node: ts.Node): Generic | undefined {
  const list = ts.isTypeOperatorNode(node) && node.operator === ts.SyntaxKind.ReadonlyKeyword ? node.type : node;
  if (!ts.isArrayTypeNode(list)) return undefined;
  const element = ts.isParenthesizedTypeNode(list.elementType) ? list.elementType.type : list.elementType;
  const isName = ts.isTypeReferenceNode(element) ? !element.typeArguments : ts.isToken(element);
  if (isName || ts.isArrayTypeNode(element)) return undefined;
  return { name: list === node ? "Array" : "ReadonlyArray", parts: [element] };
}

const GENERIC_ARRAY = /\bArray</;
const BRACKETED_ARRAY = /([)}]|[^[]\])\[\]/;

/** Linters insist on one way or the other. Where the file shows neither, the project decides. */
function writesGenericArrays({ source: { text }, workspace }: Reader): boolean {
  if (GENERIC_ARRAY.test(text)) return true;
  if (BRACKETED_ARRAY.test(text)) return false;
  return workspace.scriptsMatching(GENERIC_ARRAY).length > workspace.scriptsMatching(BRACKETED_ARRAY).length;
}

/** The checker leaves the symbol on each name that it builds. */
function symbolOf(name: ts.Node): ts.Symbol | undefined {
  return (name as { symbol?: ts.Symbol }).symbol;
}

function isTypeName(node: ts.Node): boolean {
  const flags = ts.isIdentifier(node) ? symbolOf(node)?.flags : undefined;
  const isParameter = symbolOf(node)?.declarations?.some(ts.isParameter) ?? false;
  return flags !== undefined && !(flags & ts.SymbolFlags.ClassMember) && !isParameter;
}

/** `Buffer`, where the checker says `Buffer<ArrayBufferLike>`. */
function withoutDefaults(reference: ts.TypeReferenceNode, checker: ts.TypeChecker): ts.TypeReferenceNode {
  const { typeName, typeArguments = [] } = reference;
  const declarations = symbolOf(ts.isIdentifier(typeName) ? typeName : typeName.right)?.declarations ?? [];
  const parameters = declarations.flatMap((each) => (each as ts.InterfaceDeclaration).typeParameters ?? []);
  const isDefault = (argument: ts.TypeNode, index: number): boolean => {
    const fallback = parameters[index]?.default;
    const text = printer.printNode(ts.EmitHint.Unspecified, argument, NO_FILE);
    return fallback !== undefined && checker.typeToString(checker.getTypeFromTypeNode(fallback)) === text;
  };
  const needed = typeArguments.findLastIndex((argument, index) => !isDefault(argument, index)) + 1;
  return ts.factory.createTypeReferenceNode(typeName, needed > 0 ? typeArguments.slice(0, needed) : undefined);
}
