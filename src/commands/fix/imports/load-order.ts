import { ts } from "ts-morph";
import { loadEffectOf, runAtLoad } from "../modules/load-effects.js";
import type { Workspace } from "../workspace/workspace.js";
import { importsOf } from "./bindings.js";
import { isScript, linksOf } from "./graph.js";

/**
 * The modules with effects that loading a file runs before it, in order. A package counts only where it is imported for
 * its effects alone. Two states with the same list load alike.
 */
export function effectsBefore(workspace: Workspace, file: string): string[] {
  const order: string[] = [];
  const seen = new Set([file]);
  const visit = (importer: string): void => {
    for (const link of linksOf(workspace, importer)) {
      const name = link.file ?? link.specifier;
      if (link.when !== "load" || seen.has(name) || (link.file === undefined && !link.bare)) continue;
      seen.add(name);
      if (link.file !== undefined) visit(link.file);
      if (link.bare || (isScript(name) && workspace.summary(name, actsOnOthers))) order.push(name);
    }
  };
  visit(file);
  return order;
}

/**
 * The fewest of `candidates` that a file must go on loading where it does, for the order of effects to stay: the
 * `keepLoading` of `editImports`. `attempt` gives the edited state. Undefined where even all of them do not keep it.
 */
export function specifiersToKeep(
  before: Workspace,
  file: string,
  candidates: readonly string[],
  attempt: (keepLoading: ReadonlySet<string>) => Workspace,
): Set<string> | undefined {
  const order = effectsBefore(before, file);
  const acting = new Set(order);
  const holds = (kept: ReadonlySet<string>): boolean =>
    effectsBefore(attempt(kept), file)
      .filter((each) => acting.has(each))
      .join("\0") === order.join("\0");
  if (holds(new Set())) return new Set();
  const kept = new Set(candidates);
  if (!holds(kept)) return undefined;
  for (const candidate of candidates) {
    kept.delete(candidate);
    if (!holds(kept)) kept.add(candidate);
  }
  return kept;
}

/** A module that only builds its own constants, with `new` or with a package's help, may load at any time. */
function actsOnOthers(source: ts.SourceFile): boolean {
  const fromPackages = importsOf(source).filter(({ specifier }) => /^(@?[a-z])(?!\/)/.test(specifier));
  const builds = (call: ts.CallExpression): boolean => {
    const root = /^[\w$]+/.exec(call.expression.getText())?.[0];
    return root === "require" || fromPackages.some(({ local }) => local === root);
  };
  return source.statements.some((statement) => {
    if (loadEffectOf(statement) !== "acts") return false;
    if (ts.isExpressionStatement(statement) && setsOwnMember(statement.expression)) return false;
    if (!ts.isVariableStatement(statement) && !ts.isClassDeclaration(statement)) return true;
    const parts = runAtLoad(statement);
    return parts.some(
      (node) => ts.isAwaitExpression(node) || ts.isDecorator(node) || (ts.isCallExpression(node) && !builds(node)),
    );
  });
}

/** As in `exports.a = b` or `A.prototype.b = function …`. */
function setsOwnMember(expression: ts.Expression): boolean {
  if (!ts.isBinaryExpression(expression) || runAtLoad(expression).some(ts.isCallExpression)) return false;
  const root = /^[\w$]+/.exec(expression.left.getText())?.[0] ?? "";
  const isImported = importsOf(expression.getSourceFile()).some(({ local }) => local === root);
  const isOwn = new RegExp(`^(export )?(var|let|const|function|class) ${root.replaceAll("$", "\\$")}\\b`, "m");
  return root === "module" || root === "exports" || (!isImported && isOwn.test(expression.getSourceFile().text));
}
