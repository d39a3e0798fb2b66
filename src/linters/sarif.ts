import { BadReport, failedRun, NO_RULE, NOT_LINTED } from "./format.js";
import type { ColumnUnit, LinterFinding, LinterReport, ReportFormat } from "./format.js";
import { conform, parseReport } from "./json.js";
import { isAbsolute } from "./paths.js";
import { logSchema, resultSchema } from "./sarif-schema.js";
import type { ArtifactLocation, RuleDescriptor, SarifLocation, SarifResult, SarifRun } from "./sarif-schema.js";

/** The results with which tools say that they could not lint a file, or anything at all. */
const FAILURES = [
  { tool: /^biome/i, id: /^(parse|fs\/.*|files\/.*|internalError\/.*)$/, spoils: "file" },
  { tool: /^biome/i, id: /^(configuration|deserialize)$/, spoils: "run" },
  { tool: /^oxlint/i, id: /^OXL0001$/, spoils: "file" },
  { tool: /^ruff/i, id: /^(invalid-syntax|syntax-error|io-error|E902|E999|no-rule)$/, spoils: "file" },
  { tool: /^golangci-lint/i, id: /^typecheck$/, spoils: "run" },
];

/** These do not say what their columns count, or say it wrongly. */
const COLUMN_UNITS: { tool: RegExp; unit: ColumnUnit }[] = [
  { tool: /^(oxlint|golangci-lint)/i, unit: "bytes" },
  { tool: /^(biome|ruff)/i, unit: "codePoints" },
];

const NO_PROBLEM = ["pass", "notApplicable", "informational"];

export const sarif: ReportFormat = {
  recipe: "Have the linter write SARIF 2.1.0, with no other output in the same file.",
  resembles: (text) => /^\s*\{/.test(text) && /"runs"\s*:/.test(text),
  read,
};

function read(text: string): LinterReport {
  const { runs } = conform(logSchema, parseReport(text), "");
  if (runs.length === 0) throw new BadReport("has no run, so nothing was linted");
  const bases = runs.flatMap((run) => Object.values(run.originalUriBaseIds ?? {}));
  return {
    findings: runs.flatMap((run, at) => [...unlintedFiles(run), ...findingsOf(run, `runs.${at}.results`)]),
    roots: bases.flatMap(({ uri }) => (uri && isAbsolute(uri) ? uri.replace(/\/?$/, "/") : [])),
  };
}

/** A notification of an error spoils the file that it names, and the whole run if it names none. */
function unlintedFiles(run: SarifRun): LinterFinding[] {
  return run.invocations.flatMap((invocation) => {
    const notifications = [...invocation.toolConfigurationNotifications, ...invocation.toolExecutionNotifications];
    const errors = notifications.filter(({ level }) => level === "error");
    if (invocation.executionSuccessful === false) {
      throw failedRun((errors[0] ?? notifications[0])?.message.text ?? "executionSuccessful is false");
    }
    return errors.map(({ locations, message }) => {
      const place = placeOf(run, locations);
      const text = message.text ?? "an error with no message";
      if (place.path === "") throw failedRun(text);
      return { ...place, id: NOT_LINTED, message: text, suppressed: false };
    });
  });
}

function findingsOf(run: SarifRun, where: string): LinterFinding[] {
  if (!run.results) throw new BadReport("has a run with no list of results, which means that the linter did not start");
  if (run.externalPropertyFileReferences?.results.length) throw new BadReport("keeps results in other files");
  const unit = columnUnitOf(run);
  const failures = FAILURES.filter(({ tool }) => tool.test(run.tool.driver.name ?? ""));
  return run.results.flatMap((raw, at) => {
    const result = conform(resultSchema, raw, `${where}.${at}`);
    if (NO_PROBLEM.includes(result.kind ?? "") || result.baselineState === "absent") return [];
    const { id, message } = wordsOf(run, result);
    const failure = result.level === "error" ? failures.find((each) => each.id.test(id)) : undefined;
    if (failure?.spoils === "run") throw failedRun(message);
    const { path, line, column } = placeOf(run, result.locations);
    return { path, id: failure ? NOT_LINTED : id, line, column, unit, message, suppressed: isSuppressed(result) };
  });
}

function columnUnitOf({ tool: { driver }, columnKind }: SarifRun): ColumnUnit {
  const known = COLUMN_UNITS.find(({ tool }) => tool.test(driver.name ?? ""));
  return known?.unit ?? (columnKind === "unicodeCodePoints" ? "codePoints" : "utf16");
}

function wordsOf(run: SarifRun, result: SarifResult): { id: string; message: string } {
  const { ruleId, rule, message } = result;
  const id = ruleId ?? rule?.id ?? descriptorOf(run, result)?.id ?? NO_RULE;
  const template = message.text ?? descriptorOf(run, result)?.messageStrings?.[message.id ?? ""]?.text ?? id;
  return { id, message: fillIn(template, message.arguments) };
}

/** An index that is not given is -1. */
function descriptorOf({ tool }: SarifRun, { ruleId, ruleIndex, rule }: SarifResult): RuleDescriptor | undefined {
  const { rules } = tool.extensions[rule?.toolComponent?.index ?? -1] ?? tool.driver;
  return rules[Math.max(ruleIndex, rule?.index ?? -1)] ?? rules.find(({ id }) => id === (ruleId ?? rule?.id));
}

/** Tools that give no arguments do not double their braces either. */
function fillIn(template: string, values: readonly string[]): string {
  if (values.length === 0) return template;
  return template.replace(/\{(\d+)\}|\{\{|\}\}/g, (match, at?: string) => values[Number(at)] ?? match.charAt(0));
}

function isSuppressed({ suppressions }: SarifResult): boolean {
  return suppressions.length > 0 && suppressions.every(({ status }) => (status ?? "accepted") === "accepted");
}

function placeOf(run: SarifRun, [first]: readonly SarifLocation[]): Pick<LinterFinding, "path" | "line" | "column"> {
  const { artifactLocation: given, region } = first?.physicalLocation ?? {};
  const artifact = given?.uri ? given : run.artifacts[given?.index ?? -1]?.location;
  const path = artifact?.uri ? uriOf(run, artifact, []) : "";
  return { path, line: region?.startLine ?? null, column: region?.startColumn ?? null };
}

/** A base that the run does not define, such as `%SRCROOT%`, is the folder that relative paths start from. */
function uriOf(run: SarifRun, { uri, uriBaseId }: ArtifactLocation, seen: readonly string[]): string {
  const own = uri ?? "";
  const bases = run.originalUriBaseIds ?? {};
  if (!uriBaseId || !Object.hasOwn(bases, uriBaseId) || isAbsolute(own)) return own;
  if (seen.includes(uriBaseId)) throw new BadReport("has a uriBaseId that is defined by itself");
  const base = uriOf(run, bases[uriBaseId] as ArtifactLocation, [...seen, uriBaseId]);
  return base === "" || base.endsWith("/") ? base + own : `${base}/${own}`;
}
