import * as v from "valibot";
import { isObject, parseJson } from "../../json.js";
import { suggestName } from "../../nearest.js";
import { Refusal } from "../../refusal.js";
import { configSchema, type Config } from "./schema.js";

/** As much of a valibot schema as it takes to find the one at a path. */
interface SchemaNode {
  type: string;
  wrapped?: SchemaNode;
  item?: SchemaNode;
  /** Of a record. */
  value?: SchemaNode;
  entries?: Record<string, SchemaNode>;
  options?: unknown[];
}

const KINDS: Partial<Record<string, string>> = {
  strict_object: "an object",
  record: "an object",
  array: "an array",
  string: "a string",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
};

/** `name` is how to speak of the file in an error. */
export function parseConfig(text: string, name: string): Config {
  const { value = {}, error } = parseJson(text, { comments: true });
  if (error) {
    throw new Refusal(
      `${name}:${error.line}:${error.column}: ${error.message}.\nThe config must be JSON; comments are fine.`,
    );
  }
  const problems = [
    ...misplacedArrays(value, configSchema, []),
    ...(v.safeParse(configSchema, value).issues ?? []).map(innermost).map(explain),
  ];
  if (problems.length > 0) throw new Refusal([...new Set(problems)].map((problem) => `${name}: ${problem}`).join("\n"));
  // Through JSON once more, for ordinary objects in place of the parser's, which have no prototype.
  return JSON.parse(JSON.stringify(value)) as Config;
}

/** valibot takes an empty array for an object. */
function misplacedArrays(value: unknown, schema: SchemaNode | undefined, path: unknown[]): string[] {
  const inner = schema && unwrapped(schema);
  if (!inner || typeof value !== "object" || value === null) return [];
  if ((inner.entries ?? inner.value) && Array.isArray(value))
    return [`${spell(path)} must be an object, but is an array.`];
  return Object.entries(value).flatMap(([name, child]) => {
    const key = Array.isArray(value) ? Number(name) : name;
    return misplacedArrays(child, schemaAt(inner, key), [...path, key]);
  });
}

/** Of a union's complaints, the one about something inside the value is from the form that was meant. */
function innermost(issue: v.BaseIssue<unknown>): v.BaseIssue<unknown> {
  const inner = issue.issues?.find((each) => each.path);
  return issue.path && inner?.path ? innermost({ ...inner, path: [...issue.path, ...inner.path] }) : issue;
}

function explain(issue: v.BaseIssue<unknown>): string {
  const path = issue.path?.map(({ key }) => key) ?? [];
  if (issue.type === "strict_object" && issue.expected === "never") return unknownKey(path);
  if (issue.type === "strict_object" && issue.received === "undefined") return `${spell(path)} is missing.`;
  if (!issue.message.startsWith("Invalid ")) return `${spell(path)} ${issue.message}.`;
  const expected = KINDS[issue.type] ?? issue.expected?.replace(/^\((.*)\)$/, "$1").replaceAll(" | ", " or ");
  return `${spell(path)} must be ${expected ?? "something else"}, but is ${describe(issue.input)}.${remedyFor(path, issue.input)}`;
}

function describe(value: unknown): string {
  if (Array.isArray(value)) return "an array";
  if (isObject(value)) return "an object";
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

function remedyFor(path: unknown[], value: unknown): string {
  if (path.at(-2) === "rules") return ' Write it as { "level": "warn" }.';
  return value === null && typeof path.at(-1) === "string" ? " For the default, leave the key out." : "";
}

function unknownKey(path: unknown[]): string {
  const parent = path.slice(0, -1).reduce<SchemaNode | undefined>(schemaAt, configSchema);
  const valid = Object.keys((parent && unwrapped(parent).entries) ?? {});
  return `unknown key ${spell(path)}.${valid.length > 0 ? ` ${suggestName(String(path.at(-1)), valid)}` : ""}`;
}

const unwrapped = (schema: SchemaNode): SchemaNode =>
  schema.wrapped
    ? unwrapped(schema.wrapped)
    : ((schema.options as SchemaNode[] | undefined)?.find(({ entries }) => entries) ?? schema);

function schemaAt(schema: SchemaNode | undefined, key: unknown): SchemaNode | undefined {
  const { item, value, entries = {} } = schema ? unwrapped(schema) : {};
  if (typeof key === "number") return item;
  return Object.hasOwn(entries, String(key)) ? entries[String(key)] : value;
}

function spell(path: unknown[]): string {
  const steps = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  return path.length === 0 ? "the config" : `"${steps.join("").slice(1)}"`;
}
