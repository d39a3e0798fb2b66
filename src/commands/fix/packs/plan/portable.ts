import { ts } from "ts-morph";
import { CONSTRUCTS, constructIn, isArguments } from "../../functions/hazards/constructs.js";
import { Obstacle } from "../../functions/obstacle.js";
import { contains, hasModifier, nodesIn, receiverOf, type Unit } from "../../functions/tree.js";
import { importersOf, literally } from "../../imports/graph.js";
import { namesOf } from "../../modules/declarations.js";
import { tieToModule } from "../../modules/hazards.js";
import { canName } from "../names.js";
import type { Arm } from "../read/dispatcher.js";
import { flowObstacle } from "../read/exits.js";
import { functionOf, isReassigned, ownerOf, type Declared } from "../read/scope.js";
import type { Server } from "../read/server.js";
import { canRunAtLoad } from "./loading.js";

const { arguments: ownArguments, newTarget, yield: yields, hook } = CONSTRUCTS;

/** Why an arm cannot stand in a function of another file, whatever it is given. */
export function armObstacle(server: Server, arm: Arm): Obstacle | string | undefined {
  const { dispatcher } = server;
  return (
    flowObstacle(arm, dispatcher) ??
    constructIn(arm.holder, [ownArguments, newTarget, yields, hook]) ??
    sharedVariable(server, arm) ??
    changedName(server) ??
    receiverUse(arm.holder, receiverOf(arm.holder)) ??
    tieOf(server, arm.holder)
  );
}

/** Whether a declaration means the same in another file, as long as what it mentions is there too. */
export function isPortable(server: Server, declared: Declared): boolean {
  const { nodes, kind } = declared;
  const isBound = (node: ts.Node): boolean =>
    contains(node, server.dispatcher.start) || tieOf(server, node) !== undefined || !hasLinesToItself(node);
  if (nodes.length === 0 || nodes.some(isBound)) return false;
  if (kind === "top") return nodes.every((node) => isPortableStatement(server, node));
  const routine = functionOf(declared);
  if (!routine || isReassigned(declared) || !isUnique(server, declared)) return false;
  if (kind === "member") return isPortableMethod(server, declared, routine);
  const receiver = ts.isArrowFunction(routine) ? receiverOf(routine) : routine;
  const borrows = (node: ts.Node): boolean => isArguments(node) && receiverOf(node) === receiver;
  return !receiverUse(routine, receiver) && !nodesIn([routine]).some(borrows);
}

/** What ties code to the file that it stands in. */
function tieOf({ scope }: Server, node: ts.Node): string | undefined {
  const mentions = scope.mentionsIn(node);
  const tie = tieToModule(
    node,
    mentions.filter(({ declared }) => !declared),
    false,
  );
  const replaced = mentions.find(
    ({ name, imported }) =>
      imported && scope.mentions.some((each) => each.name === name && each.imported && each.as === "write"),
  );
  if (replaced) return String(new Obstacle(replaced.node, `the import \`${replaced.name}\` is reassigned`));
  return tie && `${tie} would mean something else in another file`;
}

function hasLinesToItself(node: ts.Node): boolean {
  const { text } = node.getSourceFile();
  const before = node.pos === 0 || text.slice(node.pos, node.getStart()).includes("\n");
  return before && /^[ \t]*(\/[/*]|\n|$)/.test(text.slice(node.end, node.end + 200));
}

function isPortableStatement(server: Server, node: ts.Node): boolean {
  const { DefaultKeyword, DeclareKeyword } = ts.SyntaxKind;
  const isDeclaration = ts.isVariableStatement(node) || ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node);
  const isType = ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node);
  if (!(isDeclaration || isType) || hasModifier(node, DefaultKeyword) || hasModifier(node, DeclareKeyword))
    return false;
  return namesOf(node).length === 1 && canRunAtLoad(node, server);
}

/** Whether the name is free to become that of a function at the top of a file. */
function isUnique({ scope }: Server, declared: Declared): boolean {
  const { name, kind, variable } = declared;
  if (kind === "member") return canName(name) && !scope.names.has(name);
  const isNamesake = scope.uses.some((use) => use.variable.name === name && use.variable !== variable);
  return !isNamesake && scope.mentions.every((each) => each.name !== name || each.declared === declared);
}

/** A method leaves its class only if nothing but `this.name()` can reach it. Tests reach private ones through casts. */
function isPortableMethod(server: Server, { name, mentions }: Declared, method: ts.FunctionLikeDeclaration): boolean {
  const { workspace, file, source } = server;
  const isPrivate = hasModifier(method, ts.SyntaxKind.PrivateKeyword) || method.name?.getText().startsWith("#");
  if (!isPrivate || ts.getDecorators(method as ts.MethodDeclaration) || receiverUse(method, method)) return false;
  const accesses = source.text.match(new RegExp(`(\\.#?|\\[["'\`])${literally(name)}(?![\\w$])|\\bthis\\[`, "g")) ?? [];
  const own = source.text.match(new RegExp(`this\\s*\\.#?${literally(name)}(?![\\w$])`, "g")) ?? [];
  const others =
    accesses.length - own.length - server.scope.mentions.filter(({ node }) => isOfAField(node, name)).length;
  const word = new RegExp(`[."'\`]${literally(name)}\\b`);
  const isReached = importersOf(workspace, file).some((other) => word.test(workspace.read(other) ?? ""));
  return own.length === mentions.length && others <= 0 && !isReached;
}

/** As `client` in `this.client.search()`, beside a method `search`. */
function isOfAField(node: ts.Node, name: string): boolean {
  const { parent } = node;
  return ts.isPropertyAccessExpression(node) && ts.isPropertyAccessExpression(parent) && parent.name.text === name;
}

/** A use of `this` or `super` that is more than `this.name`. */
function receiverUse(root: ts.Node, receiver: Unit | undefined): Obstacle | undefined {
  const isBare = (node: ts.Node): boolean =>
    node.kind === ts.SyntaxKind.SuperKeyword ||
    (node.kind === ts.SyntaxKind.ThisKeyword &&
      !(ts.isPropertyAccessExpression(node.parent) && ownerOf(node) && !ts.isDeleteExpression(node.parent.parent)));
  const node = nodesIn([root]).find((each) => isBare(each) && receiverOf(each) === receiver);
  if (node) return new Obstacle(node, `\`${node.getText()}\` is used as a whole`);
  const foreign = nodesIn([root]).find((each) => ts.isPrivateIdentifier(each) && !isOwnMember(each, root));
  return foreign && new Obstacle(foreign, `\`${foreign.getText()}\` cannot be reached outside its class`);
}

function isOwnMember({ parent }: ts.Node, root: ts.Node): boolean {
  const owner = ts.findAncestor(parent, ts.isClassLike);
  if (parent === root || (owner && contains(root, owner))) return true;
  return ts.isPropertyAccessExpression(parent) && parent.expression.kind === ts.SyntaxKind.ThisKeyword;
}

/** A clause without braces shares its declarations with the others, and a `var` belongs to the whole function. */
function sharedVariable({ scope, dispatcher }: Server, { holder }: Arm): Obstacle | undefined {
  const { arms, start } = dispatcher;
  const shared = scope.uses.find(({ node, variable }) => {
    if (!contains(holder, node) || variable.uses.every((use) => contains(holder, use.node))) return false;
    const declares = (arm: Arm): boolean => variable.uses.some((use) => use.declares && contains(arm.holder, use.node));
    const owners = arms.filter(declares);
    const isOwnInEach = variable.uses.every((use) => owners.some((arm) => contains(arm.holder, use.node)));
    return variable.scope.parent === start || (owners.length > 0 && !isOwnInEach);
  });
  return shared && new Obstacle(shared.node, `\`${shared.variable.name}\` is declared in one case and used outside it`);
}

/** Later tests would see the new name, which the registry is not asked for. */
function changedName({ scope, dispatcher: { arms, tested } }: Server): Obstacle | undefined {
  const name = scope.mentionsIn(tested)[0]?.declared;
  const isInArm = (node: ts.Node): boolean =>
    arms.some(({ head, holder }) => ts.isIfStatement(head) && contains(holder, node));
  const write = name?.mentions.find(({ as, node }) => as === "write" && isInArm(node));
  return write && new Obstacle(write.node, `a case changes \`${write.name}\``);
}
