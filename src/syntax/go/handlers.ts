import type { Anatomy, Span } from "../facts.js";
import { FORWARDER_SIZE, type Counted } from "../measured.js";
import type { Imported } from "../tool-facts.js";
import type { GoArm, GoLabel } from "./branchings.js";
import type { File } from "./file.js";
import { importOf } from "./links.js";
import { headOf, qualifiedName } from "./names.js";
import {
  callOf,
  childrenOf,
  contains,
  distinct,
  field,
  isString,
  spanOf,
  statementsOf,
  unwrap,
  type GoCall,
  type Node,
} from "./nodes.js";
import { countedStatements } from "./statements.js";
import type { ToolFunctions } from "./tool-functions.js";
import type { Values } from "./values.js";

interface Handler extends Pick<Counted, "name" | "forwarder"> {
  head: Span;
  extent: Span;
  body: Node;
  statements: Node[];
}

/** Counts the statements of each handler, and of each function that a handler only forwards to. */
export function countHandlers(
  { file, values, tools, arms }: { file: File; values: Values; tools: ToolFunctions; arms: readonly GoArm[] },
  explain: boolean,
): { handlers: Counted[]; imports: Imported[] } {
  const { version } = file;
  const fromFunction = (fn: Node): Handler => {
    const body = field(fn, "body") ?? fn;
    const name = qualifiedName(fn, file, values);
    return { name, head: headOf(fn), extent: spanOf(fn), body, statements: countedStatements(body, version) };
  };
  // A dispatcher has a handler's signature too, but its arms are the handlers.
  const presumed = tools.presumed.filter((fn) => !arms.some(({ body }) => contains(fn, body)));
  const functions = distinct([...tools.declared, ...presumed]);
  const handlers = [...arms.map((arm) => fromArm(arm, file)), ...functions.map(fromFunction)];
  const seen = new Set(functions.map(({ id }) => id));
  const imports: Imported[] = [];
  // The loop also reaches what it appends, so a chain of forwarders is followed to its end.
  for (const { name, head, forwarder = name, statements } of handlers) {
    for (const call of forwardingCalls(statements)) {
      const target = values.functionOf(call.callee);
      if (!target) imports.push(...importedTarget(call, file, values));
      if (!target || seen.has(target.id)) continue;
      seen.add(target.id);
      handlers.push({ ...fromFunction(target), forwarder, ...(version < 2 && { head }) });
    }
  }
  return { handlers: handlers.map((handler) => counted(handler, explain)), imports };
}

/** A call that does the tool's work is given the context. One that is given a text is told what to do, and is shared. */
function importedTarget({ callee, args }: GoCall, file: File, values: Values): Imported[] {
  const onlyPassesOn = /ctx$/i.test(args[0]?.text ?? "") && !args.some((node) => isString(node) || callOf(node));
  return file.version >= 2 && onlyPassesOn ? [importOf(callee, file, values) ?? []].flat() : [];
}

function fromArm({ labels, body }: GoArm, { version }: File): Handler {
  const [{ name, head }] = labels as [GoLabel];
  return { name, head, extent: [head[0], body.endIndex], body, statements: countedStatements(body, version) };
}

function counted({ name, forwarder, head, extent, body, statements }: Handler, explain: boolean): Counted {
  const anatomy = (): Anatomy => ({
    extent,
    marks: statements.map(({ startIndex }) => ({ at: startIndex, kind: "statement" })).sort((a, b) => a.at - b.at),
  });
  return {
    name,
    forwarder,
    value: statements.length,
    head: () => head,
    spans: () => [[statementsOf(body)[0]?.startIndex ?? body.startIndex, body.endIndex]],
    anatomy: explain ? anatomy : undefined,
  };
}

/** The calls whose result a short body returns. */
function forwardingCalls(statements: readonly Node[]): GoCall[] {
  // Parse, do the work, present: here the returned call is one named step of three, not the real handler.
  if (statements.length > FORWARDER_SIZE || statements.filter(keepsResultOfCall).length >= 2) return [];
  const returned = statements
    .filter(({ type }) => type === "return_statement")
    .flatMap(childrenOf)
    .flatMap(childrenOf);
  return returned.flatMap((node) => callOf(unwrap(node)) ?? []);
}

function keepsResultOfCall(statement: Node): boolean {
  const [value] = childrenOf(field(statement, "right"));
  return callOf(value) !== undefined;
}
