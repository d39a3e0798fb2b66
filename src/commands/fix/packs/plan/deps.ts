import { ts } from "ts-morph";
import { Obstacle } from "../../functions/obstacle.js";
import { ancestorsOf, contains, hasModifier, isLoop, nodesIn, unitOf, unwrap } from "../../functions/tree.js";
import { writesAnyField } from "../../modules/methods/state.js";
import { isWritten } from "../../modules/references.js";
import { findAll } from "../../text/nodes.js";
import { canName, keyOf } from "../names.js";
import { callOf, isReassigned, ownerOf, type Declared, type Mention } from "../read/scope.js";
import type { Server } from "../read/server.js";
import { shapeOfDeclared, typeOfDeclared } from "./declared-type.js";
import type { HandlerSignature } from "./signature.js";
import type { Spelled } from "./spelling.js";

/** One member of the `deps` object: something that stays with the dispatcher, and that moved code uses. */
export interface Dep {
  declared: Declared;
  /**
   * `value`: it cannot change while a handler runs. `accessor`: it is read and written when it is used. `call`: a method,
   * or a function that may be replaced, which must not get `deps` for its `this`.
   */
  form: "value" | "accessor" | "call";
  /** Whether the object has it already. */
  exists: boolean;
  /** Undefined in JavaScript, and where it exists. */
  type: Spelled | undefined;
  /** What stands in for a type whose class stays with the dispatcher. */
  shape?: Spelled | undefined;
}

export function depOf(server: Server, declared: Declared, signature: HandlerSignature): Dep | Obstacle {
  const { name } = declared;
  const literal = signature.depsObject;
  const at = literal ?? placeOfCall(server);
  const blame = (what: string): Obstacle => new Obstacle(declared.nodes[0] ?? at, `\`${name}\` ${what}`);
  if (!isVisible(server, declared, at)) return blame("is not in scope where the handler is called");
  if (declared === signature.deps.declared) return blame("is the `deps` object itself");
  const form = formOf(server, declared, at);
  const written = literal?.properties.find((each) => keyOf(each) === name);
  if (written) {
    const existing = writtenForm(written, declared);
    if (!existing || (existing === "value" && form !== "value")) return blame("is in `deps` with another meaning");
    return { declared, form: existing, exists: true, type: undefined };
  }
  const type = server.style.typed ? typeOfDeclared(server, declared, form === "value") : undefined;
  if (server.style.typed && !type) return blame("has a type that cannot be written in another file");
  return { declared, form, exists: false, type, shape: type && shapeOfDeclared(server, declared) };
}

/** Where the handler is called, or will be. Inside a switch, the names that its cases declare are in scope. */
function placeOfCall({ lookup, dispatcher }: Server): ts.Node {
  return lookup?.call ?? dispatcher.arms[0]?.head ?? dispatcher.start;
}

/** Why a mention would not mean the same through `deps`. */
export function misuseOf(mention: Mention, { form }: Dep): Obstacle | undefined {
  const { node, name } = mention;
  const call = callOf(mention);
  if (form === "accessor" && (call ?? ts.isTaggedTemplateExpression(node.parent))) {
    return new Obstacle(node, `\`${name}\` would be called with \`deps\` as its \`this\``);
  }
  if (form !== "call") return undefined;
  if (!call || call.questionDotToken) {
    const why = mention.declared?.kind === "member" ? "needs its `this`" : "may be replaced";
    const use = call ? "tested" : "used as a value";
    return new Obstacle(node, `\`${name}\` is ${use}, but it ${why}, so \`deps\` can only forward calls to it`);
  }
  const pause =
    mention.declared &&
    isReassigned(mention.declared) &&
    nodesIn(call.arguments, (each) => !ts.isFunctionLike(each)).find(ts.isAwaitExpression);
  return pause ? new Obstacle(pause, `\`${name}\` may be replaced while its arguments are awaited`) : undefined;
}

/** Whether a variable may change, or not exist yet, once control has passed `at`. */
export function isLive(server: Server, declared: Declared, at: ts.Node): boolean {
  const { variable, nodes, mentions } = declared;
  if (declared.kind === "member") return isLiveMember(server, declared);
  if (variable?.kind !== "function" && nodes.some((node) => node.end > at.pos)) return true;
  if (!isReassigned(declared)) return false;
  const unit = unitOf(at);
  if (!variable || variable.kind === "var" || unitOf(variable.declaration) !== unit) return true;
  // An arm stands above a lookup in `default`, and yet runs in the handler.
  const isInArm = (node: ts.Node): boolean => server.dispatcher.arms.some(({ holder }) => contains(holder, node));
  const isEarlier = ({ node }: Mention): boolean => node.end <= at.pos && unitOf(node) === unit && !isInArm(node);
  return ancestorsOf(at, variable.scope).some(isLoop) || !mentions.filter(({ as }) => as === "write").every(isEarlier);
}

export function isMethod({ checker }: Server, { kind, mentions }: Declared): boolean {
  const symbol = kind === "member" && mentions[0] ? checker.getSymbolAtLocation(mentions[0].node) : undefined;
  return symbol !== undefined && (symbol.flags & ts.SymbolFlags.Method) !== 0;
}

function formOf(server: Server, declared: Declared, at: ts.Node): Dep["form"] {
  const isCalled = declared.mentions.some(callOf);
  const needsThis = declared.kind === "member" && !declared.nodes.some(isArrowField);
  if (needsThis && (isCalled || isMethod(server, declared))) return "call";
  if (!isLive(server, declared, at)) return "value";
  return isCalled ? "call" : "accessor";
}

function isArrowField(node: ts.Node): boolean {
  return ts.isPropertyDeclaration(node) && node.initializer !== undefined && ts.isArrowFunction(node.initializer);
}

function isLiveMember({ source }: Server, { name, nodes, mentions }: Declared): boolean {
  const owner = mentions[0] && ownerOf(mentions[0].node);
  if (!owner || !ts.isClassLike(owner) || nodes.some(ts.isAccessor)) return true;
  const writes = findAll(source, ts.isPropertyAccessExpression).filter(
    (node) => node.name.text.replace("#", "") === name && isWritten(node),
  );
  const isLater = (node: ts.Node): boolean => unitOf(node)?.kind !== ts.SyntaxKind.Constructor;
  if ([...writes, ...findAll(owner, writesAnyField)].some(isLater)) return true;
  const isSealed = (node: ts.Node): boolean =>
    node.getText().startsWith("#") ||
    hasModifier(node, ts.SyntaxKind.PrivateKeyword) ||
    hasModifier(node, ts.SyntaxKind.ReadonlyKeyword);
  // Only code that can reach the instance could set any other field.
  const isContained = !/\bexports?\b/.test(source.text) && nodes.length + writes.length > 0;
  return !nodes.some(isSealed) && !isContained;
}

function isVisible({ checker, scope, dispatcher }: Server, declared: Declared, at: ts.Node): boolean {
  const { name, variable, kind } = declared;
  if (kind !== "member") return checker.resolveName(name, at, ts.SymbolFlags.Value, true) === variable?.symbol;
  const isNamesake = (other: Mention): boolean =>
    other.name === name && other.declared !== undefined && other.declared !== declared;
  const isUsedByArms = dispatcher.arms.some(({ holder }) => scope.mentionsIn(holder).some(isNamesake));
  return ownerOf(at) === ownerOf(dispatcher.start) && !isUsedByArms && (canName(name) || /^\w+$/.test(name));
}

/** Undefined where the member of that name stands for something else. */
function writtenForm(member: ts.ObjectLiteralElementLike, { name, kind }: Declared): Dep["form"] | undefined {
  const isIt = (node: ts.Node | undefined): boolean =>
    kind === "member" ? node?.getText().replace(/^[\w$]+\.#?/, ".") === `.${name}` : node?.getText() === name;
  if (ts.isShorthandPropertyAssignment(member)) return isIt(member.name) ? "value" : undefined;
  if (ts.isGetAccessor(member)) {
    const [statement] = member.body?.statements ?? [];
    return statement && ts.isReturnStatement(statement) && isIt(statement.expression) ? "accessor" : undefined;
  }
  if (!ts.isPropertyAssignment(member)) return undefined;
  const value = unwrap(member.initializer);
  if (isIt(value)) return "value";
  const isForwarded = [`this.${name}.bind(this)`, `(...args) => ${kind === "member" ? "this." : ""}${name}(...args)`];
  return isForwarded.includes(value.getText().replace("#", "").replace(/\s+/g, " ")) ? "call" : undefined;
}
