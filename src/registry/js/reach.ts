import { ts } from "ts-morph";
import { isModuleLoad, specifierOf } from "./calls.js";
import { evaluate } from "./evaluate.js";
import { exportedNames, exportOf, follow, wholeExport } from "./exports.js";
import { importedFile } from "./modules.js";
import { declarationName, isFunction, isOperation, lastName, ownName, walk, wrapped } from "./nodes.js";
import { declarationOf, importedAs, isCode, isReference, usesOf } from "./scope.js";

/** A loader of plug-ins sits near the registration. Further away, a computed import is about something else. */
const MAX_LOADER_DISTANCE = 2;

export interface Reach {
  reached: Set<ts.Node>;
  /** Imports that could not be followed, and that may lead to a target that was not reached. */
  blind: ts.Node[];
}

/** Which of `targets` the code of `roots` refers to, directly or through any chain of declarations. */
export function reach(roots: readonly ts.Node[], targets: ReadonlySet<ts.Node>): Reach {
  const distances = new Map(roots.flatMap((root) => [root, ...statementsUsing(root, true)]).map((node) => [node, 0]));
  const reached = new Set<ts.Node>();
  const unfollowed: ts.Node[] = [];
  for (const [declaration, distance] of distances) {
    if (reached.size === targets.size) break;
    const add = (node: ts.Node): void => void distances.set(node, distances.get(node) ?? distance + 1);
    for (const statement of statementsUsing(declaration, false)) add(statement);
    walk(declaration, (node) => {
      if (targets.has(node)) reached.add(node);
      const { leads, lost, enter } = stepFrom(node, targets);
      leads.forEach(add);
      const isBlind = lost ? isReference(node) || distance <= MAX_LOADER_DISTANCE : distance === 0 && loadsPacks(node);
      if (isBlind) unfollowed.push(node);
      return enter;
    });
  }
  const missing = new Set([...targets].filter((target) => !reached.has(target)).map(declarationName));
  return {
    reached,
    blind: unfollowed.filter((node) =>
      isReference(node) ? missing.has(importedAs(node) ?? node.text) : missing.size > 0,
    ),
  };
}

/** The top-level statements that go on to fill a variable, as `registry.add(pack)` does. */
export function statementsUsing(declaration: ts.Node, orDeclarations: boolean): ts.Node[] {
  if (!ts.isVariableDeclaration(declaration)) return [];
  const statements = usesOf(declaration).flatMap(
    (use) => ts.findAncestor(use, (node) => ts.isSourceFile(node.parent)) ?? [],
  );
  const runs = (node: ts.Node): boolean => !ts.isDeclarationStatement(node) && !ts.isVariableStatement(node);
  return [...new Set(statements)].filter((node) => runs(node) || (orDeclarations && ts.isFunctionDeclaration(node)));
}

/** `compose([...discover()])` or `compose(discover())`, where `discover` is not the project's to read. */
function loadsPacks(node: ts.Node): boolean {
  if (!ts.isCallExpression(node) || isModuleLoad(node) || !ts.isIdentifier(node.expression)) return false;
  const { parent } = wrapped(node);
  const isComposed =
    ts.isCallExpression(parent) && parent.arguments.length === 1 && /^compose/.test(lastName(parent.expression));
  return (isComposed || ts.isSpreadElement(parent)) && evaluate(node.expression).kind !== "closure";
}

interface Step {
  leads: ts.Node[];
  enter: boolean;
  lost?: boolean;
}

const STOP: Step = { leads: [], enter: false };
const ON: Step = { leads: [], enter: true };

function stepFrom(node: ts.Node, targets: ReadonlySet<ts.Node>): Step {
  if (ts.isSourceFile(node)) return { leads: everythingIn(node), enter: false };
  // What a tool's own code mentions is not thereby registered, but a pack may take in another pack.
  if (targets.has(node)) return ts.isObjectLiteralExpression(node) ? ON : STOP;
  if (isFunction(node) && ts.findAncestor(node, (outer) => targets.has(outer))) return STOP;
  if (!isCode(node) || isOperation(node, ts.SyntaxKind.InstanceOfKeyword)) return STOP;
  if (isReference(node)) return fromName(node);
  if (isModuleLoad(node)) return fromLoad(node);
  return ts.isPropertyAccessExpression(node) ? fromAccess(node) : ON;
}

function fromName(node: ts.Identifier): Step {
  const declaration = declarationOf(node);
  if (!declaration || ts.isParameter(declaration)) return STOP;
  const origin = ts.isBindingElement(declaration) ? destructuredOrigin(declaration) : follow(declaration);
  return origin ? { leads: [origin], enter: false } : { ...STOP, lost: true };
}

function destructuredOrigin(element: ts.BindingElement): ts.Node | undefined {
  const holder = ts.walkUpBindingElementsAndPatterns(element);
  const source = holder.initializer && holder.name === element.parent ? evaluate(holder.initializer) : undefined;
  const file =
    source && (source.kind === "module" || wholeExport(source.node.getSourceFile()) === source.node)
      ? source.node.getSourceFile()
      : undefined;
  return (file && exportOf(file, element.propertyName?.getText() ?? ownName(element) ?? "")) ?? holder;
}

function fromLoad(node: ts.CallExpression): Step {
  const specifier = specifierOf(node);
  if (specifier === undefined) return { ...ON, lost: true };
  const { parent } = wrapped(node);
  const file = importedFile(specifier, node);
  // Each destructured name is followed where it is used.
  const narrowed = ts.isVariableDeclaration(parent) && ts.isObjectBindingPattern(parent.name);
  return file && !narrowed ? { leads: [file], enter: false } : STOP;
}

function fromAccess(node: ts.PropertyAccessExpression): Step {
  if (/^(import\.meta\.glob|require\.context)/.test(node.getText())) return { ...STOP, lost: true };
  const { expression, name } = node;
  const isOwn = expression.kind === ts.SyntaxKind.ThisKeyword;
  if (isOwn)
    return {
      leads: ts.findAncestor(node, ts.isClassLike)?.members.filter((member) => ownName(member) === name.text) ?? [],
      enter: false,
    };
  const declaration = ts.isIdentifier(expression) ? declarationOf(expression) : undefined;
  const owner = declaration && follow(declaration);
  if (owner && ts.isSourceFile(owner)) return { leads: [exportOf(owner, name.text) ?? []].flat(), enter: false };
  // `ShellTool.Name` only borrows a constant.
  return owner && ts.isClassLike(owner) && evaluate(node).kind === "scalar" ? STOP : ON;
}

function everythingIn(file: ts.SourceFile): ts.Node[] {
  const exported = [...exportedNames(file).names].flatMap((name) => exportOf(file, name) ?? []);
  return [...exported, ...file.statements.filter(ts.isExpressionStatement)];
}
