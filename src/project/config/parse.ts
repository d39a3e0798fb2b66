import * as v from "valibot";
import { parseJson } from "../../json.js";
import { suggestName } from "../../nearest.js";
import { Refusal } from "../../refusal.js";
import { configSchema, type Config } from "./schema.js";

/** As much of a valibot schema as it takes to find the one at a path. */
interface Shape {
  type: string;
  wrapped?: Shape;
  item?: Shape;
  /** Of a record. */
  value?: Shape;
  entries?: Record<string, Shape>;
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
function misplacedArrays(value: unknown, shape: Shape | undefined, path: unknown[]): string[] {
  const inner = shape && unwrapped(shape);
  if (!inner || typeof value !== "object" || value === null) return [];
  if ((inner.entries ?? inner.value) && Array.isArray(value))
    return [`${spell(path)} must be an object, but is an array.`];
  return Object.entries(value).flatMap(([name, child]) => {
    const key = Array.isArray(value) ? Number(name) : name;
    return misplacedArrays(child, shapeAt(inner, key), [...path, key]);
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
  const example = path.at(-2) === "rules" ? ' Write it as { "level": "warn" }.' : "";
  return `${spell(path)} must be ${expected ?? "something else"}, but is ${issue.received}.${example}`;
}

function unknownKey(path: unknown[]): string {
  const parent = path.slice(0, -1).reduce<Shape | undefined>(shapeAt, configSchema);
  const valid = Object.keys((parent && unwrapped(parent).entries) ?? {});
  return `unknown key ${spell(path)}.${valid.length > 0 ? ` ${suggestName(String(path.at(-1)), valid)}` : ""}`;
}

const unwrapped = (shape: Shape): Shape =>
  shape.wrapped
    ? unwrapped(shape.wrapped)
    : ((shape.options as Shape[] | undefined)?.find(({ entries }) => entries) ?? shape);

function shapeAt(shape: Shape | undefined, key: unknown): Shape | undefined {
  const { item, value, entries = {} } = shape ? unwrapped(shape) : {};
  if (typeof key === "number") return item;
  return Object.hasOwn(entries, String(key)) ? entries[String(key)] : value;
}

function spell(path: unknown[]): string {
  const steps = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  return path.length === 0 ? "the config" : `"${steps.join("").slice(1)}"`;
}
