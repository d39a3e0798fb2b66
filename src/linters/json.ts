import * as v from "valibot";
import { messageOf } from "../refusal.js";
import { BadReport, quote } from "./format.js";

/** A line or a column. Linters write 0, -1 or null where they have none. */
export const position = v.pipe(
  v.nullish(v.pipe(v.number(), v.integer()), 0),
  v.transform((value) => (value > 0 ? value : null)),
);

/** Strict JSON, since programs write it. */
export function parseReport(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new BadReport(whyNotJson(text.trim(), messageOf(error)));
  }
}

function whyNotJson(text: string, complaint: string): string {
  if (text === "") return "is empty, so the linter did not get to write it";
  if (!/^[[{]/.test(text)) return `is not JSON: it starts with ${quote(text)}`;
  return `is cut short, or mixed with other output: ${quote(complaint)}`;
}

/** `where` is the value's path in the report, for the error. */
export function conform<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  where: string,
): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, value, { abortEarly: true });
  if (success) return output;
  const [issue] = issues;
  const path = [where, v.getDotPath(issue)].filter(Boolean).join(".");
  const fault = issue.input === undefined ? "is missing" : `is not ${issue.expected ?? "valid"}`;
  throw new BadReport(`is not in its format: ${path === "" ? "the whole" : `"${path}"`} ${fault}`);
}
