import { ts } from "ts-morph";
import { dedented } from "../../text/dedent.js";
import { applyEdits, editedSlice, indentAt, insert, lineStart, replace, type Edit } from "../../text/edits.js";
import { modifierOf } from "../../text/nodes.js";
import { listed, styleOf } from "../../text/style.js";
import { extentOf } from "../declarations.js";
import { removals } from "../removals.js";
import type { MethodCall, LooseMethod } from "./loose.js";
import { expressionOf, INSTANCE, ownMemberAt, thisesIn, typeParametersOf, type Field } from "./state.js";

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
  const items = [...fields.map(expressionOf), ...passed];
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
  const given = fields.map((field) => (inFunction ? field.name : expressionOf(field)));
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
  const owner = node.parent as ts.ClassDeclaration;
  const isCalled = (part: ts.Node): boolean =>
    calls.some((edit) => edit.start <= part.getStart() && part.end <= edit.end);
  const reads = thisesIn(node, owner)
    .filter((each) => !isCalled(each))
    .flatMap((each) => readEdits(ownMemberAt(each, owner), fields));
  const generics = typeParametersOf(owner, fields).map((each) => each.getText());
  const typed = generics.length > 0 ? `<${generics.join(", ")}>` : "";
  const head = { start: node.getStart(), end: node.name.end, text: `${keyword} ${name}${typed}` };
  const parameters = fields.map(({ name, type }) => (type === undefined ? name : `${name}: ${type}`));
  const edits = [head, ...prepended(node.parameters, parameters, source), ...reads, ...calls];
  return dedented(editedSlice(source.text, start, end, edits), indentAt(source.text, node.getStart()), source.fileName);
}

/** `{ config: this.config }` becomes `{ config }`. */
function readEdits(access: ts.PropertyAccessExpression | undefined, fields: readonly Field[]): Edit[] {
  if (!access) return [];
  const { parent } = access;
  const name = fields.find(({ key }) => key === access.name.text)?.name;
  if (name === undefined)
    return fields.filter(({ key }) => key === INSTANCE).map((each) => replace(access.expression, each.name));
  return [replace(ts.isPropertyAssignment(parent) && parent.name.getText() === name ? parent : access, name)];
}
