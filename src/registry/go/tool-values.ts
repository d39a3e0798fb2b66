import { constructionOf } from "../../syntax/go/constructors.js";
import type { File } from "../../syntax/go/file.js";
import { bareName, callOf, childrenOf, elementsOf, field, fieldValue, lastName } from "../../syntax/go/nodes.js";
import { receiverOf, returnsOf, type Node } from "../../syntax/go/nodes.js";
import {
  fromCall,
  handlersOf,
  hasToolShape,
  nameExpressionOf,
  registrationsOf,
} from "../../syntax/go/registrations.js";
import { isAdapter, runningMethodsIn } from "../../syntax/go/tool-types.js";
import type { Definition } from "../model.js";
import { builderOf, holderOf, type GoToolDraft } from "./draft.js";
import { evaluate, stringOf, tagOf } from "./evaluate.js";
import type { Program } from "./program.js";
import { tagsOf } from "./tags.js";

type Details = Pick<Definition, "description" | "tags">;

/** The tools that are a value: `mcp.Tool{...}`, `mcp.NewTool(...)`, or any struct with a name and a schema. */
export function toolValuesIn(program: Program, files: readonly File[], tags: readonly string[]): GoToolDraft[] {
  const handlers = new Map(files.flatMap((file) => pairsIn(program, file)));
  return files.flatMap(definitionsIn).flatMap((definition): GoToolDraft[] => {
    const name = nameExpressionOf(definition);
    if (!name || restatesAnother(program, definition, name) || constructionOf(definition, program.values)) return [];
    const { declaration } = holderOf(program, definition);
    const running = program.values.version >= 2 ? runningMethodBeside(program, declaration) : undefined;
    if (running && isAdapter(running, program.fileOf(running))) return [];
    const isFactory =
      /Tool\b/.test(field(declaration, "result")?.text ?? "") && returned(program, declaration, definition);
    return [
      {
        name: stringOf(program, name),
        at: name,
        anchor: declaration,
        ...(callOf(definition) ? fromOptions(program, definition) : fromFields(program, definition, tags)),
        handler: handlers.get(definition.id) ?? running,
        builder: builderOf(program, isFactory ? declaration : undefined),
      },
    ];
  });
}

/** A type may give its definition from a method such as `Info`, and be run by another. */
function runningMethodBeside(program: Program, declaration: Node): Node | undefined {
  const type = receiverOf(declaration);
  const methods = type === undefined ? [] : runningMethodsIn(program.fileOf(declaration));
  return methods.find((method) => receiverOf(method) === type);
}

/** `Tool{Name: t.Name()}` is how a server lists the tools that it was given. */
function restatesAnother(program: Program, definition: Node, name: Node): boolean {
  const asks = (node: Node | undefined, method: string): boolean => lastName(callOf(node)?.callee) === method;
  const isCopied = asks(name, "Name") || asks(fieldValue(definition, "Description"), "Description");
  return isCopied && stringOf(program, name) === null;
}

function definitionsIn({ root }: File): Node[] {
  const calls = root.descendantsOfType("call_expression").filter((call) => /^\w+\.NewTool/.test(call.text));
  const literals = root.descendantsOfType("literal_value").filter((body) => body.text.includes("Name:"));
  return [...calls, ...literals.filter(isToolLiteral)];
}

function isToolLiteral(body: Node): boolean {
  const keys = elementsOf(body)?.map(({ key }) => key?.text ?? "") ?? [];
  return keys.includes("Name") && (hasToolShape(keys) || lastName(typeOfLiteral(body)) === "Tool");
}

/** The elements of a slice or a map may leave out their type. */
function typeOfLiteral({ parent }: Node): Node | undefined {
  let outer = parent;
  while (outer && /^(literal_element|keyed_element|literal_value)$/.test(outer.type)) outer = outer.parent;
  const type = bareName(field(outer ?? undefined, "type"));
  return outer?.id === parent?.id ? type : (field(type, "element") ?? field(type, "value"));
}

/** The definition that an expression leads to, also as the first of a function's results. */
function definitionBehind(program: Program, expression: Node): Node {
  const node = evaluate(program, program.values.resolve(expression));
  const call = nameExpressionOf(node) ? undefined : callOf(node);
  const factory = call && program.values.functionOf(call.callee);
  const first = factory && returnsOf(factory).at(-1)?.[0];
  const found = first ? program.values.resolve(first) : node;
  return found.type === "composite_literal" ? (field(found, "body") ?? found) : found;
}

function returned(program: Program, fn: Node, definition: Node): boolean {
  const results = returnsOf(fn).flatMap(([first]) => (first ? program.values.resolve(first) : []));
  const toolIn = (result: Node): Node => fromCall(result, program.values)?.tool ?? fieldValue(result, "Tool") ?? result;
  return results.some((result) => definitionBehind(program, toolIn(result)).id === definition.id);
}

/** Each definition that is handed over with a handler, or returned with one, by its `id`. */
function pairsIn(program: Program, file: File): [definition: number, handler: Node][] {
  const factories = file.declarations.filter((node) => /Tool\b.*Handler/s.test(field(node, "result")?.text ?? ""));
  const results = factories.flatMap(returnsOf).map(([tool, handler]) => ({ tool, handler }));
  return [...results, ...registrationsOf(file, program.values)].flatMap(({ tool, handler }) => {
    const [fn] = handler ? handlersOf(handler, program.values) : [];
    return tool && fn ? [[definitionBehind(program, tool).id, fn]] : [];
  });
}

function fromFields(program: Program, literal: Node, tags: readonly string[]): Details {
  const description = fieldValue(literal, "Description");
  return {
    description: description ? stringOf(program, description) : "",
    tags: tagsOf(program, tags, (name) => fieldValue(literal, name)),
  };
}

/** mcp-go takes everything but the name as options. */
export function fromOptions(program: Program, definition: Node): Details {
  const [, ...args] = childrenOf(field(definition, "arguments"));
  if (lastName(field(definition, "function")) === "NewToolWithRawSchema") {
    return { description: stringOf(program, args[0]), tags: {} };
  }
  const options = args.map((argument) => callOf(evaluate(program, argument)));
  const option = (name: string): Node | undefined => options.find((call) => lastName(call?.callee) === name)?.args[0];
  const description = option("WithDescription");
  const readOnly = option("WithReadOnlyHintAnnotation");
  const annotations = (name: string): Node | undefined =>
    name === "Annotations" ? option("WithToolAnnotation") : undefined;
  const key = "annotations.readOnlyHint";
  return {
    description: description || options.includes(undefined) ? stringOf(program, description) : "",
    tags: readOnly ? { [key]: tagOf(program, readOnly) } : tagsOf(program, [key], annotations),
  };
}
