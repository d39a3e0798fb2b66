import { ts } from "ts-morph";
import { callGlobal, callMethod } from "./builtins.js";
import { evaluate } from "./evaluate.js";
import { wholeExport } from "./exports.js";
import { listOf } from "./literals.js";
import { memberOf } from "./members.js";
import { importedFile } from "./modules.js";
import { lastName, returnsOf, unwrap } from "./nodes.js";
import type { Call } from "./nodes.js";
import { callSchemaLibrary } from "./schemas.js";
import { TOOL_MAKER } from "./signs.js";
import { inside, isAbsent, list, scalar, slot, textOf, unknown } from "./values.js";
import type { Closure, Env, List, Value } from "./values.js";

const MAX_CALL_DEPTH = 12;

export function evaluateCall(node: ts.CallExpression, env: Env): Value {
  if (isModuleLoad(node)) return loadedModule(node, env);
  const callee = unwrap(node.expression);
  const args = argumentsOf(node, env);
  const name = lastName(callee);
  const receiver = ts.isPropertyAccessExpression(callee) ? evaluate(callee.expression, env) : undefined;
  const builtIn =
    callGlobal(callee, args) ??
    callSchemaLibrary(name, receiver, args) ??
    (receiver && callMethod(name, receiver, args, env));
  if (builtIn) return builtIn;
  const target = receiver ? memberOf(receiver, name) : evaluate(callee, env);
  const result = target.kind === "closure" ? apply(target, args, env) : unknown(node);
  if (result.kind !== "unknown" || result.parts) return result;
  return (TOOL_MAKER.test(name) ? definitionAmong(args) : undefined) ?? unknown(node);
}

/** A `defineTool` that cannot be followed still stands for the definition that it is given. */
function definitionAmong({ items }: List): Value | undefined {
  return items.map((item) => item.value()).find((value) => value.kind === "table" && value.fields.has("name"));
}

export function argumentsOf(node: Call, env: Env): List {
  return listOf(node, node.arguments ?? [], env);
}

export function isModuleLoad(node: ts.Node): node is ts.CallExpression & { loads: true } {
  if (!ts.isCallExpression(node)) return false;
  const callee = node.expression;
  return callee.kind === ts.SyntaxKind.ImportKeyword || (ts.isIdentifier(callee) && callee.text === "require");
}

/** Undefined where it is computed at run time. */
export function specifierOf({ arguments: [specifier] }: ts.CallExpression, env?: Env): string | undefined {
  return specifier && textOf(evaluate(specifier, env));
}

function loadedModule(node: ts.CallExpression, env: Env): Value {
  const specifier = specifierOf(node, env);
  const file = specifier === undefined ? undefined : importedFile(specifier, node);
  if (!file) return unknown(node);
  const whole = ts.isIdentifier(node.expression) ? wholeExport(file) : undefined;
  return whole ? evaluate(whole) : { kind: "module", node: file };
}

/** What a function returns for these arguments. Only a function with one `return` has a known result. */
export function apply(closure: Closure, args: List, caller: Env): Value {
  const [only, ...others] = returnsOf(closure.node);
  const tooDeep = caller.stack.includes(closure.node) || caller.stack.length > MAX_CALL_DEPTH;
  return !only || others.length > 0 || tooDeep ? unknown(args.node) : evaluate(only, enter(closure, args, caller));
}

/** The inside of a call. After a spread that cannot be read, no parameter is known. */
export function enter({ node, env: home }: Closure, args: List, caller: Env): Env {
  const env = inside(home, { stack: [...caller.stack, node] });
  if (args.gaps.length > 0) return env;
  for (const [index, parameter] of parametersOf(node).entries()) {
    const value = (): Value => {
      if (parameter.dotDotDotToken) return list(parameter, args.items.slice(index));
      const given = args.items[index]?.value() ?? scalar(parameter, undefined);
      return isAbsent(given) && parameter.initializer ? evaluate(parameter.initializer, env) : given;
    };
    env.bindings.set(parameter, slot(parameter, value).value);
  }
  return env;
}

/** Without TypeScript's `this` parameter, which takes no argument. */
export function parametersOf(node: ts.SignatureDeclaration): ts.ParameterDeclaration[] {
  return node.parameters.filter(({ name }) => !ts.isIdentifier(name) || name.text !== "this");
}
