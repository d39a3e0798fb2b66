import type { Finding } from "../ratchets/finding.js";
import type { Rule } from "../rules/rule.js";
import { plain, toJson } from "../plain.js";
import { needsAttention, withHelp, type Presentation } from "./presentation.js";

/** Code scanning rejects a run with more. */
const MOST_RESULTS = 25_000;

type Description = Pick<Rule, "name" | "summary" | "rationale">;

const CONFIG_RULE: Description = {
  name: "config",
  summary: "The config was relaxed",
  rationale: "A change must not loosen the gate that judges it. Undo that, or have a reviewer allow the loosening.",
};

export function sarif({ report, rules, prefix }: Presentation): string {
  const findings = report.findings.filter(needsAttention);
  const errorsFirst = findings.toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
  const described = [...rules, CONFIG_RULE, ...lintersRules(findings, rules)];
  const left = findings.length - MOST_RESULTS;
  const notices = [...report.notices, ...(left > 0 ? [`${left} further results were left out.`] : [])];
  const run = {
    tool: { driver: { name: "ratchetlint", version: VERSION, rules: described.map(descriptor) } },
    invocations: [
      {
        executionSuccessful: true,
        toolExecutionNotifications: notices.map((notice) => ({ level: "note", message: message(notice) })),
      },
    ],
    columnKind: "utf16CodeUnits",
    results: errorsFirst.slice(0, MOST_RESULTS).map((finding) => result(finding, prefix)),
  };
  return toJson({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] });
}

/** A linter's finding names one of that linter's own rules, as `tsc/TS2322`, which needs a description too. */
function lintersRules(findings: readonly Finding[], rules: readonly Rule[]): Description[] {
  return [...new Set(findings.map(({ rule }) => rule))].flatMap((name) => {
    const linter = rules.find((rule) => name.startsWith(`${rule.name}/`));
    return linter ? { ...linter, name } : [];
  });
}

function descriptor({ name, summary, rationale }: Description): object {
  return {
    id: name,
    shortDescription: { text: summary },
    fullDescription: { text: rationale },
    help: { text: rationale },
  };
}

/** In a SARIF message, square brackets would make a link, and braces a placeholder. */
function message(text: string): { text: string } {
  return { text: plain(text).replace(/[[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") };
}

function result(finding: Finding, prefix: string): object {
  const { rule, severity, file, line, column, endColumn, status } = finding;
  const uri = Buffer.from(prefix + file)
    .toString()
    .split("/")
    .map(encodeURIComponent)
    .join("/");
  const region = { startLine: line ?? 1, ...(column !== endColumn && { startColumn: column, endColumn }) };
  const locations = [{ physicalLocation: { artifactLocation: { uri }, region } }];
  return { ruleId: rule, level: severity, message: message(withHelp(finding)), locations, properties: { status } };
}
