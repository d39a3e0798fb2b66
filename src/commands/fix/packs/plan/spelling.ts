import { ts } from "ts-morph";
import { referenceTo } from "../../functions/types/locate.js";
import { printType } from "../../functions/types/print.js";
import { importsOf } from "../../imports/bindings.js";
import { rebased, rebaseEdits } from "../../imports/specifiers.js";
import { findAll } from "../../text/nodes.js";
import { declarationOf } from "../read/registry.js";
import type { NamedInScope } from "../read/scope.js";
import type { Server } from "../read/server.js";

/** A type as text, with the names that a file needs in order to hold it. */
export interface Spelled {
  text: string;
  names: NamedInScope[];
}

export const plainType = (text: string): Spelled => ({ text, names: [] });

/** A name that a file of the project exports, or is about to. */
export function exportedType(name: string, file: string): Spelled {
  return { text: name, names: [{ name, as: "type", file }] };
}

/** Joins text and types, as in spell`Promise<${type}>`. */
export function spell(texts: TemplateStringsArray, ...parts: (Spelled | string)[]): Spelled {
  const spelled = parts.map((part) => (typeof part === "string" ? plainType(part) : part));
  return {
    text: String.raw({ raw: texts }, ...spelled.map(({ text }) => text)),
    names: spelled.flatMap(({ names }) => names),
  };
}

/** A parameter or a member. In JavaScript it has no type. */
export const typed = (name: string, type: Spelled | undefined): Spelled =>
  type ? spell`${name}: ${type}` : plainType(name);

export const arrayOf = (type: Spelled): Spelled =>
  /^[\w$.]+$/.test(type.text) ? spell`${type}[]` : spell`(${type})[]`;

export function joined(parts: readonly Spelled[], separator: string): Spelled {
  return { text: parts.map(({ text }) => text).join(separator), names: parts.flatMap(({ names }) => names) };
}

/** A type as the project wrote it, in the dispatcher's file or in another. */
export function spellNode(server: Server, node: ts.Node): Spelled | undefined {
  const { workspace, file, source, scope } = server;
  if (rebaseEdits(node, file, `elsewhere/${file}`).length > 0) return undefined;
  const text = node.getText().replace(/\n[ \t]*/g, "\n");
  const flat = text.includes("//")
    ? text
    : text.replace(/[;,]?\n}/g, " }").replace(/(?<=[{;,(<]|\*\/)\n|\n(?=[|&)>])/g, " ");
  if (node.getSourceFile() === source) return { text: flat, names: scope.mentionsIn(node) };
  const home = workspace.fileOf(node);
  const references = [node, ...findAll(node, ts.isTypeReferenceNode)].filter(ts.isTypeReferenceNode);
  const names = references.map(({ typeName }): NamedInScope => {
    const root = typeName.getFirstToken() ?? typeName;
    const name = root.getText();
    const own = importsOf(node.getSourceFile()).find(({ local }) => local === name);
    const declared = own && workspace.resolve(own.specifier, home) === file ? scope.top(name) : undefined;
    if (declared) return { name, as: "type", declared };
    if (own) return { name, as: "type", imported: { ...own, specifier: rebased(own.specifier, home, file) } };
    const isOwn = declarationOf(root, server.checker)?.getSourceFile() === node.getSourceFile();
    return { name, as: "type", file: isOwn ? home : undefined };
  });
  return { text: flat, names };
}

/** A type that the project left to inference. */
export function spellType(server: Server, type: ts.Type): Spelled | undefined {
  if (type.flags & ts.TypeFlags.Any) return spellAny(server, type);
  const names: NamedInScope[] = [];
  const nameOf = (symbol: ts.Symbol): string | undefined => {
    const found = namedFor(server, symbol);
    if (found) names.push(found.named);
    return found?.text;
  };
  const printed = printType(type, nameOf, server);
  return printed && { text: printed.text, names };
}

/** A type of a package that is not installed is `any` to the checker, which still knows the name that was written. */
function spellAny({ source }: Server, { aliasSymbol, aliasTypeArguments }: ts.Type): Spelled {
  const imported = importsOf(source).find(({ local }) => local === aliasSymbol?.name);
  if (!imported || aliasTypeArguments) return plainType("any");
  return { text: imported.local, names: [{ name: imported.local, as: "type", imported }] };
}

/** The type of a function, from its own annotations as far as it has them. */
export function spellFunction(server: Server, declaration: ts.FunctionLikeDeclaration): Spelled | undefined {
  const { checker } = server;
  const returned = checker.getSignatureFromDeclaration(declaration)?.getReturnType();
  const result = declaration.type ? spellNode(server, declaration.type) : returned && spellType(server, returned);
  const generics = declaration.typeParameters?.map((each) => spellNode(server, each)) ?? [];
  const parameters = declaration.parameters.map((each, index) => spellParameter(server, each, index));
  if (!result || !generics.every(isSpelled) || !parameters.every(isSpelled)) return undefined;
  return spell`${generics.length > 0 ? spell`<${joined(generics, ", ")}>` : ""}(${joined(parameters, ", ")}) => ${result}`;
}

const isSpelled = (type: Spelled | undefined): type is Spelled => type !== undefined;

function spellParameter(server: Server, parameter: ts.ParameterDeclaration, index: number): Spelled | undefined {
  const { checker } = server;
  const type = parameter.type
    ? spellNode(server, parameter.type)
    : spellType(server, checker.getTypeAtLocation(parameter));
  const name = ts.isIdentifier(parameter.name) ? parameter.name.text : "_".repeat(index) + "options";
  const isOptional = checker.isOptionalParameter(parameter);
  const widened = parameter.initializer && !isOptional ? " | undefined" : "";
  return type && spell`${parameter.dotDotDotToken ? "..." : ""}${name}${isOptional ? "?" : ""}: ${type}${widened}`;
}

function namedFor(server: Server, symbol: ts.Symbol): { text: string; named: NamedInScope } | undefined {
  const { workspace, source, scope } = server;
  // The checker keeps the name of a type that it could not resolve, and knows no declaration of it.
  const isAsWritten = (symbol.flags & ts.SymbolFlags.TypeParameter) !== 0 || !symbol.declarations?.length;
  const reference = isAsWritten ? { text: symbol.name } : referenceTo(workspace, server, symbol, source);
  const isGlobal = server.checker.resolveName(symbol.name, undefined, ts.SymbolFlags.Type, false) === symbol;
  // The dispatcher's file hides it, and so may the file of the types.
  if (!reference)
    return isGlobal ? { text: `globalThis.${symbol.name}`, named: { name: "globalThis", as: "type" } } : undefined;
  const name = reference.text.replace(/\..*/, "");
  const imported = reference.needs ?? importsOf(source).find(({ local }) => local === name);
  return { text: reference.text, named: { name, as: "type", declared: scope.top(name), imported } };
}
