import * as v from "valibot";
import { NO_RULE, NOT_LINTED, type LinterFinding, type LinterReport, type ReportFormat } from "./format.js";
import { conform, parseReport, position } from "./json.js";

const messageSchema = v.object({
  ruleId: v.nullish(v.string()),
  fatal: v.optional(v.boolean()),
  message: v.string(),
  line: position,
  column: position,
});

const resultSchema = v.object({
  filePath: v.string(),
  source: v.nullish(v.string()),
  output: v.nullish(v.string()),
  messages: v.array(messageSchema),
  suppressedMessages: v.optional(v.array(messageSchema), []),
});

/** `json` is the list of results, and `json-with-metadata` an object around it. */
const resultsSchema = v.array(v.unknown());
const wrappedSchema = v.object({ results: resultsSchema });

type Message = v.InferOutput<typeof messageSchema>;

export const eslint: ReportFormat = {
  recipe: 'Write it with "eslint --format json".',
  resembles: (text) => /^\s*(\[\s*(\]|\{)|\{\s*"results"\s*:\s*\[)/.test(text),
  read,
};

function read(text: string): LinterReport {
  const json = parseReport(text);
  const results = v.is(wrappedSchema, json) ? json.results : conform(resultsSchema, json, "");
  const byPath = new Map<string, LinterFinding[]>();
  const sources = new Map<string, string>();
  for (const [index, result] of results.entries()) {
    const { filePath, source, output, messages, suppressedMessages } = conform(resultSchema, result, String(index));
    if (messages.some(saysIgnored)) continue;
    // The messages are about the fixed text, which --fix-dry-run does not write.
    const seen = output ?? source;
    if (seen) sources.set(filePath, seen);
    // Reports that were joined may list a file twice.
    byPath.set(filePath, [
      ...messages.map((message) => findingOf(filePath, message, false)),
      ...suppressedMessages.map((message) => findingOf(filePath, message, true)),
    ]);
  }
  return { findings: [...byPath.values()].flat(), linted: [...byPath.keys()], sources };
}

/** A file that was named on the command line is listed even where ESLint passes over it. */
function saysIgnored({ ruleId, fatal, line, message }: Message): boolean {
  return !ruleId && !fatal && line === null && message.startsWith("File ignored");
}

function findingOf(path: string, message: Message, suppressed: boolean): LinterFinding {
  return { path, id: idOf(message), line: message.line, column: message.column, message: message.message, suppressed };
}

function idOf({ ruleId, fatal, message }: Message): string {
  if (fatal) return NOT_LINTED;
  return ruleId ?? (message.startsWith("Unused ") ? "unused-directive" : NO_RULE);
}
