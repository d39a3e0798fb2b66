import { isBuiltin } from "node:module";
import { ts } from "ts-morph";
import type { Cut } from "../cuts/cut.js";
import { namesVariable } from "../flow/variables.js";
import { Obstacle } from "../obstacle.js";
import { perSubject, type CutSubject } from "../subject.js";
import { ancestorsOf, contains, isFunction, lastName, nameOf, nodesIn, receiverOf, unitOf } from "../tree.js";

/** Says what a node is, if it would mean something else once `root` stood in another function. */
export type Construct = (node: ts.Node, root: ts.Node) => string | false;

const sharesUnit = (node: ts.Node, root: ts.Node): boolean => unitOf(node) === unitOf(root);

const sharesReceiver = (node: ts.Node, root: ts.Node): boolean => receiverOf(node) === receiverOf(root);

export function isArguments(node: ts.Node): boolean {
  return ts.isIdentifier(node) && node.text === "arguments" && namesVariable(node);
}

export const CONSTRUCTS = {
  arguments: (node, root) => isArguments(node) && sharesReceiver(node, root) && "`arguments` is the function's own",
  newTarget: (node, root) =>
    ts.isMetaProperty(node) &&
    node.name.text === "target" &&
    sharesReceiver(node, root) &&
    "`new.target` is the function's own",
  superCall: (node, root) =>
    ts.isCallExpression(node) &&
    node.expression.kind === ts.SyntaxKind.SuperKeyword &&
    sharesReceiver(node, root) &&
    "`super()` must stay in its constructor",
  yield: (node, root) => ts.isYieldExpression(node) && sharesUnit(node, root) && "`yield` must stay in its generator",
  using: (node, root) =>
    ts.isVariableDeclarationList(node) &&
    node.parent === root &&
    (node.flags & ts.NodeFlags.Using) !== 0 &&
    "`using` would dispose of its resource earlier",
  hook: (node, root) =>
    ts.isCallExpression(node) &&
    isHook(node.expression) &&
    sharesUnit(node, root) &&
    `the hook \`${node.expression.getText()}\` must stay in its component`,
  stack: (node) => readsStack(node) && "the code reads the call stack, which would gain a frame",
  optionalImport: (node, root) =>
    packageLoadedBy(node) !== undefined &&
    isTriedFromOutside(node, root) &&
    "a bundler takes a package to be optional only where its import stands in a `try`",
  localType: (node, root) =>
    node === root &&
    (ts.isTypeAliasDeclaration(node) || ts.isInterfaceDeclaration(node) || ts.isEnumDeclaration(node)) &&
    `the type \`${node.name.text}\` is local`,
} satisfies Record<string, Construct>;

/** `trpc.user.useQuery` is one in a component, and `app.useLogger` elsewhere is none. */
function isHook(callee: ts.Expression): boolean {
  if (ts.isIdentifier(callee)) return /^use([A-Z]|$)/.test(callee.text);
  if (!/^use[A-Z]/.test(lastName(callee) ?? "")) return false;
  const names = [callee.getText(), ...ancestorsOf(callee).filter(isFunction).map(nameOf)];
  return /\.[jt]sx$/.test(callee.getSourceFile().fileName) || names.some((name) => /^(use)?[A-Z]/.test(name ?? ""));
}

/** None for a path, an alias such as `@/db`, or a module of Node's own. */
export function packageLoadedBy(node: ts.Node): string | undefined {
  if (!ts.isCallExpression(node) || !/^(require|import)$/.test(node.expression.getText())) return undefined;
  const [specifier] = node.arguments;
  if (!specifier || !ts.isStringLiteralLike(specifier) || isBuiltin(specifier.text)) return undefined;
  return /^(@[\w-]+\/)?\w[^/]*/.exec(specifier.text)?.[0];
}

function isTriedFromOutside(node: ts.Node, root: ts.Node): boolean {
  const attempt = ancestorsOf(node, unitOf(node))
    .filter(ts.isTryStatement)
    .find(({ tryBlock, catchClause }) => catchClause && contains(tryBlock, node));
  return attempt !== undefined && !contains(root, attempt);
}

function readsStack(node: ts.Node): boolean {
  if (!ts.isPropertyAccessExpression(node)) return false;
  return (
    /^(capture|prepare)StackTrace$/.test(node.name.text) ||
    (node.name.text === "stack" && /^\(?new /.test(node.getText()))
  );
}

/** The first of some constructs in a statement or an expression. */
export function constructIn(root: ts.Node, constructs: readonly Construct[]): Obstacle | undefined {
  for (const node of nodesIn([root])) {
    for (const construct of constructs) {
      const what = construct(node, root);
      if (what) return new Obstacle(node, what);
    }
  }
  return undefined;
}

const boundIn = perSubject((_: CutSubject, root: ts.Node) => constructIn(root, Object.values(CONSTRUCTS)));

export function boundConstructs(subject: CutSubject, { nodes }: Cut): Obstacle | undefined {
  return nodes.map((node) => boundIn(subject, node)).find(Boolean);
}
