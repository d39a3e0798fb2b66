import { ts } from "ts-morph";
import { isTestFile } from "../../../../syntax/languages.js";
import { isArguments } from "../../functions/hazards/constructs.js";
import { contains, hasModifier, nodesIn, receiverOf } from "../../functions/tree.js";
import { importersOf, literally } from "../../imports/graph.js";
import { isScript } from "../../workspace/files.js";
import { namesOf } from "../../modules/declarations.js";
import { findAll } from "../../text/nodes.js";
import { canName, keyOf } from "../names.js";
import { functionOf, isReassigned, isType, type Declared } from "../read/scope.js";
import type { Server } from "../read/server.js";
import { receiverUse, tieOf } from "./hazards.js";
import { canRunAtLoad } from "./loading.js";

/** Whether a declaration means the same in another file, as long as what it mentions is there too. */
export function isPortable(server: Server, declared: Declared): boolean {
  const { nodes, kind } = declared;
  const isBound = (node: ts.Node): boolean =>
    contains(node, server.dispatcher.start) || tieOf(server, node) !== undefined || !hasLinesToItself(node);
  if (nodes.length === 0 || nodes.some(isBound)) return false;
  if (kind === "top") return nodes.every((node) => isPortableStatement(server, node));
  const routine = functionOf(declared);
  if (!routine || isReassigned(declared) || !isUnique(server, declared)) return false;
  const receiver = ts.isArrowFunction(routine) ? receiverOf(routine) : routine;
  if (receiverUse(routine, receiver)) return false;
  if (ts.isMethodDeclaration(routine)) return isOutOfReach(server, declared, routine);
  return !nodesIn([routine]).some((node) => isArguments(node) && receiverOf(node) === receiver);
}

function hasLinesToItself(node: ts.Node): boolean {
  const { text } = node.getSourceFile();
  const startsLine = node.pos === 0 || text.slice(node.pos, node.getStart()).includes("\n");
  return startsLine && /^[ \t]*(\/[/*]|\n|$)/.test(text.slice(node.end));
}

function isPortableStatement(server: Server, node: ts.Node): boolean {
  const isValue =
    ts.isVariableStatement(node) ||
    ts.isFunctionDeclaration(node) ||
    ts.isClassDeclaration(node) ||
    ts.isEnumDeclaration(node);
  if (!isValue && !isType(node)) return false;
  const isFixed = hasModifier(node, ts.SyntaxKind.DefaultKeyword) || hasModifier(node, ts.SyntaxKind.DeclareKeyword);
  return !isFixed && namesOf(node as ts.Statement).length === 1 && canRunAtLoad(server, node);
}

/** Whether the name is free to become that of a function at the top of a file. */
function isUnique({ scope }: Server, declared: Declared): boolean {
  const { name, kind, variable } = declared;
  if (kind === "member") return canName(name) && !scope.names.has(name);
  const isNamesake = scope.uses.some((use) => use.variable.name === name && use.variable !== variable);
  return !isNamesake && scope.mentions.every((each) => each.name !== name || each.declared === declared);
}

/** A method leaves its class only if nothing but `this.name()` reaches it. */
function isOutOfReach(server: Server, { name, mentions }: Declared, method: ts.MethodDeclaration): boolean {
  const { source, checker } = server;
  const isHashed = ts.isPrivateIdentifier(method.name);
  if (!(isHashed || hasModifier(method, ts.SyntaxKind.PrivateKeyword)) || ts.getDecorators(method)) return false;
  const mayReach = (node: ts.Node): boolean => {
    if (ts.isElementAccessExpression(node)) {
      return (
        /\bthis\b[^.]*$/.test(node.expression.getText()) || node.argumentExpression.getText().slice(1, -1) === name
      );
    }
    if (!ts.isPropertyAccessExpression(node) || node.name.text !== keyOf(method)) return false;
    const isOfField = /^this\.[\w$#]+!?$/.test(node.expression.getText());
    const declaration = checker.getSymbolAtLocation(node)?.valueDeclaration;
    return mentions.every((each) => each.node !== node) && (declaration ? declaration === method : !isOfField);
  };
  return findAll(source, mayReach).length === 0 && (isHashed || !isNamedElsewhere(server, name));
}

/** Tests reach private methods through casts and spies. */
function isNamedElsewhere({ workspace, file, settings }: Server, name: string): boolean {
  const tests = workspace.paths.filter((other) => isScript(other) && isTestFile(other, settings.version));
  const member = new RegExp(`[."'\`]${literally(name)}\\b`);
  return [...importersOf(workspace, file), ...tests].some((other) => member.test(workspace.read(other) ?? ""));
}
