import type { TSESTree } from "@typescript-eslint/types";
import { unwrap, type Node, type Path } from "./nodes.js";
import { assignedBy, keepsResultOfCall, returnedBy, stepsOf } from "./results.js";
import type { Script } from "./sightings.js";
import type { Functions } from "./tool-functions.js";

/** The calls whose result a short body hands back as its own. */
export function forwardingCalls({ version }: Script, body: readonly Node[]): TSESTree.CallExpression[] {
  const steps = body.flatMap(stepsOf);
  // Parse, do the work, present: here the returned call is one named step of three, not the real handler.
  if (steps.filter(keepsResultOfCall).length >= 2) return [];
  // `result = await search(args); break;` is how an arm returns to what follows its switch.
  const assigns = version >= 2 && !steps.some(({ type }) => type === "ReturnStatement");
  const results = steps.flatMap((step) => [...returnedBy(step), ...(assigns ? assignedBy(step) : [])]);
  return results.filter((node) => node.type === "CallExpression");
}

/** The functions that a short body only forwards to. */
export function forwardedTo(script: Script, body: readonly Node[], from: Path): Functions {
  const { module, references, version } = script;
  return forwardingCalls(script, body).flatMap((call): Functions => {
    const unit = module.functionOf(call.callee, from);
    if (unit) return [unit];
    if (version < 2 || !onlyPassesOn(script, call, from)) return [];
    return references.functionsAmong(references.targetsOf(call.callee, from), from);
  });
}

/**
 * `request("GET", "/issues", args)` tells a shared function what to do, and `reply(await search(args))` presents
 * what is already done. Neither callee is this tool's code.
 */
export function onlyPassesOn({ module }: Script, call: TSESTree.CallExpression, from: Path): boolean {
  const instructs = (node: Node): boolean =>
    node.type === "TemplateLiteral" ||
    node.type === "ArrayExpression" ||
    node.type.includes("Function") ||
    (node.type === "Literal" && typeof node.value === "string");
  return call.arguments.every((argument) => !instructs(unwrap(argument)) && !isAwaitedWork(argument));

  function isAwaitedWork(argument: Node): boolean {
    const value = argument.type === "Identifier" ? module.initializerOf(argument) : argument;
    const awaited = value?.type === "AwaitExpression" ? module.resolve(value, from) : undefined;
    return awaited?.type === "CallExpression" && awaited.arguments.length > 0;
  }
}
