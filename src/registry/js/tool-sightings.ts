import { ts } from "ts-morph";
import type { FileStyle } from "../../syntax/js/styles/style.js";
import type { WrittenTool } from "../../syntax/js/tool-reading.js";
import { readInContexts, type Context } from "./contexts.js";
import { valueOfDeclaration } from "./declarations.js";
import { callableNameAmong, fieldAmong, hasName, isRelay, type ToolDraft } from "./drafts.js";
import { evaluate } from "./evaluate.js";
import { exportOf } from "./exports.js";
import { merge } from "./literals.js";
import { asTable } from "./members.js";
import { readingOf } from "./modules.js";
import { lastName, ownName, wrapped } from "./nodes.js";
import { nodeAt } from "./reading.js";
import { usesOf } from "./scope.js";
import type { Search } from "./search.js";
import { TOOL_MAKER } from "./signs.js";
import { nameFromUse } from "./tool-naming.js";
import { filled, scalar, slot, table, textOf, type Slot, type TableValue } from "./values.js";

/** The tools that `src/syntax` has sighted in a file, with their parts evaluated. Classes and packs are read apart. */
export function draftsOfSightings(file: ts.SourceFile, search: Search): ToolDraft[] {
  const tools = readingOf(file)?.tools ?? [];
  return tools
    .filter(({ style }) => style.form !== "pack" && style.form !== "variable")
    .flatMap((tool) => draftsOf(tool, file, search));
}

/** Whether the rules take a class for a tool. */
export function isSightedClass(node: ts.ClassLikeDeclaration): boolean {
  return readingOf(node)?.tools.some(({ extent }) => extent[1] === node.end) ?? false;
}

/** Whether the rules take a variable for a table of handlers, by its name or its type. */
export function isSightedTable(node: ts.Node): boolean {
  const tools = ts.isVariableDeclaration(node) ? (readingOf(node)?.tools ?? []) : [];
  return tools.some(({ style, extent }) => style.form === "variable" && extent[1] === node.end);
}

/** A file that is a tool by where it lies is named after itself, unless it says otherwise. */
export function draftsOfToolFile(file: ts.SourceFile, style: FileStyle): ToolDraft[] {
  const exported = (name: string): Slot | undefined => {
    const origin = exportOf(file, name);
    return origin && slot(origin, () => valueOfDeclaration(origin));
  };
  const handler = exported("default");
  if (!handler) return [];
  const metadata = exported(style.metadata);
  const schema = exported(style.schema);
  const fields = merge(table(handler.node), metadata ? asTable(metadata.value()) : table(file));
  if (schema) fields.fields.set("inputSchema", schema);
  fields.fields.set("handler", handler);
  if (!fields.fields.has("name")) fields.fields.set("name", nameOfFile(handler.node));
  return [{ fields, node: handler.node, via: [], pack: null }];
}

function nameOfFile(node: ts.Node): Slot {
  return filled(scalar(node, node.getSourceFile().fileName.replace(/^.*\/|\.\w+$/g, "")));
}

function draftsOf(tool: WrittenTool, file: ts.SourceFile, search: Search): ToolDraft[] {
  const { style, extent, parts } = tool;
  if (style.form === "file") return draftsOfToolFile(file, style);
  const node = nodeAt(file, extent);
  const call = makerOf(node);
  // In `registerToolTask(name, config, { createTask })` the call is the tool, and is read by its positions.
  const isPartOfCall = call !== undefined && call.arguments[0] !== wrapped(node);
  if (ts.isClassLike(node) || isPartOfCall || (style.form === "call" && !parts.name && !parts.definition)) return [];
  const read = ({ env, via }: Context): ToolDraft[] => {
    const fields = fieldsOf(tool, file, env);
    if (!fields.fields.has("name") && isSpreadElsewhere(node)) return [];
    const isTitled = textOf(fields.fields.get("name")?.value()) !== undefined;
    const callable = isTitled ? callableNameAmong(fields, ["name", "id", "method", "toolName"]) : undefined;
    const name = callable ?? fieldAmong(fields, ["name", "id", "toolName"]) ?? nameFromUse(node, fields, search);
    fields.fields.set("name", name);
    return [{ fields, node: call ?? node, via, pack: null }];
  };
  // A relay whose source cannot be seen reshapes tools for some client. It defines none.
  const isDerived = style.form === "member" && style.owner.is === "derived";
  return readInContexts(node, search, read, hasName).filter(
    (draft) => hasName(draft) || !(isDerived || isRelay(draft)),
  );
}

/** The call such as `server.addTool(...)` that an object is written in. That call is what registers the tool. */
function makerOf(node: ts.Node): ts.CallExpression | undefined {
  const { parent } = ts.isObjectLiteralExpression(node) ? wrapped(node) : { parent: undefined };
  return parent && ts.isCallExpression(parent) && TOOL_MAKER.test(lastName(parent.expression)) ? parent : undefined;
}

/** An object with no name that others spread holds what they have in common, and is no tool itself. */
function isSpreadElsewhere(node: ts.Node): boolean {
  const { parent } = wrapped(node);
  return ts.isVariableDeclaration(parent) && usesOf(parent).some((use) => ts.isSpreadAssignment(use.parent));
}

function fieldsOf({ parts, extent, style }: WrittenTool, file: ts.SourceFile, env: Context["env"]): TableValue {
  const slotOf = (span: WrittenTool["extent"]): Slot => {
    const node = nodeAt(file, span);
    return slot(node, () => evaluate(node, env));
  };
  const fields = table(nodeAt(file, extent));
  if (parts.definition) merge(fields, asTable(slotOf(parts.definition).value()));
  if (parts.description) fields.fields.set("description", slotOf(parts.description));
  if (parts.schema) fields.fields.set("inputSchema", slotOf(parts.schema));
  fields.fields.set("handler", slotOf(parts.handler));
  if (parts.name && !(style.form === "decorator" && fields.fields.has("name"))) {
    const { node } = slotOf(parts.name);
    const isMethodName = ts.isMethodDeclaration(node.parent) && node.parent.name === node;
    fields.fields.set("name", isMethodName ? filled(scalar(node, ownName(node.parent))) : slotOf(parts.name));
  }
  return fields;
}
