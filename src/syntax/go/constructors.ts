import { looksLikeToolName } from "../dispatch.js";
import { callOf, field, fieldValue, isString, lastName, typesIn, unwrap, type GoCall, type Node } from "./nodes.js";
import { stylesOf } from "./styles.js";
import type { Values } from "./values.js";

const OTHER_KIND = /Prompt|Resource|Command|Route|Flag|Metric|^(Call|Execute|Run|Invoke|call|execute|run|invoke)/;

/** A call such as `MustTool("list_zones", "Lists zones.", listZones)`, which is all that defines a tool. */
export interface Construction {
  name: Node;
  description: Node | undefined;
  handler: Node;
}

/** An SDK's own definition, which a call can only register. */
export const isToolLiteral = (argument: Node): boolean => /^&?(\w+\.)?Tool\{/.test(argument.text);

export function constructionOf(node: Node, values: Values): Construction | undefined {
  const call = callOf(node);
  const [style] = stylesOf("constructor", values.version);
  if (!call || !style) return undefined;
  const isNamed = style.callee.test(lastName(call.callee) ?? "") || /(^|\.)\w*tool\.New$/.test(call.callee.text);
  if (!mayConstruct(call, isNamed)) return undefined;

  const described = configured(call.args) ?? positional(call.args, values, isNamed);
  if (!described || !(described.description ?? isNamed)) return undefined;
  const isVouched = isNamed && described.description !== undefined;
  const handler = described.rest.find((argument) => mayBeHandler(argument, values, isVouched));
  return handler && { name: described.name, description: described.description, handler };
}

/** Nearly every call ends here, before anything is looked up. */
function mayConstruct({ callee, args }: GoCall, isNamed: boolean): boolean {
  if (args.length < 2 || OTHER_KIND.test(lastName(callee) ?? "") || args.some(isToolLiteral)) return false;
  return isNamed || args.filter(isString).length >= 2;
}

interface Described extends Omit<Construction, "handler"> {
  rest: Node[];
}

/** `New(Config{Name: "x", Description: "..."}, handler)`. */
function configured([first, ...rest]: readonly Node[]): Described | undefined {
  const literal = first && unwrap(first);
  if (literal?.type !== "composite_literal") return undefined;
  const name = fieldValue(literal, "Name");
  const description = fieldValue(literal, "Description");
  return name && description && { name, description, rest };
}

function positional(args: readonly Node[], values: Values, isNamed: boolean): Described | undefined {
  const isName = (node: Node): boolean =>
    looksLikeToolName(
      values.constant(node) ?? (isNamed && /[nN]ame$|^[tT]ool[A-Z]/.test(lastName(node) ?? "") ? "name" : ""),
    );
  const isDescription = (node: Node): boolean =>
    values.constant(node)?.includes(" ") ?? /^["`]|desc|Sprintf\(/i.test(node.text.slice(0, 60));
  const name = args.slice(0, 2).find(isName);
  if (!name) return undefined;
  const rest = args.slice(args.indexOf(name) + 1);
  const description = rest.slice(0, 2).find((node) => node.type !== "func_literal" && isDescription(node));
  return { name, description, rest: description ? rest.slice(rest.indexOf(description) + 1) : rest };
}

/** Only a callee that is named for tools, with a description, can vouch for a function that does not look the part. */
function mayBeHandler(argument: Node, values: Values, isVouched: boolean): boolean {
  const fn = values.functionOf(argument);
  if (fn) return isVouched ? field(fn, "result") !== undefined : takesInputAndAnswers(fn);
  if (!isVouched) return false;
  const call = callOf(argument);
  // mcp-go's options are calls, and a parameter is whatever the callers give.
  if (call) return !lastName(call.callee)?.startsWith("With") && /handle/i.test(call.callee.text);
  return (
    /identifier|selector/.test(argument.type) && !values.lookUp(argument) && !/schema|param|^nil$/i.test(argument.text)
  );
}

/** `func(ctx, input) (result, error)`. */
export function takesInputAndAnswers(fn: Node): boolean {
  const [context, input] = typesIn(field(fn, "parameters"));
  return lastName(context) === "Context" && input !== undefined && typesIn(field(fn, "result")).length > 1;
}
