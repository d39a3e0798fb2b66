import { ts } from "ts-morph";
import { evaluate, keyOf } from "./evaluate.js";
import { memberOf } from "./members.js";
import { afterMutations } from "./mutations.js";
import { enclosingFunction, lastName, ownName } from "./nodes.js";
import { declarationsIn, usesOf } from "./scope.js";
import { isAbsent, scalar, slot, table, TOP, unknown } from "./values.js";
import type { Env, Slot, TableValue, Value } from "./values.js";

/** The value of what `originOf` found, in the call that `env` describes. */
export function valueOfDeclaration(declaration: ts.Node, env: Env = TOP): Value {
  for (let scope: Env | undefined = env; scope && scope !== TOP; scope = scope.outer) {
    const bound = scope.bindings.get(declaration);
    if (bound) return bound();
  }
  const home = isLocal(declaration) ? env : TOP;
  const value = home.bindings.get(declaration) ?? slot(declaration, () => declaredValue(declaration, home)).value;
  home.bindings.set(declaration, value);
  return value();
}

function isLocal(declaration: ts.Node): boolean {
  const isLoop = (node: ts.Node): boolean => ts.isIterationStatement(node, false);
  return (enclosingFunction(declaration) ?? ts.findAncestor(declaration, isLoop)) !== undefined;
}

function declaredValue(node: ts.Node, env: Env): Value {
  if (ts.isSourceFile(node)) return { kind: "module", node };
  if (ts.isVariableDeclaration(node)) return variableValue(node, env);
  if (ts.isBindingElement(node)) return destructuredValue(node, env);
  if (ts.isParameter(node)) return promisedValue(node, env);
  if (ts.isEnumDeclaration(node)) return enumTable(node);
  if (ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node)) return evaluate(node.initializer ?? node, env);
  return ts.isModuleDeclaration(node) ? namespaceTable(node) : evaluate(node, env);
}

function variableValue(node: ts.VariableDeclaration, env: Env): Value {
  if (!node.initializer) return unknown(node);
  const value = evaluate(node.initializer, env);
  const constant = (node.parent.flags & ts.NodeFlags.Const) !== 0;
  if (constant && value.kind !== "list" && value.kind !== "table") return value;
  return afterMutations(value, usesOf(node), env);
}

function destructuredValue(node: ts.BindingElement, env: Env): Value {
  const pattern = node.parent;
  const key = ts.isArrayBindingPattern(pattern) ? String(pattern.elements.indexOf(node)) : keyOf(node, env);
  if (key === undefined || node.dotDotDotToken) return unknown(node);
  const value = memberOf(valueOfDeclaration(pattern.parent, env), key, node);
  return isAbsent(value) && node.initializer ? evaluate(node.initializer, env) : value;
}

/** Outside a call a parameter is unknown, except for the `m` of `import("./x").then((m) => ...)`. */
function promisedValue(node: ts.ParameterDeclaration, env: Env): Value {
  const call = node.parent.parent;
  if (!ts.isCallExpression(call) || call.arguments[0] !== node.parent) return unknown(node);
  const callee = call.expression;
  return ts.isPropertyAccessExpression(callee) && lastName(callee) === "then"
    ? evaluate(callee.expression, env)
    : unknown(node);
}

function enumTable(node: ts.EnumDeclaration): TableValue {
  const fields = node.members.map((member, index): [string, Slot] => {
    const name = ownName(member) ?? "";
    const value = (): Value => {
      const written = member.initializer ? evaluate(member.initializer) : scalar(member, index);
      return written.kind === "scalar" ? { ...written, member: name } : written;
    };
    return [name, slot(member, value)];
  });
  return table(node, fields);
}

function namespaceTable(node: ts.ModuleDeclaration): Value {
  if (!node.body || !ts.isModuleBlock(node.body)) return unknown(node);
  const members = [...declarationsIn(node.body)];
  return table(
    node,
    members.map(([name, member]) => [name, slot(member, () => valueOfDeclaration(member))]),
  );
}
