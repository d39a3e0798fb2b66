import type { Finding } from "../../ratchets/finding.js";
import { cognitiveComplexity } from "../../rules/cognitive-complexity.js";
import { complexity } from "../../rules/complexity.js";
import { moduleSize } from "../../rules/module-size.js";
import type { Rule } from "../../rules/rule.js";
import { thinExecute } from "../../rules/thin-execute.js";
import type { Anatomy, Facts, Measured } from "../../syntax/facts.js";
import { isTestFile } from "../../syntax/languages.js";
import type { FileSettings } from "../../project/config/settings.js";
import type { LinesOf } from "./breakdown.js";
import type { Lines, Measurement } from "./model.js";

/** What is known of one file. */
export interface FileContext {
  file: string;
  facts: Facts;
  findings: readonly Finding[];
  settings: FileSettings;
  linesOf: LinesOf;
}

/** A function or a handler. */
export interface Subject {
  measurement: Measurement;
  anatomy: Anatomy;
  lines: Lines;
}

export interface Position {
  line: number;
  column: number | undefined;
}

export const functionsOf = (context: FileContext): Subject[] =>
  subjectsOf(context, complexity, context.facts.functions);

/** Only where the rule is on: most projects never ask for this measure. */
export function cognitiveOf(context: FileContext): Subject[] {
  const isOn = limitOf(context, cognitiveComplexity) !== "off";
  return isOn ? subjectsOf(context, cognitiveComplexity, context.facts.cognitive) : [];
}

export const handlersOf = (context: FileContext): Subject[] => subjectsOf(context, thinExecute, context.facts.handlers);

export function sizeOf(context: FileContext): Measurement | undefined {
  const { lines: value } = context.facts;
  if (value === undefined) return undefined;
  const finding = context.findings.find(({ rule }) => rule === moduleSize.name);
  return { rule: moduleSize.name, subject: null, head: null, value, limit: limitOf(context, moduleSize), finding };
}

function subjectsOf(context: FileContext, rule: Rule, measured: readonly Measured[] = []): Subject[] {
  const findings = context.findings.filter((finding) => finding.rule === rule.name);
  const limit = limitOf(context, rule);
  return measured.flatMap((each) => {
    const { name: subject, forwarder, head, value, anatomy } = each;
    const measurement = {
      rule: rule.name,
      subject,
      forwarder,
      head,
      value,
      limit,
      finding: findings.find(isAbout(each)),
    };
    return anatomy ? [{ measurement, anatomy, lines: context.linesOf(anatomy.extent) }] : [];
  });
}

/** An entry that has been paid off has no position, so only a name that nothing else has can claim it. */
function isAbout({ name, namesake, head }: Measured): (finding: Finding) => boolean {
  return ({ subject, line, column }) =>
    subject === name && (line === null ? !namesake : line === head.line && column === head.column);
}

function limitOf({ file, settings }: FileContext, rule: Rule): Measurement["limit"] {
  const { level, max } = settings.of(rule);
  if (level === "off") return "off";
  return rule === thinExecute && isTestFile(file, settings.focus.version) ? "test" : (max as number);
}

/** The subjects that hold a line, from the innermost out. */
export function around(subjects: readonly Subject[], line: number): Subject[] {
  const length = ({ anatomy: { extent } }: Subject): number => extent[1] - extent[0];
  return subjects
    .filter(({ lines }) => lines.first <= line && line <= lines.last)
    .sort((a, b) => length(a) - length(b));
}

export function encloses({ anatomy: outer }: Subject, { anatomy: inner }: Subject): boolean {
  return outer.extent[0] < inner.extent[0] && inner.extent[1] < outer.extent[1];
}

/** Of the subjects `around` a position, the one that it means. A position from a finding means that finding's. */
export function meant(holders: readonly Subject[], { line, column }: Position): Subject | undefined {
  const headed = holders.filter(({ measurement }) => measurement.head?.line === line);
  const pointedAt = headed.find(({ measurement }) => measurement.head?.column === column);
  const inDebt = headed.findLast(({ measurement }) => measurement.finding);
  // Whoever asks about `if (rows.some((row) => row.late))` means the function that holds the `if`.
  const isShortCallback = ({ measurement, lines }: Subject): boolean =>
    lines.first === lines.last && /[)>]$/.test(measurement.subject ?? "");
  const isOther = (subject: Subject): boolean => !isShortCallback(subject);
  return pointedAt ?? inDebt ?? headed.findLast(isOther) ?? holders.find(isOther) ?? holders.at(-1);
}
