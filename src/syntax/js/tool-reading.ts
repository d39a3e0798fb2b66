import { groupBy } from "../../collections.js";
import type { Focus, Span } from "../facts.js";
import { FORWARDER_SIZE } from "../measured.js";
import type { Arm } from "./branchings.js";
import { dispatchOf, namesNoTool } from "./dispatchers.js";
import { isLookAlike } from "./evidence.js";
import { forwardingCalls, onlyPassesOn } from "./forwarding.js";
import { handlerOfArm, handlerOfUnit, withForwarded, type CountedHandler } from "./handlers.js";
import type { Unit } from "./inventory.js";
import { Module } from "./module.js";
import { endOf, spanOf, type Node } from "./nodes.js";
import { treeOfScript } from "./parse.js";
import { References } from "./references.js";
import { sightingsIn, type Parts, type Script } from "./sightings.js";
import type { Style } from "./styles/style.js";
import { isUnit, toolFunctions } from "./tool-functions.js";
import { inventoryOf } from "./walk.js";

// What the rules take for tools, dispatchers and handlers, by offsets, for those who work on TypeScript's tree.

/** A handler's size as `thin-execute` sees it in this file. */
export interface HandlerSize {
  /** Its own statements, or those of the largest function that it only forwards to. */
  statements: number;
  /** The callees that it forwards to, and that may lead on to another file. */
  onward: Span[];
}

export interface WrittenArm {
  labels: { name: string; head: Span; expression: Span }[];
  tested: Span;
  /** Its statements. */
  body: Span[];
  size: HandlerSize;
}

/** A function that is given a tool's name and runs that tool. One that only looks the name up has no arms. */
export interface WrittenDispatcher {
  extent: Span;
  arms: WrittenArm[];
}

export interface WrittenTool {
  style: Style;
  extent: Span;
  parts: { [Part in keyof Parts]: Span };
}

export interface ToolReading {
  tools: WrittenTool[];
  /** Whether the object or class that ends at an offset is declared to be a prompt, a resource or a command. */
  isLookAlike(end: number): boolean;
  /** `reached` are the ends of functions that a dispatcher of another file hands its calls on to. */
  dispatchers(reached?: readonly number[]): WrittenDispatcher[];
  /** Of the function that ends at an offset. Parsers differ on where a function starts. */
  sizeOf(end: number): HandlerSize | undefined;
}

/** Parses in this process. Undefined where the file has a syntax error, or is nested too deeply. */
export function readTools(file: string, text: string, focus: Focus): ToolReading | undefined {
  const module = moduleOf(file, text);
  if (!module) return undefined;
  const script = { module, references: new References(module), version: focus.version };
  const sightings = sightingsIn(script, focus.handlers);
  const known = {
    toolFunctions: new Set(toolFunctions(script, sightings, focus).filter(isUnit)),
    named: focus.dispatchers,
  };
  const endingAt = (end: number): Unit | undefined =>
    module.inventory.units.findLast(({ path }) => endOf(path.node) === end && module.unitOf(path.node));
  return {
    tools: sightings.map(({ style, path, parts }) => ({ style, extent: spanOf(path.node), parts: spansOf(parts) })),
    isLookAlike(end) {
      const owner = module.inventory.members.find(({ up }) => up && endOf(up.node) === end)?.up;
      return focus.version >= 2 && owner !== undefined && isLookAlike(owner);
    },
    dispatchers(reached = []) {
      const { sites, arms } = dispatchOf(script, { ...known, claimed: reached.flatMap((end) => endingAt(end) ?? []) });
      // Version 1 of the rule has to go on reporting `error.name`, but no registry ever took it for a tool.
      const armsByFunction = groupBy(
        arms.filter(({ tested }) => !namesNoTool(tested)),
        ({ path }) => module.unitAround(path),
      );
      return [...new Set([...sites.functions(), ...armsByFunction.keys()])].map((unit) => ({
        extent: spanOf(unit?.path.node ?? module.inventory.program),
        arms: (armsByFunction.get(unit) ?? []).map((arm) => writtenArm(script, arm)),
      }));
    },
    sizeOf(end) {
      const unit = endingAt(end);
      return unit && sizeOf(script, handlerOfUnit(module, unit));
    },
  };
}

function moduleOf(file: string, text: string): Module | undefined {
  try {
    const tree = treeOfScript(file, text);
    return tree && new Module(text, inventoryOf(tree.program, tree.visitorKeys));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function spansOf(parts: Parts): WrittenTool["parts"] {
  const given = Object.entries(parts).filter((entry): entry is [string, Node] => entry[1] !== undefined);
  return { ...Object.fromEntries(given.map(([part, node]) => [part, spanOf(node)])), handler: spanOf(parts.handler) };
}

function writtenArm(script: Script, arm: Arm): WrittenArm {
  return {
    labels: arm.labels.map(({ name, head, node }) => ({ name, head, expression: spanOf(node) })),
    tested: spanOf(arm.tested),
    body: arm.body.map(spanOf),
    size: sizeOf(script, handlerOfArm(script.module, arm)),
  };
}

function sizeOf(script: Script, handler: CountedHandler): HandlerSize {
  const { handlers, imports } = withForwarded(script, [handler]);
  const forwarders = imports.length > 0 ? handlers.filter(({ value }) => value <= FORWARDER_SIZE) : [];
  return {
    statements: Math.max(...handlers.map(({ value }) => value)),
    onward: forwarders.flatMap(({ body, path }) =>
      forwardingCalls(script, body, path).flatMap((call) => (onlyPassesOn(script, call) ? [spanOf(call.callee)] : [])),
    ),
  };
}
