import * as v from "valibot";
import { isTestFile } from "../syntax/languages.js";
import { measuredDebts } from "./measured-debts.js";
import { additions, headroom, limit } from "./options.js";
import type { FileRule } from "./rule.js";

const help = "Let the handler only call named steps: parse and validate, do the work, present the result.";

export const thinExecute: FileRule<{ max: number; headroom: number; handlers: string[] }> = {
  kind: "file",
  name: "thin-execute",
  summary: "A tool handler does its work inline",
  rationale: `A handler that parses, works and formats in one body can only be tested as a whole. ${help}`,
  level: "error",
  options: {
    max: limit(20, "The most statements in a handler, nested callbacks included."),
    headroom,
    handlers: additions(v.pipe(v.string(), v.nonEmpty()), "More names that a tool's handler may have."),
  },
  columns: "subject value",
  carry: { by: "text", room: 3 },
  needs: "syntax",
  unrecognised: "function",
  fixable: true,
  focus: ({ max, handlers }) => ({ statementsAbove: max, handlers }),
  debts(facts, { max }, file, version) {
    if (!facts.handlers || isTestFile(file, version)) return [];
    return measuredDebts(file, facts.handlers, max, ({ name, value, forwarder }) => ({
      message: `Handler ${forwarder === undefined ? name : `${forwarder} only forwards to ${name}, which`} has ${value} statements`,
      help,
    }));
  },
};
