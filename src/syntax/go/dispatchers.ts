import { isDispatchingName, isToolName, outermostArms } from "../dispatch.js";
import { branchingsOf, testedName, type GoArm, type GoBranching } from "./branchings.js";
import type { File } from "./file.js";
import { ownName, qualifiedName } from "./names.js";
import { childrenOf, contains, field, FUNCTIONS, lastName, spanOf, typesIn, type Node } from "./nodes.js";
import type { ToolFunctions } from "./tool-functions.js";
import type { Values } from "./values.js";

const CALL_TOOL = /^tools\/call$|MethodToolsCall$/;
const OTHER_METHOD = /^(prompts|resources|completion)\//;
const OTHER_REQUEST = /^(GetPrompt|ReadResource|Complete)(Request|Params)$/;

export interface GoDispatch {
  /** The arms of every dispatcher, in source order. */
  arms: GoArm[];
  otherLabels: string[];
  missingDispatchers: string[];
}

interface Context {
  file: File;
  values: Values;
  /** The arms that serve a JSON-RPC method, in a server that speaks it by hand. */
  methods: GoArm[];
  switches: GoBranching[];
  /** Both by `id`. */
  handlers: ReadonlySet<number>;
  configured: ReadonlySet<number>;
}

/** Finds the switches and `if` runs that choose a tool's code by its name. `named` are dispatchers from the config. */
export function dispatchOf(file: File, values: Values, tools: ToolFunctions, named: readonly string[]): GoDispatch {
  const branchings = branchingsOf(file, values);
  const functionsByName = named.map((name) => functionsNamed(name, file, values));
  const context: Context = {
    file,
    values,
    methods: branchings.flatMap(({ arms }) => arms.filter((arm) => has(arm, CALL_TOOL) || has(arm, OTHER_METHOD))),
    switches: branchings.filter(({ kind }) => kind === "switch"),
    handlers: new Set([...tools.declared, ...tools.presumed].map(({ id }) => id)),
    configured: new Set(functionsByName.flat().map(({ id }) => id)),
  };
  const dispatchers = new Set(branchings.filter((branching) => isDispatcher(branching, context)));
  const others = branchings.filter((branching) => !dispatchers.has(branching)).flatMap(({ arms }) => arms);
  return {
    arms: outermostArms(
      [...dispatchers].flatMap(({ arms }) => arms),
      ({ body }) => spanOf(body),
    ),
    otherLabels: [...new Set(others.flatMap(({ labels }) => labels.map(({ name }) => name)))],
    missingDispatchers: named.filter((_, index) => functionsByName[index]?.length === 0),
  };
}

const has = ({ labels }: GoArm, pattern: RegExp): boolean => labels.some(({ name }) => pattern.test(name));
const labelCount = ({ arms }: GoBranching): number => arms.reduce((sum, arm) => sum + arm.labels.length, 0);

/** A method may be written `route`, `Server.route` or `(*Server).route`. */
function functionsNamed(name: string, file: File, values: Values): Node[] {
  const plain = (text: string): string => `.${text.replace(/[(*)]/g, "")}`;
  const functions = file.root.descendantsOfType(FUNCTIONS);
  return functions.filter((fn) => plain(qualifiedName(fn, file, values)).endsWith(plain(name)));
}

function isDispatcher(branching: GoBranching, context: Context): boolean {
  const { node, tested } = branching;
  const testsName = isToolName(testedName(tested), context.file.version) || isRequestName(tested, context);
  if (!testsName && context.configured.size === 0) return false;
  const functions = context.file.functionsAround(node);
  const configured = functions.find(({ id }) => context.configured.has(id));
  if (configured) return testsName || choosesTool(branching, configured, context);
  return (
    testsName && (servesCallTool(branching, functions, context) ?? looksLikeDispatch(branching, functions, context))
  );
}

/** Resolving a name lists all the locals of its function, so the text is asked first. */
function isRequestName(tested: Node, { file, values }: Context): boolean {
  return file.text.includes(".Params.Name") && /^[\w.]+\.Params\.Name$/.test(values.resolve(tested).text);
}

/** In a configured dispatcher any value may be tested, so only a stray `if` on something else is left out. */
function choosesTool(branching: GoBranching, fn: Node, { switches }: Context): boolean {
  if (branching.kind === "switch" || labelCount(branching) > 1) return true;
  const tested = switches.filter(({ node }) => contains(fn, node)).map((other) => testedName(other.tested));
  return tested.length === 0 || tested.includes(testedName(branching.tested));
}

/** True for the name in a call-tool request, false inside the handler of another request, and otherwise undefined. */
function servesCallTool({ node, tested }: GoBranching, functions: Node[], context: Context): boolean | undefined {
  const method = context.methods.find(({ body }) => contains(body, node));
  if (method) return has(method, CALL_TOOL);
  const types = functions.flatMap((fn) => typesIn(field(fn, "parameters"))).map((type) => lastName(type) ?? "");
  if (types.some((type) => OTHER_REQUEST.test(type))) return false;
  const readsRequest = /\bparams\.Name\b/i.test(context.values.resolve(tested).text);
  return (readsRequest && types.some((type) => type.startsWith("CallTool"))) || undefined;
}

function looksLikeDispatch(branching: GoBranching, functions: Node[], { values, handlers }: Context): boolean {
  // Handlers are often called `handleSearchTool`, and a name that they test is one of their arguments.
  if (functions.some(({ id }) => handlers.has(id))) return false;
  const labels = labelCount(branching);
  const working = branching.arms.filter(passesContext).length;
  if (functions.some((fn) => isDispatchingName(ownName(fn, values).replace(/^\(.*?\)\.|\(.*/s, ""), values.version))) {
    return branching.kind === "switch" || labels > 1 || working > 0;
  }
  return labels >= 3 && working * 2 >= branching.arms.length;
}

/** Go has no `await`. What marks a call that does real work is that it is given the context. */
function passesContext({ body }: GoArm): boolean {
  const isContext = (argument: Node | undefined): boolean => /ctx$|\.Context\(\)$/i.test(argument?.text ?? "");
  return body.descendantsOfType("argument_list").some((list) => isContext(childrenOf(list)[0]));
}
