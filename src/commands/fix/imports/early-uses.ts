import { ts } from "ts-morph";
import { remembered } from "../../../collections.js";
import { loadEffectOf, runAtLoad } from "../modules/load-effects.js";
import { isValueReference } from "../modules/references.js";
import { findAll } from "../text/nodes.js";
import type { Workspace } from "../workspace/workspace.js";
import { isImport } from "./bindings.js";
import { declares, sourcesOf, statementsOf, type TopName } from "./origins.js";

/** A name that another module may use while it loads. In an import cycle it may not be there yet. */
export interface EarlyUse extends TopName {
  user: string;
}

/** A name that loading code uses. Where it may be called, so may all that it mentions. */
interface Reach extends TopName {
  mayRun: boolean;
}

/** Members are written with their dot. The language calls these by itself. */
const IMPLICIT_MEMBERS = [".toString", ".valueOf", ".toJSON", ".then", ".next"];
const ANY_MEMBER = ".*";

/** What the modules of an import cycle use of others as they load. */
export function earlyUsesIn(workspace: Workspace, cycle: readonly string[]): EarlyUse[] {
  return cycle.length === 1 ? [] : cycle.flatMap((user) => usesOf(workspace, user));
}

function usesOf(workspace: Workspace, user: string): EarlyUse[] {
  const reached = new Map<string, Reach>();
  const members = new Set(IMPLICIT_MEMBERS);
  const add = (reach: Reach): void => {
    if (reach.name.startsWith(".")) members.add(reach.name);
    else reached.set([reach.file, reach.name, reach.mayRun].join("\0"), reach);
  };
  for (const use of workspace.summary(user, usedAtLoad)) add({ ...use, file: user });
  // A map visits what is added to it on the way, but a class may have been passed before one of its members was named.
  for (let known = 0; known < members.size;) {
    known = members.size;
    for (const reach of reached.values()) nextFrom(workspace, reach, members).forEach(add);
  }
  return [...reached.values()]
    .filter((reach) => reach.file !== user && declares(workspace, reach))
    .map(({ file, name }) => ({ user, file, name }));
}

function nextFrom(workspace: Workspace, reach: Reach, members: ReadonlySet<string>): Reach[] {
  const { file, mayRun } = reach;
  const running = statementsOf(workspace, reach).flatMap((each) =>
    mayRun ? calledParts(each, members) : gettersOf(each),
  );
  return [
    ...sourcesOf(workspace, reach).map((source) => ({ ...source, mayRun })),
    ...running.flatMap(mentionsIn).map((name) => ({ file, name, mayRun: true })),
  ];
}

/** A method runs only if something names it, unless its class has a base or an interface through which a package may. */
function calledParts(statement: ts.Statement, members: ReadonlySet<string>): readonly ts.Node[] {
  const isOpen = !ts.isClassDeclaration(statement) || statement.heritageClauses || ts.getDecorators(statement);
  if (isOpen || members.has(ANY_MEMBER)) return [statement];
  return statement.members.filter(
    (member) => !ts.isMethodDeclaration(member) || !ts.isMemberName(member.name) || members.has(`.${member.name.text}`),
  );
}

function usedAtLoad({ statements }: ts.SourceFile): Omit<Reach, "file">[] {
  const running = statements.filter((each) => !isImport(each) && !ts.isExportDeclaration(each));
  return running.flatMap((statement) => {
    const nodes = runAtLoad(statement);
    const mayRun = loadEffectOf(statement) === "acts" || statement.getFullText().includes("__PURE__");
    const names = mayRun ? mentionsIn(statement) : nodes.filter(isValueReference).map(({ text }) => text);
    return names.map((name) => ({ name, mayRun }));
  });
}

const mentionsIn = remembered((root: ts.Node): string[] => [...new Set(findAll(root, () => true).flatMap(mentionAt))]);

function mentionAt(node: ts.Node): string[] {
  if (ts.isMemberName(node) || ts.isStringLiteralLike(node)) {
    const { text } = node;
    return [isValueReference(node) ? text : `.${text}`];
  }
  return ts.isCallExpression(node) && ts.isElementAccessExpression(node.expression) ? [ANY_MEMBER] : [];
}

/** These run where a member is only read. Those of a class's instances need an instance, whose `new` is a call. */
function gettersOf(statement: ts.Statement): ts.Node[] {
  if (ts.isVariableStatement(statement)) return runAtLoad(statement).filter(ts.isGetAccessor);
  const members = ts.isClassDeclaration(statement) ? statement.members.filter(ts.isGetAccessor) : [];
  return members.filter((member) => ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static);
}
