import { ts } from "ts-morph";
import type { Import } from "../../imports/bindings.js";
import type { CutSubject } from "../subject.js";
import { contains, isJavaScript, isTopLevel, isUnit, nodesIn } from "../tree.js";
import { referenceTo } from "./locate.js";
import { printType } from "./print.js";

/** A type as it can be written at one place. */
export interface Spelling {
  text: string;
  imports: Import[];
  /** Those that it names and that do not exist at that place. */
  typeParameters: ts.TypeParameterDeclaration[];
  /** Whether it spells out members, for which the project may have a name. */
  structural: boolean;
  /** Only ever copied from the annotation of the variable itself. */
  hasAny?: boolean;
}

export const plainly = (text: string): Spelling => ({ text, imports: [], typeParameters: [], structural: false });

/** The checker's own words for a type. None if they hold `any`, or a name that `at` cannot reach. */
export function spellType(subject: CutSubject, type: ts.Type, at: ts.Node): Spelling | undefined {
  const { imports, typeParameters } = plainly("");
  const nameOf = (symbol: ts.Symbol): string | undefined => {
    const parameter = symbol.declarations?.find(ts.isTypeParameterDeclaration);
    if (parameter && subject.source === parameter.getSourceFile() && isOfFunctionOrClass(parameter)) {
      if (!contains(parameter.parent, at)) typeParameters.push(parameter);
      return symbol.name;
    }
    if (symbol.flags & ts.SymbolFlags.TypeParameter) return symbol.name;
    const reference = referenceTo(subject.workspace, subject, symbol, at);
    if (!reference?.needs) return reference?.text;
    const { specifier, imported } = reference.needs;
    if (isJavaScript(at)) return `import(${subject.style.quote}${specifier}${subject.style.quote}).${imported}`;
    imports.push(reference.needs);
    return reference.text;
  };
  const printed = printType(type, nameOf, subject);
  return printed && !printed.hasAny
    ? { text: printed.text, structural: printed.structural, imports, typeParameters }
    : undefined;
}

function isOfFunctionOrClass({ parent }: ts.TypeParameterDeclaration): boolean {
  return isUnit(parent) || ts.isClassLike(parent) || ts.isJSDocTemplateTag(parent);
}

/** The project's own words for a type, if they mean the same at `at`. */
export function spellAnnotation(subject: CutSubject, annotation: ts.TypeNode, at: ts.Node): Spelling | undefined {
  if (annotation.getSourceFile() !== subject.source || ts.isTypePredicateNode(annotation)) return undefined;
  const nodes = nodesIn([annotation]);
  const isLocal = (node: ts.Node): boolean => ts.isTypeQueryNode(node) && !isInReach(subject, node.exprName, at);
  const isOpen = (node: ts.Node): boolean => node.kind === ts.SyntaxKind.AnyKeyword || ts.isJSDocAllType(node);
  const needed = localTypesIn(subject, [annotation], at);
  if (nodes.some(isLocal) || !needed.every(ts.isTypeParameterDeclaration)) return undefined;
  const text = annotation.getText();
  if (/\/[/*]|\n\s*\*/.test(text)) return undefined;
  const flat = text
    .replace(/(?<=[^\s;,{(<|&[])\n(?=\s*[\w"']+\??:)/g, ";\n")
    .replace(/[;,]?\s*\n\s*(?=[}])/g, " ")
    .replace(/,?\s*\n\s*(?=[)>\]])|(?<=[(<[])\s*\n\s*/g, "")
    .replace(/\s*\n\s*/g, " ")
    .replace(/^\| /, "");
  return {
    text: flat,
    imports: [],
    typeParameters: needed,
    structural: nodes.some(ts.isTypeLiteralNode),
    hasAny: nodes.some(isOpen),
  };
}

/** Whether a name means the same at `at` as where it stands. */
export function isInReach(subject: CutSubject, name: ts.EntityName, at: ts.Node): boolean {
  if (ts.isQualifiedName(name)) return isInReach(subject, name.left, at);
  const resolve = (from: ts.Node): unknown => subject.checker.resolveName(name.text, from, ts.SymbolFlags.Value, false);
  return name.text !== "this" && resolve(name) === resolve(at);
}

/** The declarations of the types that some code names, and that exist neither in that code nor at `at`. */
export function localTypesIn(
  { checker, source }: CutSubject,
  roots: readonly ts.Node[],
  at: ts.Node,
): ts.Declaration[] {
  const names = nodesIn(roots).flatMap((node) => (ts.isTypeReferenceNode(node) ? [node.typeName] : []));
  return names
    .flatMap((name) => checker.getSymbolAtLocation(name)?.declarations?.[0] ?? [])
    .filter((declaration) => declaration.getSourceFile() === source && isLocalType(declaration))
    .filter((declaration) => !contains(declaration.parent, at) && !roots.some((root) => contains(root, declaration)));
}

function isLocalType(declaration: ts.Declaration): boolean {
  return ts.isTypeParameterDeclaration(declaration) || (ts.isStatement(declaration) && !isTopLevel(declaration.parent));
}
