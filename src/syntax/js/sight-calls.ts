import type { TSESTree } from "@typescript-eslint/types";
import { FORWARDER_SIZE } from "../measured.js";
import { isDefinition, isDescription, isName, isSchema, memberMatching, namesOtherKind, schemaIn } from "./evidence.js";
import type { Module } from "./module.js";
import { dottedName, isFunction, lastName, spanOf, stringOf, unwrap, type Node, type Path } from "./nodes.js";
import type { Parts, Script, Sighting } from "./sightings.js";
import type { CallStyle } from "./styles/style.js";
import { wrapsHandler } from "./styles/vocabulary.js";

type Call = Path<TSESTree.CallExpression>;

const NAMED_FOR_TOOLS = /tool(task)?$/i;
/** These take a tool's name too, to use the tool. */
const USES_TOOL = /^(call|execute|run|invoke|find|get|use|test|expect|mock)\w*tool$/i;

const CALLS_HANDLER = /\b((tool)?[hH]andler|cb|callback)\(/;

/** The tools whose handler is an argument of a call. */
export function sightCalls(script: Script, styles: readonly CallStyle[]): Sighting[] {
  const { module, references, version } = script;
  const isHandler = (node: Node, call: Call): boolean =>
    module.functionOf(node, call) !== undefined ||
    (version >= 2 && references.functionsAmong(references.targetsOf(node, call), call).length > 0);
  const sightings: Sighting[] = [];
  for (const call of module.inventory.calls) {
    const { arguments: given, callee } = call.node;
    const name = lastName(callee) ?? "";
    if (!NAMED_FOR_TOOLS.test(name) && !mayDefineTool(given)) continue;
    const fitting = styles.filter(({ leastArguments }) => given.length >= leastArguments);
    const named = fitting.find((style) => style.callee !== "any" && style.callee.test(name));
    const style = named ?? fitting.find((each) => each.callee === "any");
    if (!style) continue;
    const parts = named ? registered(script, call, isHandler) : wrapped(module, call, name, isHandler);
    if (parts && !(version >= 2 && adaptsAnyTool(module, call, parts.handler)))
      sightings.push({ style, path: call, parts });
  }
  return sightings;
}

type IsHandler = (node: Node, call: Call) => boolean;

/** The handler comes last, or in LangChain first. */
function registered({ module, version }: Script, call: Call, isHandler: IsHandler): Parts | undefined {
  const given = call.node.arguments;
  const ends = [given.at(-1), given[0]].filter((end) => end !== undefined);
  const isOwn = (node: Node): boolean => module.functionOf(node, call) !== undefined;
  const own = ends.find(isOwn) ?? (version >= 2 ? given.findLast(isOwn) : undefined);
  // The lone argument of `registry.addTool(tool)` is no function, even where it is imported.
  const handler = own ?? (given.length > 1 ? ends.find((end) => isHandler(end, call)) : undefined);
  // `registerAppTool(server, name, config, handler)` has its parts where no other call has them.
  const described = version >= 2 && handler && given.length > 3 ? describedIn(module, call) : {};
  return handler && { ...(described.name === given[1] && described), handler };
}

/** A callee that is named for tools needs less to show for it than any other. */
function wrapped(module: Module, call: Call, callee: string, isHandler: IsHandler): Parts | undefined {
  const given = call.node.arguments;
  if (namesOtherKind(callee) || USES_TOOL.test(callee)) return undefined;

  const parts = describedIn(module, call);
  const shown = [parts.description ?? parts.definition, parts.schema].filter(Boolean).length;
  if (shown < (NAMED_FOR_TOOLS.test(callee) ? 1 : 2)) return undefined;
  const taken = Object.values<Node | undefined>(parts);
  const rest = given.slice(given.findLastIndex((node) => taken.includes(node)) + 1);
  const handler = rest.find((node) => isFunction(unwrap(node))) ?? rest.find((node) => isHandler(node, call));
  return handler && { ...parts, handler };
}

/**
 * `server.tool(tool.name, ..., async (args) => { ... tool.handler(args) ... })` serves every tool of a list, and is
 * the handler of none. One that only forwards is kept, since it leads to the real ones.
 */
function adaptsAnyTool(module: Module, call: Call, handler: Node): boolean {
  const [name = handler] = call.node.arguments;
  const unit = module.functionOf(handler, call);
  const isAnyName = /^((tool|def|definition|t)\.[\w.]+|name|toolName)$/.test(dottedName(name) ?? "");
  if (!unit || !isAnyName || module.stringOf(name, call) !== undefined) return false;
  const span = spanOf(unit.path.node);
  const code = module.text.slice(...span);
  return module.statementsIn(span) > FORWARDER_SIZE && (wrapsHandler(code) || CALLS_HANDLER.test(code));
}

/** Nearly every call ends here, before anything is looked up: a description is written out, or is named for one. */
function mayDefineTool(given: readonly Node[]): boolean {
  if (!mayBeFunction(given.at(-1)) && !mayBeFunction(given.at(-2))) return false;
  const describes = (argument: Node, index: number): boolean => {
    const node = unwrap(argument);
    if (node.type === "ObjectExpression") return memberMatching(node, /^(description|inputSchema)$/) !== undefined;
    if (index === 0 || given.length < 3) return false;
    const isProse =
      stringOf(node)?.includes(" ") ?? (node.type === "TemplateLiteral" || node.type === "BinaryExpression");
    return isProse || /desc|schema|shape|config|definition/i.test(lastName(node) ?? "");
  };
  return given.slice(0, -1).some(describes);
}

function mayBeFunction(argument: Node | undefined): boolean {
  return argument !== undefined && /Function|Identifier|Member|Call/.test(unwrap(argument).type);
}

/** Nothing, unless the tool has a name: as one of the first two arguments, or in its definition. */
function describedIn(module: Module, call: Call): Omit<Parts, "handler"> {
  const given: readonly Node[] = call.node.arguments.slice(0, -1);
  const objectOf = (node: Node): Node => module.resolve(node, call);
  const definition = given.find(
    (node) => isDefinition(module, objectOf(node), call) || memberMatching(objectOf(node), /^description$/),
  );
  if (definition) {
    const name = nameAmong(module, given.slice(0, given.indexOf(definition)), call);
    const schema = schemaIn(module, objectOf(definition), call)?.value ?? undefined;
    if (name ?? memberMatching(objectOf(definition), /^name$/)) return { name, definition, schema };
  }
  const name = nameAmong(module, given.slice(0, 2), call);
  if (!name) return {};
  const after = given.slice(given.indexOf(name) + 1);
  const description = after.findLast((node) => isDescription(module, node, call));
  return { name, description, schema: after.find((node) => isSchema(module, node, call)) };
}

/** The server may come first, and be called `toolServer`. */
function nameAmong(module: Module, given: readonly Node[], call: Call): Node | undefined {
  return given.find((node) => isName(module, node, call) && !/server$/i.test(lastName(node) ?? ""));
}
