import { ts } from "ts-morph";
import { loadEffectOf, runAtLoad, type LoadEffect } from "../modules/load-effects.js";
import { isValueReference } from "../modules/references.js";
import { importsOf, isImport } from "./bindings.js";
import { isRelative } from "./specifiers.js";

/** What loading a module means for the others. */
export function roleAtLoad(source: ts.SourceFile): LoadEffect {
  return actsOnOthers(source) ? "acts" : readsOfOthers(source) ? "reads" : "none";
}

const GLOBAL_STATE = ["process", "globalThis", "global", "window", "self", "document"];

/** What others may have set: the environment, or an object of the project that is no class, enum or constant. */
function readsOfOthers(source: ts.SourceFile): boolean {
  const objects = importsOf(source).filter(({ local, specifier }) => isRelative(specifier) && /^[a-z]/.test(local));
  const shared = new Set([...GLOBAL_STATE, ...objects.map(({ local }) => local)]);
  return source.statements
    .filter((statement) => !isImport(statement) && loadEffectOf(statement) !== "none")
    .flatMap(runAtLoad)
    .some((node) => isValueReference(node) && shared.has(node.text));
}

/** As `dotenv.config()` does, whatever it returns. */
const SETS_UP = /\b(config(ure|Dotenv)?|load(Env\w*)?|init(iali[sz]e\w*)?|install|register|setup)$/;

/** A module that only builds its own constants, with `new` or with a package's help, may load at any time. */
function actsOnOthers(source: ts.SourceFile): boolean {
  const fromPackages = importsOf(source).filter(({ specifier }) => /^(@?[a-z])(?!\/)/.test(specifier));
  const builds = (call: ts.CallExpression): boolean => {
    const root = /^[\w$]+/.exec(call.expression.getText())?.[0];
    if (SETS_UP.test(call.expression.getText())) return false;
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
