import { posix } from "node:path";
import { ts } from "ts-morph";
import { replace, type Edit } from "../text/edits.js";
import { findAll, isRequire } from "../text/nodes.js";
import { quoted, styleOf } from "../text/style.js";
import type { Workspace } from "../workspace/workspace.js";
import { importsOf, type Import } from "./bindings.js";
import { linksOf, type ImportEdge } from "./graph.js";

const SOURCE_EXTENSION = /\.[cm]?[jt]sx?$/;

export const isRelative = (specifier: string): boolean => /^\.\.?(\/|$)/.test(specifier);

/** How `from` names the file `to`: relatively, with the kind of extension that `like` or its neighbours write. */
export function specifierTo(workspace: Workspace, from: string, to: string, like = from): string {
  const path = relativePath(from, to);
  const written = extensionStyle(workspace, like);
  if (written === "source") return path;
  if (written === "none" && !/\.[cm][jt]s$/.test(to)) return path.replace(SOURCE_EXTENSION, "");
  return path.replace(/\.([cm]?)tsx?$/, ".$1js");
}

/** A specifier of the file `from`, as the file `to` has to write it. */
export function rebased(specifier: string, from: string, to: string): string {
  if (!isRelative(specifier) || posix.dirname(from) === posix.dirname(to)) return specifier;
  return relativePath(to, posix.join(posix.dirname(from), specifier));
}

/** The file's own imports of these names, in its order, for the file `to`. `printImports` writes them. */
export function copyImports(source: ts.SourceFile, names: Iterable<string>, from: string, to: string): Import[] {
  const wanted = new Set(names);
  const copies = importsOf(source).filter(({ local }) => wanted.has(local));
  return copies.map((each) => ({ ...each, specifier: rebased(each.specifier, from, to) }));
}

/** Keeps the `import()` and `require()` inside a node pointing at the same files once its text stands in `to`. */
export function rebaseEdits(node: ts.Node, from: string, to: string): Edit[] {
  const style = styleOf(node.getSourceFile());
  return findAll(node, ts.isStringLiteralLike)
    .filter((literal) => isSpecifier(literal) && rebased(literal.text, from, to) !== literal.text)
    .map((literal) => replace(literal, quoted(rebased(literal.text, from, to), style)));
}

function isSpecifier({ parent }: ts.StringLiteralLike): boolean {
  if (ts.isLiteralTypeNode(parent)) return ts.isImportTypeNode(parent.parent) && parent.parent.argument === parent;
  return isRequire(parent) || (ts.isCallExpression(parent) && parent.expression.kind === ts.SyntaxKind.ImportKeyword);
}

function relativePath(from: string, to: string): string {
  const path = posix.relative(`/${posix.dirname(from)}`, `/${to}`);
  return isRelative(path) ? path : `./${path}`;
}

/** Compiled extensions work almost everywhere, so they serve where the project gives no example. */
function extensionStyle(workspace: Workspace, like: string): "none" | "source" | "compiled" {
  const tsconfig = workspace.tsconfigOf(like);
  const others = workspace.paths.filter((file) => posix.extname(file) === posix.extname(like));
  const near = others.filter((file) => file.startsWith(posix.dirname(like).replace(/^\.$/, "")));
  for (const file of [like, ...near, ...others].slice(0, 50)) {
    const example = linksOf(workspace, file).find(namesScript);
    if (!example || workspace.tsconfigOf(file) !== tsconfig) continue;
    if (!SOURCE_EXTENSION.test(example.specifier)) return needsExtensions(workspace, file) ? "compiled" : "none";
    return /\.[cm]?tsx?$/.test(example.specifier) ? "source" : "compiled";
  }
  return tsconfig.options.allowImportingTsExtensions ? "source" : "compiled";
}

/** Under Node's rules an ES module's import without one is an error, whatever the bundler makes of it. */
function needsExtensions(workspace: Workspace, file: string): boolean {
  const { module = ts.ModuleKind.Preserve } = workspace.tsconfigOf(file).options;
  const isForNode = module >= ts.ModuleKind.Node16 && module <= ts.ModuleKind.NodeNext;
  return isForNode && /\.tsx?$/.test(file) && workspace.open(file).source.impliedNodeFormat === ts.ModuleKind.ESNext;
}

/** One that is not found, as in a sparse checkout, still shows the style. */
function namesScript({ specifier, file }: ImportEdge): boolean {
  return (
    isRelative(specifier) && (SOURCE_EXTENSION.test(file ?? specifier) || (!file && posix.extname(specifier) === ""))
  );
}
