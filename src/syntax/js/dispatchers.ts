import { isFunctionName, isToolName, outermostArms } from "../dispatch.js";
import { countBelow } from "../lines.js";
import { branchingsOf, guardsOf, type Arm, type Branching } from "./branchings.js";
import { DispatchSites } from "./dispatch-sites.js";
import { isDefinition } from "./evidence.js";
import type { Unit } from "./inventory.js";
import type { Module } from "./module.js";
import { dottedName, lastName, memberName, unwrap, type FunctionNode, type Node } from "./nodes.js";
import { assignedBy, declaredBy, returnedBy, stepsOf } from "./results.js";
import type { Script } from "./sightings.js";
import type { Functions } from "./tool-functions.js";

/** These may hold a tool's name too, where something else shows it. */
const SHORT_NAME = /^(fn?|func|t)(Name)?$/;
const ARGUMENTS = /(^|\.)(args|arguments|params|parameters|input|toolArgs|toolInput)(\.|$)/;

export interface Dispatch {
  sites: DispatchSites;
  /** The arms of every dispatcher, in source order. */
  arms: Arm[];
  otherLabels: string[];
  missingDispatchers: string[];
}

/** What is known of a file before its dispatchers are. */
export interface Known {
  toolFunctions: ReadonlySet<Unit>;
  /** Those of them that a pack has. They matter only to `otherLabels`. */
  packHandlers?: ReadonlySet<Unit>;
  /** The names of dispatchers, from the config. */
  named: readonly string[];
  /** What a dispatcher of another file hands its calls on to. */
  claimed: Functions;
}

interface Context extends Script, Known {
  sites: DispatchSites;
}

/** Finds the switches and `if` runs that choose a tool's code by its name. */
export function dispatchOf(script: Script, known: Known): Dispatch {
  const { module, version } = script;
  const unitsByName = known.named.map((name) => module.inventory.units.filter((unit) => isNamed(module, unit, name)));
  const sites = new DispatchSites(script, new Set(unitsByName.flat()), known.claimed);
  const context = { ...script, ...known, sites };
  const arms: Arm[] = [];
  const otherLabels = new Set<string>();
  for (const branching of branchingsOf(module)) {
    if (isDispatcher(branching, context)) arms.push(...branching.arms);
    // A pack's handler that serves several tools tells them apart, and is no dispatcher that was overlooked.
    else if (!isWithin(branching.unit, known.packHandlers)) {
      for (const { name } of branching.arms.flatMap((arm) => arm.labels)) otherLabels.add(name);
    }
  }
  const guards = version >= 2 && arms.length === 0 ? guardsOf(module) : [];
  arms.push(...guards.filter((guard) => guardsOnlyTool(guard, context)).flatMap((guard) => guard.arms));
  return {
    sites,
    arms: outermostArms(arms, ({ span }) => span),
    otherLabels: [...otherLabels],
    missingDispatchers: known.named.filter((_, index) => unitsByName[index]?.length === 0),
  };
}

function isNamed(module: Module, unit: Unit, name: string): boolean {
  return `.${module.names.qualified(unit)}`.endsWith(`.${name}`);
}

function isDispatcher(branching: Branching, context: Context): boolean {
  const { sites, module, version } = context;
  const { tested, path, unit } = branching;
  const testsName = isToolName(lastName(tested) ?? "", version);
  if (version >= 2 && namesNoTool(tested)) return false;
  if (context.named.length > 0 && sites.isConfigured(unit)) return testsName || choosesTool(branching, module);
  const callsTool = sites.servesCallTool(path);
  if (callsTool !== undefined) return callsTool && (testsName || sites.isRequestName(tested, path));
  return version < 2
    ? testsName && looksLikeDispatch(branching, context)
    : showsDispatch(branching, testsName, context);
}

/** Version 2 takes more kinds of evidence, for and against. */
function showsDispatch(branching: Branching, testsName: boolean, context: Context): boolean {
  if (!testsName && !SHORT_NAME.test(lastName(branching.tested) ?? "")) return false;
  if (onlyLoadsOrShows(branching)) return false;
  return (testsName && looksLikeDispatch(branching, context)) || answersCalls(branching, context);
}

/** An error and a file have a `name` too. */
export function namesNoTool(tested: Node): boolean {
  return /(^|\.)(e|ex|err|\w*[eE]rror|cause|file|entry|dirent|constructor)\.name$/.test(dottedName(tested) ?? "");
}

function looksLikeDispatch(branching: Branching, context: Context): boolean {
  const { sites, version } = context;
  const { kind, unit, arms } = branching;
  const labels = labelCount(branching);
  const working = arms.filter((arm) => works(arm, branching, context)).length;
  if (sites.isNamed(unit)) return kind === "switch" || labels > 1 || working > 0;
  if (version >= 2 && sites.isReached(unit)) return arms.some((arm) => valuesOf(arm).some(isCallResult));
  return labels >= 3 && working * 2 >= arms.length && !isWithin(unit, context.toolFunctions);
}

/** Fewer arms will do where the name is plainly that of a model's call, or the labels are this file's own tools. */
function answersCalls(branching: Branching, context: Context): boolean {
  const { sites, module } = context;
  const { tested, path, unit, arms } = branching;
  if (!unit || labelCount(branching) < 2 || isWithin(unit, context.toolFunctions)) return false;
  const mostWork = arms.filter((arm) => works(arm, branching, context)).length * 2 >= arms.length;
  if (mostWork && (isFunctionName(lastName(tested) ?? "") || sites.isCalledName(tested, path))) return true;
  const answers = /^(?!format|render).*(response|result|output|answer)$/i.test(module.names.own(unit));
  return (mostWork || answers) && namesOwnTools(branching, module);
}

function namesOwnTools({ arms }: Branching, module: Module): boolean {
  const defined = module.inventory.members.flatMap((member) => {
    const { node, up } = member;
    const isName = memberName(node) === "name" && up && isDefinition(module, up.node, up);
    return isName && node.value ? module.stringOf(node.value, member) : [];
  });
  const labels = arms.flatMap((arm) => arm.labels);
  return labels.filter(({ name }) => defined.includes(name)).length * 2 > labels.length;
}

function guardsOnlyTool(guard: Branching, { sites, version }: Context): boolean {
  const { tested, path, unit, arms } = guard;
  if (!isToolName(lastName(tested) ?? "", version)) return false;
  return sites.servesCallTool(path) ?? (sites.isNamed(unit) && arms.some((arm) => awaits(arm, guard)));
}

const labelCount = ({ arms }: Branching): number => arms.reduce((sum, arm) => sum + arm.labels.length, 0);

function awaits({ span: [start, end] }: Arm, { unit }: Branching): boolean {
  const offsets = unit?.awaits ?? [];
  return countBelow(offsets, end) > countBelow(offsets, start);
}

/** An arm of an async function need not await the call that it returns. */
function works(arm: Arm, branching: Branching, { version }: Context): boolean {
  if (awaits(arm, branching)) return true;
  if (version < 2 || (branching.unit?.path.node as FunctionNode | undefined)?.async !== true) return false;
  const takesArguments = (node: Node): boolean =>
    node.type === "CallExpression" && node.arguments.some((argument) => ARGUMENTS.test(dottedName(argument) ?? ""));
  return arm.body.flatMap(stepsOf).flatMap(returnedBy).some(takesArguments);
}

function valuesOf({ body }: Arm): Node[] {
  return body.flatMap(stepsOf).flatMap((step) => [...returnedBy(step), ...assignedBy(step), ...declaredBy(step)]);
}

const isCallResult = (value: Node): boolean => value.type === "CallExpression";

/** A loader picks a module for each name, and a component something to show. */
function onlyLoadsOrShows({ arms, unit }: Branching): boolean {
  const shows = arms.some((arm) => arm.body.flatMap(stepsOf).flatMap(returnedBy).some(isJsx));
  const loads = (arm: Arm): boolean => valuesOf(arm).some(isLoad) && !valuesOf(arm).some(isCallResult);
  return shows || arms.every(loads) || (unit !== undefined && isComponent(unit));
}

const isJsx = ({ type }: Node): boolean => type.startsWith("JSX");

function isLoad(value: Node): boolean {
  return value.type === "MemberExpression" ? isLoad(unwrap(value.object)) : value.type === "ImportExpression";
}

function isComponent({ path }: Unit): boolean {
  const { body } = path.node as Partial<FunctionNode>;
  return !Array.isArray(body) && stepsOf(body).some((step) => isJsx(step) || returnedBy(step).some(isJsx));
}

/** In a configured dispatcher any value may be tested, so only a stray `if` on something else is left out. */
function choosesTool(branching: Branching, module: Module): boolean {
  if (branching.kind === "switch" || labelCount(branching) > 1) return true;
  const switches = module.inventory.switches.filter((path) => module.unitAround(path) === branching.unit);
  const tested = lastName(branching.tested);
  return switches.length === 0 || switches.some(({ node }) => lastName(node.discriminant) === tested);
}

function isWithin(innermost: Unit | undefined, functions: ReadonlySet<Unit> | undefined): boolean {
  for (let unit = innermost; unit; unit = unit.outer) if (functions?.has(unit)) return true;
  return false;
}
