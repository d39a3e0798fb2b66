import { ts } from "ts-morph";
import type { TypedModule } from "../workspace/workspace.js";
import { isChangingName } from "./changing-names.js";
import type { TopLevel } from "./declarations.js";
import { effectOf, runAtLoad, type LoadEffect } from "./load-effects.js";

const effects = new WeakMap<TopLevel, LoadEffect>();

/** Whether it could show if a statement ran before one that stands above it. */
export function overtakes(later: TopLevel, earlier: TopLevel, module: TypedModule): boolean {
  if (isVar(later.statement) && earlier.references.some(({ name }) => later.names.includes(name))) return true;
  const both = [typedEffectOf(later, module), typedEffectOf(earlier, module)];
  return both.includes("acts") && !both.includes("none");
}

function typedEffectOf(part: TopLevel, module: TypedModule): LoadEffect {
  const effect = effects.get(part) ?? (part.effect === "acts" ? "acts" : readsState(part, module) ? "reads" : "none");
  effects.set(part, effect);
  return effect;
}

/** The checker knows more than the syntax: an enum's member never changes, and a bare name may. */
function readsState({ statement }: TopLevel, { checker }: TypedModule): boolean {
  if (ts.isExportDeclaration(statement)) return false;
  if (isVar(statement)) return true;
  const symbolAt = (node: ts.Node): ts.Symbol | undefined => {
    const symbol = checker.getSymbolAtLocation(node);
    return symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  };
  const isEnumMember = (node: ts.Node): boolean =>
    ts.isPropertyAccessExpression(node) && ((symbolAt(node)?.flags ?? 0) & ts.SymbolFlags.EnumMember) !== 0;
  return runAtLoad(statement).some(
    (node) => (effectOf(node) === "reads" && !isEnumMember(node)) || isChangingName(node, checker),
  );
}

/** A `var` can be read before its line, and is undefined then. */
function isVar(statement: ts.Statement): boolean {
  return ts.isVariableStatement(statement) && !(statement.declarationList.flags & ts.NodeFlags.BlockScoped);
}
