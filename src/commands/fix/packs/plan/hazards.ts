import { ts } from "ts-morph";
import { CONSTRUCTS, constructIn, packageLoadedBy } from "../../functions/hazards/constructs.js";
import { Obstacle } from "../../functions/obstacle.js";
import { contains, nodesIn, receiverOf, type EnclosingUnit } from "../../functions/tree.js";
import { tieToModule } from "../../modules/hazards.js";
import { manifestFor } from "../../workspace/manifests.js";
import type { CaseArm } from "../read/dispatcher.js";
import { flowObstacle } from "../read/exits.js";
import { ownerOf } from "../read/scope.js";
import type { Server } from "../read/server.js";
import { heldFlag } from "./held-flag.js";

const OF_THE_FUNCTION = [CONSTRUCTS.arguments, CONSTRUCTS.newTarget, CONSTRUCTS.yield, CONSTRUCTS.hook];

/** Why an arm cannot stand in a function of another file, whatever it is given. */
export function hazardIn(server: Server, arm: CaseArm): Obstacle | string | undefined {
  return (
    flowObstacle(arm, server.dispatcher) ??
    constructIn(arm.holder, OF_THE_FUNCTION) ??
    optionalImport(server, arm) ??
    sharedVariable(server, arm) ??
    changedName(server) ??
    heldFlag(server, arm) ??
    receiverUse(arm.holder, receiverOf(arm.holder)) ??
    tieOf(server, arm.holder)
  );
}

/** A `try` around a whole dispatcher is there for any error, so a package that the project requires does not count. */
function optionalImport({ file, workspace }: Server, { holder }: CaseArm): Obstacle | undefined {
  const { dependencies } = manifestFor(file, workspace);
  const isRequired = (node: ts.Node): boolean => Object.hasOwn(dependencies ?? {}, packageLoadedBy(node) ?? "");
  return constructIn(holder, [(node, root) => !isRequired(node) && CONSTRUCTS.optionalImport(node, root)]);
}

/** What ties code to the file that it stands in. */
export function tieOf({ scope }: Server, node: ts.Node): string | undefined {
  const foreign = scope.mentionsIn(node).filter(({ declared }) => !declared);
  const replaced = foreign.find(({ name }) => scope.reassignedImports.has(name));
  if (replaced) return String(new Obstacle(replaced.node, `the import \`${replaced.name}\` is reassigned`));
  const tie = tieToModule(node, foreign, false);
  return tie && `${tie} would mean something else in another file`;
}

/** A use of `this`, `super` or a private name that is more than `this.name`. */
export function receiverUse(root: ts.Node, receiver: EnclosingUnit | undefined): Obstacle | undefined {
  const nodes = nodesIn([root]);
  const whole = nodes.find((node) => isWholeReceiver(node) && receiverOf(node) === receiver);
  if (whole) return new Obstacle(whole, `\`${whole.getText()}\` is used as a whole`);
  const hidden = nodes.find((node) => ts.isPrivateIdentifier(node) && !isOwnMember(node, root));
  return hidden && new Obstacle(hidden, `\`${hidden.getText()}\` cannot be reached outside its class`);
}

function isWholeReceiver(node: ts.Node): boolean {
  if (node.kind !== ts.SyntaxKind.ThisKeyword) return node.kind === ts.SyntaxKind.SuperKeyword;
  const { parent } = node;
  return !ts.isPropertyAccessExpression(parent) || !ownerOf(node) || ts.isDeleteExpression(parent.parent);
}

function isOwnMember({ parent }: ts.Node, root: ts.Node): boolean {
  const owner = ts.findAncestor(parent, ts.isClassLike);
  if (parent === root || (owner && contains(root, owner))) return true;
  return ts.isPropertyAccessExpression(parent) && parent.expression.kind === ts.SyntaxKind.ThisKeyword;
}

/** A clause without braces shares its declarations with the others, and a `var` belongs to the whole function. */
function sharedVariable({ scope, dispatcher }: Server, { holder }: CaseArm): Obstacle | undefined {
  const { arms, start } = dispatcher;
  const shared = scope.usesIn(holder).find(({ variable }) => {
    const { uses, kind } = variable;
    if (uses.every(({ node }) => contains(holder, node))) return false;
    if (kind !== "var") return variable.scope.parent === start;
    const owners = arms.filter((arm) => uses.some(({ node, declares }) => declares && contains(arm.holder, node)));
    return owners.length > 0 && !uses.every(({ node }) => owners.some((arm) => contains(arm.holder, node)));
  });
  return shared && new Obstacle(shared.node, `\`${shared.variable.name}\` is declared in one case and used outside it`);
}

/** Later `if`s would see the new name, which the registry is not asked for. */
function changedName({ scope, dispatcher: { arms, start, tested } }: Server): Obstacle | undefined {
  const name = ts.isIfStatement(start) ? scope.mentionsIn(tested)[0]?.declared : undefined;
  const writes = name?.mentions.filter(({ as }) => as === "write");
  const write = writes?.find(({ node }) => arms.some(({ holder }) => contains(holder, node)));
  return write && new Obstacle(write.node, `a case changes \`${write.name}\``);
}
