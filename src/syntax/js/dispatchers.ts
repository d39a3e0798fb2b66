import { isDispatchingName, isToolName, outermostArms } from "../dispatch.js";
import { countBelow } from "../lines.js";
import { branchingsOf, type Arm, type Branching } from "./branchings.js";
import type { Module } from "./module.js";
import { ancestors, dottedName, lastName, memberName, outermost, receivingCall } from "./nodes.js";
import { sourceOf, stringOf, type Node } from "./nodes.js";
import type { Unit } from "./inventory.js";

const CALL_TOOL_REQUEST = /call_?tool|tools\/call/i;

export interface Dispatch {
  /** The arms of every dispatcher, in source order. */
  arms: Arm[];
  otherLabels: string[];
  missingDispatchers: string[];
}

interface Context {
  module: Module;
  /** The functions and calls that serve a request, and whether that is the call-tool request. */
  requests: Map<Node, boolean>;
  toolFunctions: ReadonlySet<Unit>;
  configured: ReadonlySet<Unit>;
}

/** Finds the switches and `if` runs that choose a tool's code by its name. `named` are dispatchers from the config. */
export function dispatchOf(module: Module, toolFunctions: ReadonlySet<Unit>, named: readonly string[]): Dispatch {
  const unitsByName = named.map((name) => module.inventory.units.filter((unit) => isNamed(module, unit, name)));
  const context = { module, requests: requestsOf(module), toolFunctions, configured: new Set(unitsByName.flat()) };
  const arms: Arm[] = [];
  const otherLabels = new Set<string>();
  for (const branching of branchingsOf(module)) {
    const dispatches = isDispatcher(branching, context);
    for (const arm of branching.arms) {
      if (dispatches) arms.push(arm);
      else for (const { name } of arm.labels) otherLabels.add(name);
    }
  }
  return {
    arms: outermostArms(arms, ({ span }) => span),
    otherLabels: [...otherLabels],
    missingDispatchers: named.filter((_, index) => unitsByName[index]?.length === 0),
  };
}

function isNamed(module: Module, unit: Unit, name: string): boolean {
  return `.${module.names.qualified(unit)}`.endsWith(`.${name}`);
}

function requestsOf(module: Module): Map<Node, boolean> {
  const requests = new Map<Node, boolean>();
  for (const call of module.inventory.calls) {
    const [request, handler] = [call.node.arguments[0], call.node.arguments.at(-1)];
    if (!request || !handler || lastName(call.node.callee) !== "setRequestHandler") continue;
    const callsTool = CALL_TOOL_REQUEST.test(sourceOf(request, module.text));
    requests.set(call.node, callsTool);
    const unit = module.functionOf(handler, call);
    if (unit) requests.set(unit.path.node, callsTool);
  }
  return requests;
}

function isDispatcher(branching: Branching, context: Context): boolean {
  const functions = functionsAround(branching.unit);
  const testsName = isToolName(lastName(branching.tested) ?? "");
  if (functions.some((unit) => context.configured.has(unit)))
    return testsName || choosesTool(branching, context.module);
  const { module } = context;
  const callsTool = servedRequest(branching, context.requests);
  if (callsTool !== undefined) return callsTool && (testsName || testsRequestName(branching, module));
  if (!testsName) return false;

  const labels = labelCount(branching);
  const awaits = branching.unit?.awaits ?? [];
  const awaiting = branching.arms.filter(
    ({ span: [start, end] }) => countBelow(awaits, end) > countBelow(awaits, start),
  ).length;
  if (functions.some((unit) => isDispatchingName(module.names.own(unit)))) {
    return branching.kind === "switch" || labels > 1 || awaiting > 0;
  }
  return labels >= 3 && awaiting * 2 >= branching.arms.length && !isInHandler(branching.unit, context);
}

/** Whether the tested variable is the request's `params.name`, copied or destructured under another name. */
function testsRequestName({ tested, path }: Branching, module: Module): boolean {
  if (/(^|\.)params\.name$/.test(dottedName(module.resolve(tested, path)) ?? "")) return true;
  return module.inventory.members.some(({ node, up }) => {
    if (up?.node.type !== "ObjectPattern" || memberName(node) !== "name") return false;
    const holder = up.up?.node;
    const source =
      holder?.type === "VariableDeclarator" ? holder.init && lastName(holder.init) : holder && memberName(holder);
    return source === "params" && node.value?.type === "Identifier" && node.value.name === dottedName(tested);
  });
}

const labelCount = ({ arms }: Branching): number => arms.reduce((sum, arm) => sum + arm.labels.length, 0);

/** In a configured dispatcher any value may be tested, so only a stray `if` on something else is left out. */
function choosesTool(branching: Branching, module: Module): boolean {
  if (branching.kind === "switch" || labelCount(branching) > 1) return true;
  const switches = module.inventory.switches.filter((path) => module.unitAround(path) === branching.unit);
  const tested = lastName(branching.tested);
  return switches.length === 0 || switches.some(({ node }) => lastName(node.discriminant) === tested);
}

/** A function, and those that it runs in as a callback: `withRetry(() => ...)` in `executeTool` is still dispatch. */
function functionsAround(innermost: Unit | undefined): Unit[] {
  const units: Unit[] = [];
  for (let unit = innermost; unit; unit = unit.outer) {
    units.push(unit);
    const invokedAtOnce = outermost(unit.path).up?.node.type === "CallExpression";
    if (!invokedAtOnce && !receivingCall(unit.path)) break;
  }
  return units;
}

/** True inside the handler of the call-tool request, false inside that of another, and undefined elsewhere. */
function servedRequest({ path }: Branching, requests: ReadonlyMap<Node, boolean>): boolean | undefined {
  for (const { node } of ancestors(path)) {
    if (requests.has(node)) return requests.get(node);
    // A server that speaks JSON-RPC by hand.
    if (node.type === "SwitchCase" && stringOf(node.test) === "tools/call") return true;
  }
  return undefined;
}

function isInHandler(innermost: Unit | undefined, { toolFunctions }: Context): boolean {
  for (let unit = innermost; unit; unit = unit.outer) if (toolFunctions.has(unit)) return true;
  return false;
}
