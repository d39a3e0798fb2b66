import { ts } from "ts-morph";
import { remembered } from "../../../collections.js";
import { findAll } from "../text/nodes.js";
import { standsAlone } from "./comments.js";
import type { Cut } from "./cuts/cut.js";
import type { Crossing } from "./flow/crossings.js";
import { isChanged } from "./flow/state.js";
import type { Variable } from "./flow/variables.js";
import { ancestorsOf, contains, unwrap } from "./tree.js";

// `let total = 0;` often stands well above the loop that adds to it. The piece that first uses such a variable declares
// it, which saves a parameter and turns `total = sum(items, total)` into `const total = sum(items)`.

/** A value that is the same whenever it is made, and whose making nothing can notice. */
const INERT = /^(-?\d+(\.\d+)?|true|false|null|undefined|\[\]|\{\}|"[^"\\]*"|'[^'\\]*'|new (Map|Set)(<.*>)?\(\))$/;

/** The statement that declares only this variable, with no value or an inert one. */
export function inertDeclarationOf({ declaration, kind }: Variable): ts.VariableStatement | undefined {
  if (!ts.isVariableDeclaration(declaration) || (kind !== "let" && kind !== "const")) return undefined;
  const statement = declaration.parent.parent;
  if (!ts.isVariableStatement(statement) || statement.declarationList.declarations.length > 1) return undefined;
  return !declaration.initializer || isInert(unwrap(declaration.initializer)) ? statement : undefined;
}

function isInert(value: ts.Expression): boolean {
  if (!INERT.test(value.getText())) return false;
  return !ts.isNewExpression(value) || !declaredIn(value.getSourceFile()).has(value.expression.getText());
}

/** A file may have a `Map` of its own, as with Immutable. */
const declaredIn = remembered((source: ts.SourceFile): Set<string> => {
  const declares = (node: ts.Identifier): boolean => ts.getNameOfDeclaration(node.parent as ts.Declaration) === node;
  const names = findAll(source, ts.isIdentifier).filter(declares);
  return new Set(names.map(({ text }) => text));
});

function movableDeclarationOf(variable: Variable): ts.VariableStatement | undefined {
  const statement = inertDeclarationOf(variable);
  return statement && standsAlone(statement) ? statement : undefined;
}

/** The crossing as it would be with its declaration inside the cut, or as it is where that cannot move or should not. */
export function adopted(cut: Cut, crossing: Crossing): Crossing {
  const { variable, inside, outside } = crossing;
  const [declaring, ...later] = outside;
  const statement = movableDeclarationOf(variable);
  if (!declaring?.declares || statement?.parent !== cut.first.parent || statement.end > cut.span[0]) return crossing;
  // A function declaration can be called from above.
  const isLater = (node: ts.Node): boolean =>
    node.pos >= cut.span[1] &&
    contains(statement.parent, node) &&
    !ancestorsOf(node, statement.parent).some(ts.isFunctionDeclaration);
  // A list that several pieces fill is best handed to each of them.
  const isFilledLater = variable.kind === "const" && later.some(({ node }) => isChanged(node));
  const isSet = later.length === 0 || inside.some(({ node }) => isChanged(node));
  if (cut.kind.takes === "expression" || isFilledLater || !isSet || !later.every(({ node }) => isLater(node))) {
    return crossing;
  }
  const readers = later.filter(({ reads }) => reads);
  return { variable, inside: [declaring, ...inside], outside: later, declared: true, readers };
}

/** The declarations above a cut that its piece takes in, in the order of the text. */
export function adoptionsOf({ cut, crossings }: { cut: Cut; crossings: readonly Crossing[] }): ts.VariableStatement[] {
  return crossings
    .filter(({ declared, variable }) => declared && variable.declaration.end <= cut.span[0])
    .flatMap(({ variable }) => movableDeclarationOf(variable) ?? [])
    .sort((a, b) => a.pos - b.pos);
}

/** Whether the cut declares a variable that it has no use for, and that a later piece might take in. */
export function passesThrough({ declared, inside, outside, variable }: Crossing): boolean {
  return declared && inside.length === 1 && outside.length > 0 && movableDeclarationOf(variable) !== undefined;
}
