import { ts } from "ts-morph";
import { Obstacle } from "../../functions/obstacle.js";
import { isAsync, unitOf, unwrap } from "../../functions/tree.js";
import { DEPS_NAME, FINAL_ANSWER, freeName } from "../names.js";
import { allowsAsync } from "../read/protocol.js";
import { declarationOf, valueOf } from "../read/registry.js";
import { functionOf, type Declared, type NamedInScope } from "../read/scope.js";
import type { Lookup } from "../read/lookup.js";
import type { Server } from "../read/server.js";
import { typeOfDeclared } from "./declared-type.js";
import { isLive } from "./deps.js";
import { handlerTypeOf, type RegistryFiles } from "./files.js";
import { answerTypeOf, resultTypeOf } from "./result-type.js";
import { exportedType, spellNode, type Spelled } from "./spelling.js";

export interface Parameter {
  name: string;
  type: Spelled | undefined;
  /** The dispatcher's variable that is passed for it, under the same name. */
  declared: Declared | undefined;
}

/** What every handler of a registry takes and gives. Its types are undefined in JavaScript. */
export interface HandlerSignature {
  parameters: Parameter[];
  /** One of the parameters: the last, unless the project has it elsewhere. */
  deps: Parameter;
  /** The object that the dispatcher passes for it, and the declaration of its type, once they exist. */
  depsObject: ts.ObjectLiteralExpression | undefined;
  depsType: ts.InterfaceDeclaration | ts.TypeLiteralNode | undefined;
  result: Spelled | undefined;
  /** Whether the project's type allows nothing but a promise. */
  alwaysAsync: boolean;
  /** What a new file of types must declare. `answer` is the type inside a `FinalAnswer`. */
  aliases: { name: string; type: Spelled }[];
  answer: Spelled | undefined;
}

const ARGUMENTS = /^(tool_?)?(args|arguments|params|parameters|input|request|req|payload)$/i;

/** `bySdk` asks for the SDK's `CallToolResult` where the dispatcher names no type for its answers. */
export function signatureOf(server: Server, files: RegistryFiles, bySdk: boolean): HandlerSignature | Obstacle {
  return server.lookup ? readSignature(server, server.lookup, files) : newSignature(server, files, bySdk);
}

/** All that its types name. */
export function namesIn({ parameters, result, aliases, answer }: HandlerSignature): NamedInScope[] {
  const types = [...parameters, ...aliases].map(({ type }) => type);
  return [...types, result, answer].flatMap((type) => type?.names ?? []);
}

function newSignature(server: Server, files: RegistryFiles, bySdk: boolean): HandlerSignature | Obstacle {
  const { style, scope, protocol, dispatcher } = server;
  const aliases: HandlerSignature["aliases"] = [];
  const named = (type: Spelled | undefined, ...names: string[]): Spelled | undefined => {
    if (!type || /^[\w$.]+$/.test(type.text)) return type;
    const name = freeName(names, scope.names);
    aliases.push({ name, type });
    return exportedType(name, files.types);
  };
  const args = argumentsOf(server);
  const argsType = style.typed && args ? named(typeOfDeclared(server, args, true), "Args", "ToolArgs") : undefined;
  const result = style.typed ? named(resultTypeOf(server, bySdk), "ToolResult", "HandlerResult") : undefined;
  const finalType = (): Spelled | undefined => (protocol.ending === "return" ? result : answerTypeOf(server, bySdk));
  const answer = style.typed && protocol.finals ? finalType() : undefined;
  if (style.typed && (!result || (protocol.finals && !answer))) {
    return new Obstacle(dispatcher.unit, "the type of the dispatcher's answers has no name, and cannot be written out");
  }
  const deps = newDeps(server, files);
  const first = args && (argsType ?? !style.typed) ? [{ name: args.name, type: argsType, declared: args }] : [];
  return {
    parameters: [...first, deps],
    deps,
    depsObject: undefined,
    depsType: undefined,
    result,
    alwaysAsync: false,
    aliases,
    answer,
  };
}

function newDeps({ scope, style }: Server, files: RegistryFiles): Parameter {
  const type = style.typed ? exportedType(freeName(["Deps", "ToolDeps"], scope.names), files.types) : undefined;
  return { name: freeName(["deps", "toolDeps"], scope.names), type, declared: undefined };
}

/** The variable that holds a call's arguments: of those that the arms read, the likeliest by name and then by use. */
function argumentsOf(server: Server): Declared | undefined {
  const { scope, dispatcher } = server;
  const readers = new Map<Declared, number>();
  for (const { holder } of dispatcher.arms) {
    const mentioned = new Set(scope.mentionsIn(holder).flatMap(({ declared }) => declared ?? []));
    for (const declared of mentioned) readers.set(declared, (readers.get(declared) ?? 0) + 1);
  }
  const isCandidate = (declared: Declared): boolean => {
    if (declared.kind !== "local" || functionOf(declared) || isLive(server, declared, dispatcher.start)) return false;
    const isOwn = declared.variable && unitOf(declared.variable.declaration) === dispatcher.unit;
    return ARGUMENTS.test(declared.name) || (isOwn === true && declared.name !== dispatcher.tested.getText());
  };
  const rank = (declared: Declared): number => (readers.get(declared) ?? 0) * (ARGUMENTS.test(declared.name) ? 4 : 1);
  return [...readers.keys()].filter(isCandidate).sort((a, b) => rank(b) - rank(a))[0];
}

function readSignature(server: Server, { call }: Lookup, files: RegistryFiles): HandlerSignature | Obstacle {
  const { style } = server;
  const declaration = handlerTypeOf(server);
  if (files.types === server.file) return new Obstacle(call, "the type of a handler is in the dispatcher's own file");
  if (call.arguments.some(ts.isSpreadElement) || (style.typed && !declaration)) {
    return new Obstacle(call, "the project declares no function type for its handlers");
  }
  const returned = resultIn(server, declaration?.type);
  if (returned.alwaysAsync && !allowsAsync(server.protocol, server.dispatcher)) {
    return new Obstacle(call, "a handler has to be async, and the dispatcher does not await it");
  }
  return { ...parametersIn(server, call, declaration, files), ...returned, aliases: [], answer: undefined };
}

/** Those of the call that the dispatcher makes, and `deps` after them if it passes none yet. */
function parametersIn(
  server: Server,
  call: ts.CallExpression,
  declaration: ts.FunctionTypeNode | undefined,
  files: RegistryFiles,
): Pick<HandlerSignature, "parameters" | "deps" | "depsObject" | "depsType"> {
  const parameters = call.arguments.map((argument, index) =>
    parameterFor(server, argument, declaration?.parameters[index]),
  );
  const objects = call.arguments.map((argument) => depsObjectOf(server, argument));
  const index = objects.findLastIndex(Boolean);
  const existing = parameters[index];
  const fresh = newDeps(server, files);
  if (!existing) return { parameters: [...parameters, fresh], deps: fresh, depsObject: undefined, depsType: undefined };
  const deps = {
    ...existing,
    name: existing.declared?.name ?? uniqueName(server, call.arguments[index]) ?? fresh.name,
  };
  const depsType = membersOf(server, declaration?.parameters[index]?.type);
  return { parameters: parameters.with(index, deps), deps, depsObject: objects[index], depsType };
}

/** The name of a variable, if nothing else in the file has it. */
function uniqueName({ scope }: Server, node: ts.Node | undefined): string | undefined {
  const { variable } = scope.uses.find((use) => use.node === node) ?? {};
  const isShared = scope.uses.some((use) => use.variable.name === variable?.name && use.variable !== variable);
  return isShared ? undefined : variable?.name;
}

/** The declaration that lists the members of a type. */
function membersOf({ checker }: Server, written: ts.TypeNode | undefined): HandlerSignature["depsType"] {
  const named = written && ts.isTypeReferenceNode(written) ? declarationOf(written.typeName, checker) : written;
  const type = named && ts.isTypeAliasDeclaration(named) ? named.type : named;
  return type && (ts.isInterfaceDeclaration(type) || ts.isTypeLiteralNode(type)) ? type : undefined;
}

function parameterFor(
  server: Server,
  argument: ts.Expression,
  written: ts.ParameterDeclaration | undefined,
): Parameter {
  const variable = ts.isIdentifier(argument) ? server.scope.mentionsIn(argument)[0]?.declared : undefined;
  const declared = variable && !isLive(server, variable, argument) ? variable : undefined;
  const type = written?.type && spellNode(server, written.type);
  return {
    name: declared?.name ?? freeName([written?.name.getText() ?? "", "unused"], server.scope.names),
    type: type && written.questionToken ? { ...type, text: `${type.text} | undefined` } : type,
    declared,
  };
}

function depsObjectOf({ checker, source }: Server, argument: ts.Expression): ts.ObjectLiteralExpression | undefined {
  const isNamedSo = ts.isIdentifier(argument) && DEPS_NAME.test(argument.text);
  const value = isNamedSo ? valueOf(argument, checker) : unwrap(argument);
  return ts.isObjectLiteralExpression(value) && value.getSourceFile() === source ? value : undefined;
}

/** The `Result` of `Result | Promise<Result>`. */
function resultIn(server: Server, returned: ts.TypeNode | undefined): Pick<HandlerSignature, "result" | "alwaysAsync"> {
  const partsOf = (type: ts.TypeNode): readonly ts.TypeNode[] => (ts.isUnionTypeNode(type) ? type.types : [type]);
  const promised = (type: ts.TypeNode): ts.TypeNode | undefined =>
    ts.isTypeReferenceNode(type) && type.typeName.getText() === "Promise" ? type.typeArguments?.[0] : undefined;
  if (!returned || !isAsync(server.dispatcher.unit))
    return { result: returned && spellNode(server, returned), alwaysAsync: false };
  const members = partsOf(returned);
  const inside = members.map(promised).find(Boolean) ?? returned;
  const [only, other] = partsOf(inside).filter((type) => type.getText() !== FINAL_ANSWER);
  return { result: spellNode(server, only && !other ? only : inside), alwaysAsync: members.every(promised) };
}
