import { ts } from "ts-morph";
import type { Crossing } from "../flow/crossings.js";
import { availableFrom, closureOf, loopsAround, momentOf, originOf, ownerOf, sharesLoop } from "../flow/order.js";
import { declaratorOf, isLocal, writeTo, type Use } from "../flow/variables.js";
import { Obstacle } from "../obstacle.js";
import type { PieceDraft } from "../piece.js";
import { perSubject, type CutSubject } from "../subject.js";
import { ancestorsOf, contains, holds, isUnit, nodesIn, receiverOf } from "../tree.js";
import { isArguments } from "./constructs.js";
import { isStrictAt } from "./directives.js";

// A piece works on its own copy of each variable. These are the ways in which somebody could tell.
type Check = (subject: CutSubject, draft: PieceDraft, crossing: Crossing) => Obstacle | undefined;

const blame = (use: Use | undefined, what: string): Obstacle | undefined =>
  use && new Obstacle(use.node, `\`${use.variable.name}\` ${what}`);

const isAssignment = ({ writes, declares }: Use): boolean => writes && !declares;

/** Whether the use stands in a closure that may exist by the time the cut has run. */
function isInEarlierClosure(subject: CutSubject, { cut }: PieceDraft, use: Use): boolean {
  const closure = closureOf(subject, use.node, ownerOf(use.variable));
  return closure !== undefined && (availableFrom(subject, closure) < cut.span[1] || sharesLoop(cut.first, use));
}

/** `for (let i…; …; i++)` steps a new `i`, which the closures of the last turn do not see. */
function stepsNewBinding({ node, variable: { scope } }: Use): boolean {
  return (
    ts.isForStatement(scope) && [scope.initializer, scope.incrementor].some((part) => part && contains(part, node))
  );
}

const ofOuterFunction: Check = (subject, { cut }, { variable, inside, outside }) => {
  const owner = ownerOf(variable);
  const isOwnClass = ts.isClassExpression(variable.scope);
  if (owner === cut.unit || !isLocal(variable) || isOwnClass) return undefined;
  const closure = ancestorsOf(cut.first, owner).findLast(isUnit) ?? cut.unit;
  const isLater = (write: Use): boolean =>
    (write.unit !== owner && !write.declares) ||
    momentOf(write) > availableFrom(subject, closure) ||
    (sharesLoop(closure, write) && !stepsNewBinding(write));
  const write = inside.find(({ writes }) => writes) ?? outside.find((use) => use.writes && isLater(use));
  return blame(write, "belongs to an outer function, and may get its value while the code runs");
};

const beforeDeclaration: Check = (_, { cut }, { variable, inside, declared }) => {
  if (declared || !isLocal(variable) || !["let", "const", "class"].includes(variable.kind)) return undefined;
  const declarator = declaratorOf(variable.declaration);
  const clause = ts.isCaseBlock(variable.scope) && ts.findAncestor(declarator, ts.isCaseOrDefaultClause);
  const isInitialised = declarator.end <= cut.span[0] && (!clause || contains(clause, cut.first));
  return isInitialised ? undefined : blame(inside[0], "may not be initialised yet");
};

const changedByClosure: Check = (subject, draft, { variable, inside, outside, declared }) => {
  if (ownerOf(variable) !== draft.cut.unit || (declared && outside.length === 0)) return undefined;
  const write =
    inside.find((use) => isAssignment(use) && closureOf(subject, use.node, draft.cut.unit)) ??
    outside.find((use) => isAssignment(use) && isInEarlierClosure(subject, draft, use));
  return blame(write, "is assigned by a closure");
};

const seenByClosure: Check = (subject, draft, { inside, outside, declared }) => {
  if (!declared && !inside.some(({ writes }) => writes)) return undefined;
  const seen = outside.find((use) => isInEarlierClosure(subject, draft, use));
  return blame(seen, "is used by a closure that may run while it changes");
};

const capturedAndChanged: Check = (subject, { cut }, { variable, inside, outside, declared }) => {
  const capture = inside.find((use) => closureOf(subject, use.node, cut.unit));
  if (!capture || ownerOf(variable) !== cut.unit) return undefined;
  const isRenewed = declared && variable.kind !== "var";
  const isLater = (write: Use): boolean =>
    !stepsNewBinding(write) && (momentOf(write) > cut.span[0] || sharesLoop(cut.first, write));
  const isRepeated = !isRenewed && loopsAround(cut.first, variable).length > 0 && inside.some(({ writes }) => writes);
  const isChanged =
    isRepeated || outside.some((use) => use.writes && (isLater(use) || (use.unit !== cut.unit && !use.declares)));
  return isChanged ? blame(capture, "is kept by a closure and changes later") : undefined;
};

/** A piece that throws hands nothing back. */
const readAfterThrow: Check = (_, { cut }, { variable, readers }) => {
  for (const attempt of ancestorsOf(cut.first, variable.scope).filter(ts.isTryStatement)) {
    const block = [attempt.tryBlock, attempt.finallyBlock && attempt.catchClause].find(
      (part) => part && contains(part, cut.first),
    );
    if (!block || !contains(variable.scope, attempt)) continue;
    const isRepeated = loopsAround(attempt, variable).length > 0;
    const reader = readers.find(({ node }) => isRepeated || !contains(block, node));
    if (reader) return blame(reader, "may be read after a throw");
  }
  return undefined;
};

const hoisted: Check = (subject, { cut, outputs, inputs }, crossing) => {
  const { variable, inside, outside, declared } = crossing;
  if (!declared) return undefined;
  const isFunction = variable.uses.some(({ declares, node }) => declares && ts.isFunctionDeclaration(node.parent));
  if (isFunction || variable.kind === "class")
    return blame(outside[0] && inside[0], "is declared here and used elsewhere");
  if (variable.kind !== "var" && variable.kind !== "parameter") {
    const isElsewhere = ({ node }: Use): boolean => node.end <= cut.span[0] || !contains(cut.first.parent, node);
    return blame(outside.find(isElsewhere), "is used before its declaration");
  }
  // Other pieces may take the other declarations along. So the first one answers for every use that has none of its own.
  const isFirst = variable.uses.find(({ declares }) => declares) === inside.find(({ declares }) => declares);
  if (!isFirst || outputs.includes(crossing)) return undefined;
  const orphan = inputs.includes(crossing) ? inside[0] : outside.find((use) => !hasOwnDeclaration(subject, use));
  return blame(orphan, "would lose its `var`");
};

/** Whether a use declares its variable, or surely reads what a declaration has given it. */
function hasOwnDeclaration(subject: CutSubject, use: Use): boolean {
  const origin = use.reads ? originOf(subject, use) : undefined;
  const first = origin && use.variable.uses.find(({ node, writes }) => writes && holds(origin, node));
  return use.declares || first?.declares === true;
}

const argumentsOf = perSubject((_: CutSubject, unit: ts.Node) =>
  nodesIn([unit])
    .filter((node) => isArguments(node) && receiverOf(node) === unit && !isStrictAt(node))
    .filter((node) => node.parent.getText() !== "arguments.length"),
);

/** `arguments[0]`, `work.apply(this, arguments)` and the like, which assign to no parameter. */
function isOnlyRead({ parent }: ts.Node): boolean {
  if (ts.isElementAccessExpression(parent)) return !writeTo(parent);
  const callee = ts.isCallExpression(parent) ? parent.expression.getText() : "";
  return /\.(apply|call)$|^Array\.from$/.test(callee) && !/splice|shift|sort|reverse/.test(callee);
}

/** Outside strict mode, `arguments[0]` and the first parameter are one variable. */
const aliasedByArguments: Check = (subject, _, { variable, inside }) => {
  const aliases = variable.kind === "parameter" ? argumentsOf(subject, variable.scope) : [];
  const isAtRisk = aliases.length > 0 && (inside.some(({ writes }) => writes) || !aliases.every(isOnlyRead));
  return isAtRisk ? blame(inside[0], "is also reached through `arguments`") : undefined;
};

const assignedInExpression: Check = (_, { cut }, { inside }) => {
  const write = cut.kind.takes === "expression" ? inside.find(({ writes }) => writes) : undefined;
  return blame(write, "is assigned within an expression");
};

/** The assignment throws, or does nothing. To a parameter it would succeed. */
const assignedConstant: Check = (_, __, { variable, inside }) => {
  const write = ["const", "function"].includes(variable.kind) ? inside.find(isAssignment) : undefined;
  return blame(write, "cannot be assigned like a parameter");
};

/** Solid compiles `ref={input}` to an assignment. */
const assignedByMarkup: Check = (_, __, { variable, inside }) => {
  const isRef = ({ node: { parent } }: Use): boolean =>
    ts.isJsxExpression(parent) && ts.isJsxAttribute(parent.parent) && parent.parent.name.getText() === "ref";
  return blame(["let", "var"].includes(variable.kind) ? inside.find(isRef) : undefined, "may be assigned by its `ref`");
};

const CHECKS = [
  assignedByMarkup,
  assignedConstant,
  ofOuterFunction,
  beforeDeclaration,
  hoisted,
  changedByClosure,
  seenByClosure,
  capturedAndChanged,
  readAfterThrow,
  aliasedByArguments,
  assignedInExpression,
];

export function variableHazards(subject: CutSubject, draft: PieceDraft): Obstacle | undefined {
  for (const crossing of draft.crossings) {
    for (const check of CHECKS) {
      const obstacle = check(subject, draft, crossing);
      if (obstacle) return obstacle;
    }
  }
  return undefined;
}
