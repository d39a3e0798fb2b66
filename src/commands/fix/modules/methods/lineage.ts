import { ts } from "ts-morph";
import { isPrivate } from "../../functions/hazards/receivers.js";
import { lastName } from "../../functions/tree.js";
import { ownMemberAt, thisesIn } from "./state.js";

/** A class, and those that it extends. */
export function lineageOf(owner: ts.ClassLikeDeclaration, checker: ts.TypeChecker): ts.ClassLikeDeclaration[] {
  const lineage = new Set([owner]);
  for (const { heritageClauses } of lineage) {
    const parent = heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0];
    const type = parent && checker.getTypeAtLocation(parent);
    for (const part of type?.isIntersection() ? type.types : [type]) {
      for (const base of part?.getSymbol()?.declarations?.filter(ts.isClassLike) ?? []) lineage.add(base);
    }
  }
  return [...lineage];
}

/** The names of the members that may run before the constructor has set every field. */
export function reachedWhileConstructing(owner: ts.ClassLikeDeclaration, checker: ts.TypeChecker): Set<string> {
  const members = lineageOf(owner, checker).flatMap((each) => [...each.members]);
  // What a package's constructor calls cannot be seen.
  const reached = new Set(members.filter((member) => member.getSourceFile().isDeclarationFile).map(keyOf));
  const running = new Set(members.filter((member) => startsConstruction(member) || reached.has(keyOf(member))));
  for (const member of running) {
    for (const key of keysReachedBy(member, owner)) reached.add(key);
    for (const other of members) if (reached.has(keyOf(other))) running.add(other);
  }
  return reached;
}

const keyOf = ({ name }: ts.ClassElement): string => name?.getText() ?? "constructor";

/** Whoever is handed the instance may call all that is not private. */
function keysReachedBy(member: ts.ClassElement, owner: ts.ClassLikeDeclaration): string[] {
  const home = member.parent as ts.ClassLikeDeclaration;
  return thisesIn(member, home).flatMap((node) => {
    const key = ownMemberAt(node, home)?.name.text;
    return key ?? (isBound(node) ? [] : owner.members.filter((each) => !isPrivate(each)).map(keyOf));
  });
}

/** As in `this.run.bind(this)`. */
const isBound = ({ parent }: ts.Node): boolean => ts.isCallExpression(parent) && lastName(parent) === "bind";

function startsConstruction(member: ts.ClassElement): boolean {
  const value = ts.isPropertyDeclaration(member) ? member.initializer : undefined;
  return ts.isConstructorDeclaration(member) || (value !== undefined && !ts.isFunctionLike(value));
}
