import { ts } from "ts-morph";
import { groupBy } from "../../../../collections.js";
import type { Span } from "../../../../syntax/facts.js";
import type { Cut } from "../cuts/cut.js";
import { namesVariable, writeTo } from "../flow/variables.js";
import { Obstacle } from "../obstacle.js";
import type { PieceDraft } from "../piece.js";
import { perSubject, type CutSubject } from "../subject.js";
import { ancestorsOf, contains, firstValueOf, holds, isStatementList, nodesIn, pathOf, spanOf } from "../tree.js";
import { declaredTypeAt, isNarrower, needsNarrowing, typeAt } from "../types/narrowed.js";

// What a test has told the compiler holds in one function only. Verification would find these too, at far more cost.

/** The reads and writes of each `a` or `a.b` whose type is narrowed somewhere in a function. */
const narrowedPathsIn = perSubject((subject: CutSubject, unit: ts.Node): [string, ts.Expression[]][] => {
  const isReference = (node: ts.Node): node is ts.Expression =>
    ts.isIdentifier(node)
      ? namesVariable(node)
      : ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
  const references = subject.isChecked ? nodesIn([unit]).filter(isReference) : [];
  const isNarrowed = (node: ts.Expression): boolean =>
    isNarrower(subject, typeAt(subject, node), declaredTypeAt(subject, node));
  return [...groupBy(references, (node) => pathOf(node) ?? "")].filter(
    ([path, nodes]) => path !== "" && nodes.some(isNarrowed),
  );
});

/** Whether these uses of one path, from the first on, rely on what was found out before them. */
export function isNarrowedOnEntry(subject: CutSubject, nodes: readonly ts.Expression[]): boolean {
  const [first] = nodes;
  return subject.isChecked && first !== undefined && reliesOn(subject, nodes, declaredTypeAt(subject, first));
}

function reliesOn(subject: CutSubject, nodes: readonly ts.Expression[], wider: ts.Type): boolean {
  const [first] = nodes;
  if (!first || writeTo(first) === "replaces") return false;
  const narrow = typeAt(subject, first);
  if (!isNarrower(subject, narrow, wider)) return false;
  return nodes.some((node) => typeAt(subject, node) === narrow && needsNarrowing(subject, node, wider));
}

export function narrowingIntoPiece(subject: CutSubject, { cut, crossings }: PieceDraft): Obstacle | undefined {
  for (const [path, nodes] of narrowedPathsIn(subject, cut.unit)) {
    const inside = nodes.filter((node) => holds(cut.span, node));
    if (!inside[0] || isOwn(subject, inside[0], cut) || crossings.some(({ variable }) => variable.name === path))
      continue;
    if (isNarrowedOnEntry(subject, inside))
      return new Obstacle(inside[0], `the type of \`${path}\` was narrowed earlier`);
  }
  return undefined;
}

/** After `const isText = typeof value === "string"`, a test of `isText` narrows `value`. A parameter `isText` does not. */
export function narrowingByAlias(subject: CutSubject, { inputs, crossings }: PieceDraft): Obstacle | undefined {
  for (const { variable, inside } of inputs) {
    const alias = crossings.find(
      (other) =>
        !other.declared &&
        other.inside[0].node.pos < inside[0].node.pos &&
        variable.uses.some(({ node, reads }) => reads && isTestedIn(other.variable.declaration, node)),
    );
    if (
      alias &&
      isNarrowedOnEntry(
        subject,
        inside.map(({ node }) => node),
      )
    ) {
      return new Obstacle(
        inside[0].node,
        `the type of \`${variable.name}\` is narrowed through \`${alias.variable.name}\``,
      );
    }
  }
  return undefined;
}

function isTestedIn(declaration: ts.Node, use: ts.Node): boolean {
  const value = firstValueOf(declaration);
  if (!value || !contains(value, use)) return false;
  return (
    ts.isBinaryExpression(value) || ts.isPrefixUnaryExpression(value) || /^(Array\.)?is[A-Z]/.test(value.getText())
  );
}

/** Whether the path starts at a variable that the cut declares. */
function isOwn({ uses }: CutSubject, reference: ts.Node, { span }: Cut): boolean {
  const root = uses.find(({ node }) => node.pos === reference.pos);
  return root !== undefined && holds(span, root.variable.declaration);
}

export function narrowingOutOfPiece(subject: CutSubject, { cut, outputs }: PieceDraft): Obstacle | undefined {
  const regions = regionsAfter(cut);
  for (const [path, nodes] of narrowedPathsIn(subject, cut.unit)) {
    const entry = nodes.find((node) => holds(cut.span, node));
    if (!entry || outputs.some(({ variable }) => variable.name === path)) continue;
    const isResult = outputs.some(({ variable }) => path.startsWith(`${variable.name}.`));
    if (!isResult && isOwn(subject, entry, cut)) continue;
    const wider = writeTo(entry) || isResult ? declaredTypeAt(subject, entry) : typeAt(subject, entry);
    const later = regions
      .map((region) => nodes.filter((node) => holds(region, node)))
      .find((some) => reliesOn(subject, some, wider));
    if (later?.[0]) return new Obstacle(later[0], `the type of \`${path}\` would no longer be narrowed`);
  }
  return undefined;
}

/** The stretches of code that can each begin with what the cut found out. */
function regionsAfter({ first, span }: Cut): Span[] {
  const ancestors = ancestorsOf(first);
  const depth = ancestors.findIndex(isStatementList);
  const branches = ancestors.slice(0, depth).flatMap((node): (ts.Node | undefined)[] => {
    if (ts.isIfStatement(node)) return [node.thenStatement, node.elseStatement];
    return ts.isConditionalExpression(node) ? [node.whenTrue, node.whenFalse] : [];
  });
  const end = ancestors[depth]?.end ?? span[1];
  const statementEnd = ancestors[depth - 1]?.end ?? span[1];
  const laterBranches = branches.flatMap((node) => (node && node.pos >= span[1] ? [spanOf(node)] : []));
  return [[span[1], end], [statementEnd, end], ...laterBranches];
}
