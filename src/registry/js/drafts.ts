import { ts } from "ts-morph";
import { looksLikeToolName } from "../../syntax/dispatch.js";
import { HANDLER_KEYS } from "../../syntax/js/styles/vocabulary.js";
import { memberOf } from "./members.js";
import { unwrap } from "./nodes.js";
import { declarationOf } from "./scope.js";
import { isAbsent, textOf } from "./values.js";
import type { Slot, TableValue } from "./values.js";

/** A tool as it is written, whether as an object, a registering call or a class. */
export interface ToolDraft {
  fields: TableValue;
  node: ts.Node;
  /** The factory calls that make it, the outermost first. */
  via: ts.Node[];
  /** The `id` of its pack. */
  pack: string | null;
}

/** All the places where one tool is written: its definition first, then any that only pass it on. */
export type Sightings = [ToolDraft, ...ToolDraft[]];

export const SCHEMA_KEYS = [
  "inputSchema",
  "input_schema",
  "parameterSchema",
  "parametersJsonSchema",
  "parameters",
  "schema",
  "args",
];
export { HANDLER_KEYS };

/** Methods of a tool class that make the object whose `execute` does the work. */
export const INVOCATION_KEYS = ["createInvocation", "build"];

/** The first of `keys` that a table has. */
export function fieldAmong({ fields }: TableValue, keys: readonly string[]): Slot | undefined {
  return keys.flatMap((key) => fields.get(key) ?? []).find((field) => !isAbsent(field.value()));
}

/** The first of `keys` that holds what a client could call. Beside a `method` or an `id`, a `name` may be a title. */
export function callableNameAmong({ fields }: TableValue, keys: readonly string[]): Slot | undefined {
  return keys.flatMap((key) => fields.get(key) ?? []).find((field) => looksLikeToolName(textOf(field.value()) ?? ""));
}

/** Undefined where it is computed at run time. */
export function nameOf({ fields }: ToolDraft): string | undefined {
  return textOf(memberOf(fields, "name"));
}

export function hasName(draft: ToolDraft): boolean {
  return nameOf(draft) !== undefined;
}

/** A handler may be the function itself, or an object around it. */
export function functionIn(field: Slot): Slot {
  const value = field.value();
  const inner = value.kind === "table" ? fieldAmong(value, [...HANDLER_KEYS, "createTask"]) : undefined;
  return inner ? { node: field.node, value: inner.value } : field;
}

/** The expression that a slot is written as. */
export function writtenAs({ node }: Slot): ts.Node {
  if (ts.isShorthandPropertyAssignment(node)) return node.name;
  const initialized = ts.isPropertyAssignment(node) || ts.isPropertyDeclaration(node);
  return unwrap((initialized ? node.initializer : undefined) ?? node);
}

/** Whether it takes another object's name, as in `{ name: tool.name }`, and so most likely only passes a tool on. */
export function isRelay({ fields }: ToolDraft): boolean {
  const field = fields.fields.get("name");
  const name = field && writtenAs(field);
  if (!name) return false;
  if (ts.isPropertyAccessExpression(name)) return name.name.text === "name";
  const declaration = ts.isIdentifier(name) && name.text === "name" ? declarationOf(name) : undefined;
  return declaration !== undefined && ts.isBindingElement(declaration);
}

/** Groups the drafts that are one tool. Two that merely share a name stay apart, for `tool-names` to report. */
export function identify(drafts: ToolDraft[]): Sightings[] {
  const rank = (draft: ToolDraft): number => (draft.pack === null ? 1 + Number(isRelay(draft)) : 0);
  const byName = new Map<string | undefined, Sightings[]>();
  for (const draft of drafts.toSorted((a, b) => rank(a) - rank(b))) {
    const namesakes = byName.get(nameOf(draft)) ?? [];
    byName.set(nameOf(draft), namesakes);
    const same = namesakes.find(([first]) => isSameTool(first, draft));
    if (same) same.push(draft);
    else namesakes.push([draft]);
  }
  return [...byName.values()].flat();
}

function isSameTool(first: ToolDraft, later: ToolDraft): boolean {
  if (later.pack !== null) return false;
  if (hasName(first) && (isRelay(first) || isRelay(later))) return true;
  if (first.fields.fields.get("name")?.node !== later.fields.fields.get("name")?.node) return false;
  // Each class that inherits a name is a tool, and so is each call of a factory.
  if (ts.isClassLike(first.node) && ts.isClassLike(later.node) && first.node !== later.node) return false;
  return first.via.length === 0 || later.via.length === 0 || first.via[0] === later.via[0];
}
