import { getNodeValue, parseTree, printParseErrorCode, type Node, type ParseError } from "jsonc-parser";

export interface JsonError {
  line: number;
  column: number;
  message: string;
}

export interface ParsedJson {
  value: unknown;
  /** Where each part of the value stands in the text. */
  tree?: Node;
  error?: JsonError;
}

/** Parses JSON as people write it, trailing commas included. A repeated key is an error: one of the two would be lost. */
export function parseJson(text: string, { comments }: { comments: boolean }): ParsedJson {
  const errors: ParseError[] = [];
  try {
    const options = { allowTrailingComma: true, allowEmptyContent: true, disallowComments: !comments };
    const tree = parseTree(text, errors, options);
    const value: unknown = tree && getNodeValue(tree);
    if (errors[0]) return { value, tree, error: errorAt(text, errors[0].offset, inWords(errors[0])) };
    const key = tree && repeatedKey(tree);
    return { value, tree, error: key && errorAt(text, key.offset, `the key "${String(key.value)}" is repeated`) };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { value: undefined, error: errorAt(text, 0, "it is nested too deeply") };
  }
}

/** `CommaExpected` becomes "comma expected". */
function inWords({ error }: ParseError): string {
  return printParseErrorCode(error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
}

function repeatedKey(node: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of node.children ?? []) {
    const key = child.type === "property" ? child.children?.[0] : undefined;
    if (key && seen.has(key.value)) return key;
    seen.add(key?.value);
    const inner = repeatedKey(child);
    if (inner) return inner;
  }
  return undefined;
}

function errorAt(text: string, offset: number, message: string): JsonError {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1, message };
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** JSON on one line, spaced as people write it. */
export function inlineJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineJson).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, each]) => `${JSON.stringify(key)}: ${inlineJson(each)}`);
  return members.length === 0 ? "{}" : `{ ${members.join(", ")} }`;
}
