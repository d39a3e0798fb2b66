import { ts } from "ts-morph";
import { importsOf } from "../imports/bindings.js";
import type { Module } from "../workspace/workspace.js";
import type { TopLevel } from "./declarations.js";
import { effectOf, runAtLoad, type LoadEffect } from "./load-effects.js";
import type { Reference } from "./references.js";

/** Any other global may be one that an earlier statement sets up, as a polyfill does. */
const ALWAYS_THERE =
  /^(undefined|NaN|Infinity|Object|Array|String|Number|Symbol|RegExp|Math|JSON|\w*Error|(Weak)?(Map|Set))$/;

const effects = new WeakMap<TopLevel, LoadEffect>();

/** Whether it could show if a statement ran before one that stands above it. */
export function overtakes(later: TopLevel, earlier: TopLevel, module: Module): boolean {
  if (isVar(later.statement) && earlier.references.some(({ name }) => later.names.includes(name))) return true;
  const both = [typedEffectOf(later, module), typedEffectOf(earlier, module)];
  return both.includes("acts") && !both.includes("none");
}

function typedEffectOf(part: TopLevel, module: Module): LoadEffect {
  const effect = effects.get(part) ?? (part.effect === "acts" ? "acts" : readsState(part, module) ? "reads" : "none");
  effects.set(part, effect);
  return effect;
}

/** The checker knows more than the syntax: an enum's member never changes, and another module's variable may. */
function readsState({ statement, references }: TopLevel, { source, checker }: Module): boolean {
  if (ts.isExportDeclaration(statement)) return false;
  if (isVar(statement)) return true;
  const symbolAt = (node: ts.Node): ts.Symbol | undefined => {
    const symbol = checker.getSymbolAtLocation(node);
    return symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  };
  const isEnumMember = (node: ts.Node): boolean =>
    ts.isPropertyAccessExpression(node) && ((symbolAt(node)?.flags ?? 0) & ts.SymbolFlags.EnumMember) !== 0;
  const isVariable = (node: ts.Node): boolean => {
    const declaration = symbolAt(node)?.valueDeclaration;
    return !declaration || (ts.isVariableDeclaration(declaration) && !(declaration.parent.flags & ts.NodeFlags.Const));
  };
  const isGlobal = ({ name, node }: Reference): boolean =>
    !ALWAYS_THERE.test(name) && !checker.resolveName(name, node, ts.SymbolFlags.Value | ts.SymbolFlags.Alias, true);
  const mayChange = (reference: Reference): boolean =>
    imported.has(reference.name) ? isVariable(reference.node) : isGlobal(reference);
  const running = new Set(runAtLoad(statement));
  const imported = new Set(importsOf(source).map(({ local }) => local));
  return (
    [...running].some((node) => effectOf(node) === "reads" && !isEnumMember(node)) ||
    references.some((reference) => running.has(reference.node) && mayChange(reference))
  );
}

/** A `var` can be read before its line, and is undefined then. */
function isVar(statement: ts.Statement): boolean {
  return ts.isVariableStatement(statement) && !(statement.declarationList.flags & ts.NodeFlags.BlockScoped);
}
