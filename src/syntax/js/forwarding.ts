import type { TSESTree } from "@typescript-eslint/types";
import { isFunction, stringOf, unwrap, type Node, type Path } from "./nodes.js";
import { assignedBy, declaredBy, keepsResultOfCall, returnedBy, stepsOf } from "./results.js";
import type { Script } from "./sightings.js";
import type { Functions } from "./tool-functions.js";

/** The calls whose result a short body hands back as its own. */
export function forwardingCalls(
  { module, version }: Script,
  body: readonly Node[],
  from: Path,
): TSESTree.CallExpression[] {
  const steps = body.flatMap(stepsOf);
  // Parse, do the work, present: here the returned call is one named step of three, not the real handler.
  if (steps.filter(keepsResultOfCall).length >= 2) return [];
  // `result = await search(args); break;` is how an arm returns to what follows its switch.
  const assigns = version >= 2 && !steps.some(({ type }) => type === "ReturnStatement");
  const results = steps.flatMap((step) => [...returnedBy(step), ...(assigns ? assignedBy(step) : [])]);
  // `const result = await search(args); return result;`
  const kept = version >= 2 ? steps.flatMap(declaredBy) : [];
  const behind = (node: Node): Node => kept.find((value) => value === module.resolve(node, from)) ?? node;
  return results.map(behind).filter((node) => node.type === "CallExpression");
}

/** The functions that a short body only forwards to. */
export function forwardedTo(script: Script, body: readonly Node[], from: Path): Functions {
  const { module, references, version } = script;
  return forwardingCalls(script, body, from).flatMap((call): Functions => {
    const unit = module.functionOf(call.callee, from);
    if (unit) return [unit];
    if (version < 2 || !onlyPassesOn(script, call)) return [];
    return references.functionsAmong(references.targetsOf(call.callee, from), from);
  });
}

/**
 * `request("GET", "/issues", args)` tells a shared function what to do, and `reply(await search(args))` presents
 * what is already done. Neither callee is this tool's code.
 */
export function onlyPassesOn({ module }: Script, call: TSESTree.CallExpression): boolean {
  const written = (node: Node): Node | null | undefined =>
    node.type === "Identifier" ? module.initializerOf(node) : node;
  return !call.arguments.some((argument) => instructs(unwrap(argument)) || isAwaitedWork(written(argument)));
}

function instructs(node: Node): boolean {
  return stringOf(node) !== undefined || isFunction(node) || ["TemplateLiteral", "ArrayExpression"].includes(node.type);
}

/** A call with no arguments only fetches something that the tool needs, such as a client. */
function isAwaitedWork(value: Node | null | undefined): boolean {
  const awaited = value?.type === "AwaitExpression" ? unwrap(value) : undefined;
  return awaited?.type === "CallExpression" && awaited.arguments.length > 0;
}
