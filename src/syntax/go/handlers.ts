import type { Anatomy, Span } from "../facts.js";
import { FORWARDER_SIZE, type Counted } from "../measured.js";
import type { Arm, Label } from "./branchings.js";
import type { File } from "./file.js";
import { headOf, qualifiedName } from "./names.js";
import { callOf, childrenOf, contains, distinct, field, spanOf, statementsOf, unwrap, type Node } from "./nodes.js";
import { blocksOf, countedStatements } from "./statements.js";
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
  { file, values, tools, arms }: { file: File; values: Values; tools: ToolFunctions; arms: readonly Arm[] },
  explain: boolean,
): Counted[] {
  const fromFunction = (fn: Node): Handler => {
    const body = field(fn, "body") ?? fn;
    const name = qualifiedName(fn, file, values);
    return { name, head: headOf(fn), extent: spanOf(fn), body, statements: countedStatements(body) };
  };
  // A dispatcher has a handler's signature too, but its arms are the handlers.
  const presumed = tools.presumed.filter((fn) => !arms.some(({ body }) => contains(fn, body)));
  const functions = distinct([...tools.declared, ...presumed]);
  const handlers = [...arms.map(fromArm), ...functions.map(fromFunction)];
  const seen = new Set(functions.map(({ id }) => id));
  // The loop also reaches what it appends, so a chain of forwarders is followed to its end.
  for (const { name, head, forwarder = name, statements } of handlers) {
    for (const target of forwardedTo(statements, values)) {
      if (!seen.has(target.id)) handlers.push({ ...fromFunction(target), head, forwarder });
      seen.add(target.id);
    }
  }
  return handlers.map((handler) => counted(handler, explain));
}

function fromArm({ labels, body }: Arm): Handler {
  const [{ name, head }] = labels as [Label];
  return { name, head, extent: [head[0], body.endIndex], body, statements: countedStatements(body) };
}

function counted({ name, forwarder, head, extent, body, statements }: Handler, explain: boolean): Counted {
  const anatomy = (): Anatomy => ({
    extent,
    marks: statements.map(({ startIndex }) => ({ at: startIndex, kind: "statement" })).sort((a, b) => a.at - b.at),
    blocks: blocksOf(body),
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

/** The functions of this file whose result a short body returns. */
function forwardedTo(statements: readonly Node[], values: Values): Node[] {
  // Parse, do the work, present: here the returned call is one named step of three, not the real handler.
  if (statements.length > FORWARDER_SIZE || statements.filter(keepsResultOfCall).length >= 2) return [];
  const returned = statements
    .filter(({ type }) => type === "return_statement")
    .flatMap(childrenOf)
    .flatMap(childrenOf);
  return returned.flatMap((node) => {
    const call = callOf(unwrap(node));
    return (call && values.functionOf(call.callee)) ?? [];
  });
}

function keepsResultOfCall(statement: Node): boolean {
  const [value] = childrenOf(field(statement, "right"));
  return callOf(value) !== undefined;
}
