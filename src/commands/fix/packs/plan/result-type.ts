import { ts } from "ts-morph";
import type { Variable } from "../../functions/flow/variables.js";
import { isAsync } from "../../functions/tree.js";
import { importsOf } from "../../imports/bindings.js";
import { exitsOf } from "../read/exits.js";
import type { Server } from "../read/server.js";
import { joined, plainType, spellNode, spellType, type Spelled } from "./spelling.js";

const SDK_RESULT = "CallToolResult";

/** What a handler gives the dispatcher. */
export function resultTypeOf(server: Server, bySdk: boolean): Spelled | undefined {
  const { ending, result } = server.protocol;
  if (ending === "return") return answerTypeOf(server, bySdk);
  return result ? variableTypeOf(server, result) : plainType("void");
}

/** What the dispatcher returns, once awaited if it is async. */
export function answerTypeOf(server: Server, bySdk: boolean): Spelled | undefined {
  const { unit } = server.dispatcher;
  if (unit.type) {
    const promised = isAsync(unit) && ts.isTypeReferenceNode(unit.type) ? unit.type.typeArguments?.[0] : undefined;
    return spellNode(server, promised ?? unit.type);
  }
  return (bySdk ? sdkResultOf(server) : undefined) ?? inferredAnswerOf(server);
}

function inferredAnswerOf(server: Server): Spelled | undefined {
  const { checker, dispatcher } = server;
  const returned = checker.getSignatureFromDeclaration(dispatcher.unit)?.getReturnType();
  const type = returned && isAsync(dispatcher.unit) ? checker.getAwaitedType(returned) : returned;
  if (!type || !(type.flags & ts.TypeFlags.Any)) return type && spellWidest(server, type);
  // A union loses the name of a type that is not installed, which the answers still have.
  const [agreed, other] = new Set(answersOf(server).map((answer) => checker.getTypeAtLocation(answer)));
  return spellType(server, agreed && !other && agreed.flags & ts.TypeFlags.Any ? agreed : type);
}

/** The SDK's type for an answer, if the SDK is installed and the arms look as if they gave one. */
export function sdkResultOf(server: Server): Spelled | undefined {
  const { source, checker, dispatcher } = server;
  const from = importsOf(source).find(({ specifier }) =>
    /^@modelcontextprotocol\/(sdk\/types|server$)/.test(specifier),
  );
  const module =
    from && ts.isImportDeclaration(from.statement) && checker.getSymbolAtLocation(from.statement.moduleSpecifier);
  const symbol = module ? checker.tryGetMemberInModuleExports(SDK_RESULT, module) : undefined;
  if (!from || !symbol || dispatcher.unit.type) return undefined;
  const answers = answersOf(server);
  const typeOf = (answer: ts.Node): ts.Type =>
    checker.getAwaitedType(checker.getTypeAtLocation(answer)) ?? checker.getAnyType();
  // An object that is written in place takes its literal types from the annotation that it is about to get.
  const mayFit = (answer: ts.Node): boolean =>
    ts.isObjectLiteralExpression(answer) ||
    checker.isTypeAssignableTo(typeOf(answer), checker.getDeclaredTypeOfSymbol(symbol));
  if (!answers.some((answer) => typeOf(answer).getProperty("content")) || !answers.every(mayFit)) return undefined;
  const imported = { local: SDK_RESULT, imported: SDK_RESULT, specifier: from.specifier, typeOnly: true };
  return { text: SDK_RESULT, names: [{ name: SDK_RESULT, as: "type", imported }] };
}

function answersOf({ dispatcher }: Server): ts.Expression[] {
  return dispatcher.arms.flatMap((arm) => exitsOf(arm).returns.flatMap(({ expression }) => expression ?? []));
}

/** `let result;` has whatever type the code after the arms reads it with. */
function variableTypeOf(server: Server, { declaration, uses }: Variable): Spelled | undefined {
  const { checker, dispatcher } = server;
  const { type, initializer } = declaration as ts.VariableDeclaration;
  if (type) return spellNode(server, type);
  const end = dispatcher.arms.at(-1)?.holder.end ?? 0;
  const later = uses.filter(({ node, reads }) => reads && node.pos >= end).map(({ node }) => node);
  const takesAnything = (node: ts.Expression): boolean =>
    ((checker.getContextualType(node)?.flags ?? 0) & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) !== 0;
  const own = checker.getTypeAtLocation(declaration);
  if (initializer && !(own.flags & ts.TypeFlags.Any) && initializer.getText() !== "[]") return spellType(server, own);
  const read = later[0] && checker.getTypeAtLocation(later[0]);
  const spelled = read && spellWidest(server, read);
  const isShort = spelled && /^[\w$.]+$/.test(spelled.text);
  return isShort || !later.every(takesAnything) ? spelled : plainType("unknown");
}

/** Leaves out the members of a union that another member covers. */
function spellWidest(server: Server, type: ts.Type): Spelled | undefined {
  const { checker } = server;
  if (!type.isUnion() || type.aliasSymbol || !type.types.every(({ flags }) => flags & ts.TypeFlags.Object))
    return spellType(server, type);
  let widest: ts.Type[] = [];
  for (const member of type.types) {
    if (widest.some((other) => checker.isTypeAssignableTo(member, other))) continue;
    widest = [...widest.filter((other) => !checker.isTypeAssignableTo(other, member)), member];
  }
  const members = widest.map((member) => spellType(server, member));
  return members.every((member) => member !== undefined) ? joined(members, " | ") : undefined;
}
