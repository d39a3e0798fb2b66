import { ts } from "ts-morph";
import { applyEdits, editedSlice, indentAt, insert, lineStart, replace, type Edit } from "../../text/edits.js";
import { findAll, modifierOf } from "../../text/nodes.js";
import { listed, styleOf } from "../../text/style.js";
import { extentOf } from "../declarations.js";
import { removals } from "../removals.js";
import type { MethodCall, LooseMethod } from "./loose.js";
import { ownMemberAt, type Field } from "./state.js";

/** A file's text with some methods as functions above their class. Those that they call must be among them. */
export function withFunctionsFor(methods: readonly LooseMethod[], source: ts.SourceFile): string {
  const isInside = (at: number): boolean => methods.some(({ node }) => node.pos <= at && at < node.end);
  const calls = methods.flatMap(
    (method) => method.calls?.flatMap((call) => callEdits(method, call, isInside(call.pos))) ?? [],
  );
  const functions = methods.map((method) =>
    insert(extentOf(method.node.parent).start, `${functionText(method, calls)}\n`),
  );
  const gaps = removals(
    source.text,
    methods.flatMap((method) => (method.calls ? [extentOf(method.node)] : [])),
  );
  const forwards = methods.flatMap((method) => (method.calls ? [] : forwarding(method)));
  return applyEdits(source.text, [
    ...functions,
    ...gaps,
    ...forwards,
    ...calls.filter(({ start }) => !isInside(start)),
  ]);
}

/** The method gives back the function's own promise. If it stayed `async`, it would settle later. */
function forwarding({ node, name, fields }: LooseMethod): Edit[] {
  const source = node.getSourceFile();
  const style = styleOf(source);
  const indent = indentAt(source.text, node.getStart());
  const passed = node.parameters.map((each) => (each.dotDotDotToken ? "..." : "") + each.name.getText());
  const items = [...fields.map(({ key }) => `this.${key}`), ...passed];
  const typeArguments = node.typeParameters ? `<${node.typeParameters.map((each) => each.name.text).join(", ")}>` : "";
  const call = listed(`return ${name}${typeArguments}(`, items, `)${style.semicolon}`, style, indent + style.indent);
  const async = modifierOf(node, ts.SyntaxKind.AsyncKeyword);
  return [
    ...(async ? [{ start: async.getStart(), end: async.end + 1, text: "" }] : []),
    replace(node.body ?? node, `{\n${indent}${style.indent}${call}\n${indent}}`),
  ];
}

/** The fields go first, since the method's own last parameters may be optional. */
function callEdits({ name, fields }: LooseMethod, call: MethodCall, inFunction: boolean): Edit[] {
  const given = fields.map((field) => (inFunction ? field.name : `this.${field.key}`));
  return [replace(call.expression, name), ...prepended(call.arguments, given, call.getSourceFile())];
}

function prepended(list: ts.NodeArray<ts.Node>, items: readonly string[], { text }: ts.SourceFile): Edit[] {
  const [first] = list;
  if (items.length === 0) return [];
  if (!first) return [insert(list.pos, items.join(", "))];
  const isTall = text.slice(list.pos, first.getStart()).includes("\n");
  if (!isTall) return [insert(list.pos, items.map((item) => `${item}, `).join(""))];
  return [insert(list.pos, items.map((item) => `\n${indentAt(text, first.getStart())}${item},`).join(""))];
}

function functionText(method: LooseMethod, calls: readonly Edit[]): string {
  const { node, name, fields } = method;
  const source = node.getSourceFile();
  const { start: commented, end } = extentOf(node);
  // A method that stays keeps its comment.
  const start = method.calls ? commented : lineStart(source.text, node.getStart());
  const keyword = `${modifierOf(node, ts.SyntaxKind.AsyncKeyword) ? "async " : ""}function${node.asteriskToken ? "*" : ""}`;
  const reads = findAll(node, ts.isPropertyAccessExpression).flatMap((access) => {
    const field =
      ownMemberAt(access.expression, node.parent as ts.ClassDeclaration) &&
      fields.find(({ key }) => key === access.name.text);
    return field ? [readEdit(access, field)] : [];
  });
  const head = { start: node.getStart(), end: node.name.end, text: `${keyword} ${name}` };
  const parameters = fields.map(({ name, type }) => (type === undefined ? name : `${name}: ${type}`));
  const edits = [head, ...prepended(node.parameters, parameters, source), ...reads, ...calls];
  return dedented(editedSlice(source.text, start, end, edits), indentAt(source.text, node.getStart()), source.fileName);
}

/** `{ config: this.config }` becomes `{ config }`. */
function readEdit(access: ts.PropertyAccessExpression, { name }: Field): Edit {
  const { parent } = access;
  return replace(ts.isPropertyAssignment(parent) && parent.name.getText() === name ? parent : access, name);
}

/** Lines that begin inside a string are data, and stay as they are. */
function dedented(text: string, indent: string, fileName: string): string {
  const tree = ts.createSourceFile(fileName, text, ts.ScriptTarget.Latest, true);
  const strings = findAll(tree, (node) => ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node));
  const isData = (at: number): boolean => strings.some((node) => node.getStart() < at && at < node.end);
  return text.replace(new RegExp(`^${indent}`, "gm"), (found, at: number) => (isData(at) ? found : ""));
}
