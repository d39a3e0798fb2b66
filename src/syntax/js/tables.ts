import { isToolName } from "../dispatch.js";
import { EVERY_VALUE } from "../tool-facts.js";
import type { DispatchSites } from "./dispatch-sites.js";
import type { Inventory } from "./inventory.js";
import { blockOf } from "./module.js";
import { dottedName, lastName, outermost, sourceOf, type Node, type Path } from "./nodes.js";
import type { Script } from "./sightings.js";
import { HANDLER_KEYS, PLAIN_HANDLER_KEYS } from "./styles/vocabulary.js";
import type { Functions } from "./tool-functions.js";

const MEMBERS = [...HANDLER_KEYS, ...PLAIN_HANDLER_KEYS];
/** A dispatcher keeps other functions by a tool's name too. */
const OTHER_TABLE = /format|render|valid|schema|pars|transform|summar|label|icon|title|saniti|normali|polic|guard/i;

/** The functions in each table that a dispatcher looks a tool's name up in, to call what it finds. */
export function tabledHandlers(script: Script, sites: DispatchSites): Functions {
  const { module, references } = script;
  return module.inventory.lookups.flatMap((lookup) => {
    const { table, key } = partsOf(lookup);
    if (!table || !key || OTHER_TABLE.test(lastName(table) ?? "")) return [];
    const steps = isByToolName(script, sites, lookup, table, key) ? stepsToCall(lookup, module.text) : undefined;
    return steps ? references.functionsAmong(references.targetsOf(table, lookup, [EVERY_VALUE, ...steps]), lookup) : [];
  });
}

function partsOf({ node }: Inventory["lookups"][number]): { table?: Node; key?: Node | undefined } {
  if (node.type === "MemberExpression") return { table: node.object, key: node.property };
  return node.callee.type === "MemberExpression" ? { table: node.callee.object, key: node.arguments[0] } : {};
}

function isByToolName(
  { module, version }: Script,
  sites: DispatchSites,
  lookup: Path,
  table: Node,
  key: Node,
): boolean {
  const name = lastName(key) ?? "";
  if (!isToolName(name, version)) return false;
  const unit = module.unitAround(lookup);
  const isDispatching = sites.isConfigured(unit) || sites.isNamed(unit) || sites.isReached(unit);
  const speaksForItself = /tool\w*[._]?name$/i.test(dottedName(key) ?? "") || sites.isCalledName(key, lookup);
  const doesWork = (unit?.awaits.length ?? 0) > 0 || /handlers|executors/i.test(lastName(table) ?? "");
  return sites.servesCallTool(lookup) ?? (isDispatching || (speaksForItself && doesWork));
}

/** The members between what is found and its call, which may go through a variable. Undefined if it is not called. */
function stepsToCall(found: Path, text: string): string[] | undefined {
  const { node, up } = outermost(found);
  switch (up?.node.type) {
    case "CallExpression":
      return up.node.callee === node ? [] : undefined;
    case "MemberExpression": {
      const member = lastName(up.node) ?? "";
      return MEMBERS.includes(member) && stepsToCall(up, text) ? [member] : undefined;
    }
    case "LogicalExpression":
    case "ConditionalExpression":
      return stepsToCall(up, text);
    case "VariableDeclarator":
      return stepsFromVariable(lastName(up.node.id), sourceOf(blockOf(up), text));
    default:
      return undefined;
  }
}

/** The walk keeps no list of a variable's uses, so its call is looked for in the text of its block. */
function stepsFromVariable(variable: string | undefined, block: string): string[] | undefined {
  if (variable === undefined) return undefined;
  const name = variable.replaceAll("$", "\\$");
  const call = new RegExp(String.raw`(?<![\w$.])${name}!?(?:\??\.(${MEMBERS.join("|")}))?(?:\?\.)?\(`);
  return call.exec(block)?.slice(1).filter(Boolean);
}
