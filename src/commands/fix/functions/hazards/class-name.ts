import { ts } from "ts-morph";
import { writeTo } from "../flow/variables.js";
import { Obstacle } from "../obstacle.js";
import type { PieceDraft } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { contains, hasModifier, holds, isJavaScript, ownNodesIn } from "../tree.js";

/** Inside a class, its name is a constant of its own. The variable outside is set only after the static members. */
export function ownClassName({ uses }: CutSubject, { cut, home }: PieceDraft): Obstacle | undefined {
  const owner = ts.findAncestor(cut.first, ts.isClassDeclaration);
  if (!owner || contains(owner, home.beside.parent)) return undefined;
  const mentions = uses.filter(({ variable }) => variable.declaration === owner);
  const inside = mentions.find(({ node }) => holds(cut.span, node));
  if (!inside) return undefined;
  const isItself = (node: ts.Node): boolean =>
    node.kind === ts.SyntaxKind.ThisKeyword || mentions.some((use) => use.node === node);
  const isEarly = owner.members.flatMap(staticCodeOf).some(isItself);
  const isReplaced = mentionsOfName(owner).some((node) => writeTo(node));
  return isEarly || isReplaced
    ? new Obstacle(inside.node, `outside the class, \`${inside.variable.name}\` may not be the class at that time`)
    : undefined;
}

function staticCodeOf(member: ts.ClassElement): ts.Node[] {
  if (ts.isClassStaticBlockDeclaration(member)) return ownNodesIn([member.body]);
  const isStatic = ts.isPropertyDeclaration(member) && hasModifier(member, ts.SyntaxKind.StaticKeyword);
  return isStatic && member.initializer ? ownNodesIn([member.initializer]) : [];
}

/** In the statements beside the class. The compiler forbids assigning to it, so this is for JavaScript. */
function mentionsOfName({ name, parent }: ts.ClassDeclaration): ts.Node[] {
  return isJavaScript(parent)
    ? ownNodesIn([parent]).filter((node) => ts.isIdentifier(node) && node.text === name?.text)
    : [];
}
