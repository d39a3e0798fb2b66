import { ts } from "ts-morph";
import type { TypedModule } from "../workspace/workspace.js";
import { isChangingName } from "./changing-names.js";
import type { TopLevel } from "./declarations.js";
import { withNeeds, type Declaration } from "./graph.js";
import { effectOf, isReadingByName, runAtLoad, type LoadEffect } from "./load-effects.js";
import { isValueReference } from "./references.js";

const effects = new WeakMap<TopLevel, LoadEffect>();

/** Whether it could show if a statement ran before one that stands above it. */
export function overtakes(later: TopLevel, earlier: TopLevel, module: TypedModule): boolean {
  const effect = typedEffectOf(later, module);
  if (effect === "reads" && isPlainExport(earlier.statement)) return false;
  const both = [effect, typedEffectOf(earlier, module)];
  return both.includes("acts") && !both.includes("none");
}

/** A `var` can be read before its line, and is undefined then. Gives the first statement that may see it so. */
export function seenUndefinedBy(variable: Declaration, declarations: readonly Declaration[]): TopLevel | undefined {
  const last = variable.parts.findLast(({ statement }) => isVar(statement));
  if (!last) return undefined;
  const isAbove = ({ start, statement }: TopLevel): boolean =>
    start < last.start && !ts.isFunctionDeclaration(statement);
  const above = declarations.flatMap(({ parts }) => parts).filter(isAbove);
  const isNamed = (node: ts.Node): boolean => isValueReference(node) && variable.names.includes(node.text);
  const direct = above.find(({ statement }) => runAtLoad(statement).some(isNamed));
  if (direct || !above.some(({ effect, statement }) => effect !== "none" && !isPlainExport(statement))) return direct;
  return declarations.flatMap((each) => (withNeeds([each]).has(variable) ? each.parts : [])).find(isAbove);
}

/** As in `exports.a = a`, which only code that stays can see. */
function isPlainExport(statement: ts.Statement): boolean {
  if (!ts.isExpressionStatement(statement) || !ts.isBinaryExpression(statement.expression)) return false;
  const { left, right } = statement.expression;
  const isExport = /^(module\.)?exports(\.[\w$]+)?$/.test(left.getText());
  return isExport && runAtLoad(right).every((node) => effectOf(node) === "none");
}

function typedEffectOf(part: TopLevel, module: TypedModule): LoadEffect {
  const acts = (): boolean =>
    part.effect === "acts" || runAtLoad(part.statement).some((node) => runsOwnCode(node, module));
  const effect = effects.get(part) ?? (acts() ? "acts" : readsState(part, module) ? "reads" : "none");
  effects.set(part, effect);
  return effect;
}

/** `socket.join(…)` only looks like a list's method, and taking items from a generator uses them up. */
function runsOwnCode(node: ts.Node, { checker, program }: TypedModule): boolean {
  const isOwn = (member: ts.Symbol | undefined): boolean =>
    member?.declarations?.some((each) => !program.isSourceFileDefaultLibrary(each.getSourceFile())) ?? false;
  if (ts.isCallExpression(node)) return isReadingByName(node) && isOwn(checker.getSymbolAtLocation(node.expression));
  const iterated = ts.isSpreadElement(node) ? node.expression : ts.isArrayBindingPattern(node) ? node : undefined;
  const members = iterated ? checker.getTypeAtLocation(iterated).getProperties() : [];
  return members.some((member) => member.name === "next" || (member.name.startsWith("__@iterator") && isOwn(member)));
}

/** The checker knows more than the syntax: an enum's member never changes, and a bare name may. */
function readsState({ statement }: TopLevel, { checker }: TypedModule): boolean {
  if (ts.isExportDeclaration(statement)) return false;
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

function isVar(statement: ts.Statement): boolean {
  return ts.isVariableStatement(statement) && !(statement.declarationList.flags & ts.NodeFlags.BlockScoped);
}
