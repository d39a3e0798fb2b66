import { FORWARDER_SIZE, type Counted } from "../measured.js";
import type { Imported } from "../tool-facts.js";
import type { Arm, Label } from "./branchings.js";
import { forwardedTo } from "./forwarding.js";
import type { Unit } from "./inventory.js";
import type { Module } from "./module.js";
import { headOf } from "./names.js";
import { spanOf, type FunctionNode, type Node, type Path } from "./nodes.js";
import type { Script } from "./sightings.js";
import { isUnit } from "./tool-functions.js";

/** A handler's code, and where a finding about it belongs. */
export interface CountedHandler extends Counted {
  body: readonly Node[];
  path: Path;
}

/** Some handlers with every function of this file that they only forward to, and the imports that they forward to. */
export function withForwarded(
  script: Script,
  start: readonly CountedHandler[],
): { handlers: CountedHandler[]; imports: Imported[] } {
  const handlers = [...start];
  const imports: Imported[] = [];
  const seen = new Set(handlers.map(({ path }) => path));
  // The loop also reaches what it appends, so a chain of forwarders is followed to its end.
  for (const { name, value, head, forwarder = name, body, path } of handlers) {
    for (const target of value <= FORWARDER_SIZE ? forwardedTo(script, body, path) : []) {
      if (!isUnit(target)) imports.push(target);
      else if (!seen.has(target.path)) {
        seen.add(target.path);
        handlers.push({ ...handlerOfUnit(script.module, target), forwarder, ...(script.version < 2 && { head }) });
      }
    }
  }
  return { handlers, imports };
}

export function handlerOfArm(module: Module, { labels, span, body, path }: Arm): CountedHandler {
  const [{ name, head }] = labels as [Label];
  return { name, value: module.statementsIn(span), head: () => head, spans: () => [span], body, path };
}

export function handlerOfUnit(module: Module, unit: Unit): CountedHandler {
  const { path } = unit;
  const { body } = path.node as FunctionNode;
  const span = spanOf(body);
  return {
    name: module.names.qualified(unit),
    value: module.statementsIn(span) + (body.type === "BlockStatement" ? 0 : 1),
    head: () => headOf(path),
    spans: () => [span],
    body: [body],
    path,
  };
}
