import { isDispatchingName, isToolName } from "../dispatch.js";
import type { Unit } from "./inventory.js";
import { ancestors, dottedName, lastName, memberName, outermost, receivingCall, sourceOf } from "./nodes.js";
import { stringOf, unwrap, type FunctionNode, type Node, type Path } from "./nodes.js";
import { assignedBy, declaredBy, returnedBy, stepsOf } from "./results.js";
import type { Script } from "./sightings.js";
import { functionsAt, isUnit, type Functions } from "./tool-functions.js";

const CALL_TOOL_REQUEST = /call_?tool|tools\/call/i;
const REQUEST = /^(req|request|call|toolCall)$|(^|\.)(req|request)\.params$/;
/** The name in a model's request to call a tool. */
const CALLED_NAME = /(^|\.)(params|function|\w*(tool|function)_?(call|use))\.name$/i;

/** A text without this has no function that is named like a dispatcher, or serves a request. */
const MAY_DISPATCH =
  /(xecute|andle|[cC]all|ispatch|[rR]un|nvoke)\w*(Tool|_tool|Function)|[tT]ool\w*(Call|Handler)|tools\/call/;
/** These are given the name and the arguments too, and run no tool. */
const NOT_ROUTING =
  /^[_#]*(format|render|describe|saniti[sz]e|normali[sz]e|validate|check|parse|get|is|has|create|build|make|log|track|record|to)(?![a-z])/;

/** The places of one file that are given a call of some tool, and have to choose its code. */
export class DispatchSites {
  /** The functions that a dispatcher hands its calls on to, here or in another file. */
  readonly reached: Functions;
  readonly #script: Script;
  readonly #configured: ReadonlySet<Unit>;
  /** The functions and calls that serve a request, and whether that is the call-tool request. */
  readonly #requests = new Map<Node, boolean>();

  constructor(script: Script, configured: ReadonlySet<Unit>, claimed: Functions) {
    this.#script = script;
    this.#configured = configured;
    this.reached = [...claimed];
    this.#findRequests();
    if (script.version >= 2) this.#followCalls();
  }

  /** The functions that are taken for dispatchers by their name, their request or the config, with arms or not. */
  functions(): Unit[] {
    const isOne = (unit: Unit): boolean =>
      this.#requests.get(unit.path.node) ?? (this.#configured.has(unit) || this.#isNamedLikeOne(unit));
    return this.#script.module.inventory.units.filter((unit) => !unit.initializer && isOne(unit));
  }

  isConfigured(unit: Unit | undefined): boolean {
    return functionsAround(unit).some((each) => this.#configured.has(each));
  }

  isNamed(unit: Unit | undefined): boolean {
    return functionsAround(unit).some((each) => this.#isNamedLikeOne(each));
  }

  isReached(unit: Unit | undefined): boolean {
    return functionsAround(unit).some((each) => this.reached.includes(each));
  }

  /** True inside the handler of the call-tool request, false inside that of another, and undefined elsewhere. */
  servesCallTool(path: Path): boolean | undefined {
    for (const { node } of ancestors(path)) {
      if (this.#requests.has(node)) return this.#requests.get(node);
      // A server that speaks JSON-RPC by hand.
      if (node.type === "SwitchCase" && stringOf(node.test) === "tools/call") return true;
    }
    return undefined;
  }

  /** Whether a value is the request's `params.name`, copied or destructured under another name. */
  isRequestName(tested: Node, from: Path): boolean {
    const { module } = this.#script;
    if (/(^|\.)params\.name$/.test(dottedName(module.resolve(tested, from)) ?? "")) return true;
    return module.inventory.members.some(({ node, up }) => {
      if (up?.node.type !== "ObjectPattern" || memberName(node) !== "name") return false;
      const holder = up.up?.node;
      const source =
        holder?.type === "VariableDeclarator" ? holder.init && lastName(holder.init) : holder && memberName(holder);
      return source === "params" && node.value?.type === "Identifier" && node.value.name === dottedName(tested);
    });
  }

  /** `call.function.name`, `toolUse.name`, or a copy of one. */
  isCalledName(tested: Node, from: Path): boolean {
    const { module, version } = this.#script;
    return version >= 2 && CALLED_NAME.test(dottedName(module.resolve(tested, from)) ?? "");
  }

  #isNamedLikeOne(unit: Unit): boolean {
    const { module, version } = this.#script;
    return isDispatchingName(module.names.own(unit), version);
  }

  #findRequests(): void {
    const { module } = this.#script;
    for (const call of module.inventory.calls) {
      const request = call.node.arguments[0];
      const handler = call.node.arguments.at(-1);
      if (!request || !handler || lastName(call.node.callee) !== "setRequestHandler") continue;
      const callsTool = CALL_TOOL_REQUEST.test(sourceOf(request, module.text));
      this.#requests.set(call.node, callsTool);
      for (const found of functionsAt(this.#script, handler, call)) {
        if (isUnit(found)) this.#requests.set(found.path.node, callsTool);
        else if (callsTool) this.reached.push(found);
      }
    }
  }

  #followCalls(): void {
    // Naming every function of every file would cost more than all the rest.
    const mayHaveOne = this.#configured.size > 0 || MAY_DISPATCH.test(this.#script.module.text);
    const pending = new Set([...(mayHaveOne ? this.functions() : []), ...this.reached.filter(isUnit)]);
    for (const { path } of pending) {
      const steps = stepsOf((path.node as FunctionNode).body).flatMap(withDefaultClause);
      const results = steps.flatMap((step) => [...returnedBy(step), ...assignedBy(step), ...declaredBy(step)]);
      const onward = results.flatMap((call) =>
        this.#passesCallOn(call) ? functionsAt(this.#script, call.callee, path) : [],
      );
      this.reached.push(...onward);
      for (const unit of onward.filter(isUnit)) pending.add(unit);
    }
  }

  /** `route(name, args)` and `route(request)`, unlike `unknownTool(name)`. */
  #passesCallOn(node: Node): node is Node & { callee: Node } {
    if (node.type !== "CallExpression" || NOT_ROUTING.test(lastName(node.callee) ?? "")) return false;
    const given = node.arguments.map(unwrap);
    if (given.some((argument) => REQUEST.test(dottedName(argument) ?? ""))) return true;
    return given.length > 1 && given.some((argument) => isToolName(lastName(argument) ?? "", this.#script.version));
  }
}

function withDefaultClause(step: Node): Node[] {
  if (step.type !== "SwitchStatement") return [step];
  return step.cases.flatMap(({ test, consequent }) => (test ? [] : consequent.flatMap(stepsOf)));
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
