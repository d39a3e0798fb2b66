import { count } from "../../plain.js";
import type { Finding } from "../../ratchets/finding.js";
import { Refusal } from "../../refusal.js";
import { fileRules } from "../../rules/index.js";
import type { Rule } from "../../rules/rule.js";
import { splitLines } from "../../syntax/lines.js";
import { checkProject } from "../../check/check.js";
import { linkedOutline } from "../../check/tools/link.js";
import type { Project } from "../../project/project.js";
import { whyUnchecked, type WhyUnchecked } from "./unchecked.js";
import { cutsFor } from "./cuts.js";
import { breakDown, linesIn } from "./breakdown.js";
import { settingsOf } from "./layers.js";
import { linterEntriesOf } from "./linted.js";
import type { Explained, Explanation, Measurement } from "./model.js";
import {
  around,
  cognitiveOf,
  encloses,
  functionsOf,
  handlersOf,
  meant,
  sizeOf,
  type FileContext,
  type Position,
} from "./subjects.js";

type View = Pick<Explained, "kind" | "breakdowns" | "measurements" | "findings">;

/** Explains a file that the project's selection names, or the function at a position in it. */
export async function explain(project: Project, file: string, position: Position | undefined): Promise<Explanation> {
  const linted = linterEntriesOf(project, file);
  const out = (why: WhyUnchecked): Explanation => ({ kind: "out", file, ...why, linted });
  if (!project.scope.files.includes(file)) return out(await whyUnchecked(project, file));
  const [outcome, measured] = await Promise.all([
    checkProject(project),
    linkedOutline(project, project, [file], { explain: true }),
  ]);
  const facts = measured.get(file) ?? {};
  if (facts.generated) return out({ cause: "its header says that it is generated", remedy: undefined });

  const text = project.tree.read(file) ?? "";
  const source = splitLines(text.replace(/\r?\n$/, ""));
  if (position && position.line > source.length && facts.lines !== undefined) {
    const size = count(source.length, "line");
    throw new Refusal(
      `${file} has ${size}, so there is no line ${position.line}.\nName one of them, or only the file.`,
    );
  }
  const findings = outcome.report.findings.filter((finding) => finding.file === file);
  const context = { file, facts, findings, settings: project.settings.at(file), linesOf: linesIn(text) };
  const view = (position && functionView(context, position)) ?? fileView(context, source.length);
  for (const breakdown of view.breakdowns) breakdown.cuts = await cutsFor(project, outcome, breakdown.measurement);
  const settings = rulesIn(view, project).flatMap((rule) => settingsOf(project.settings, rule, file));
  const subjects = view.breakdowns.map(({ measurement }) => measurement.subject);
  const ownLinted = linted.filter(({ subject }) => view.kind === "file" || subjects.includes(subject));
  return { ...view, file, line: position?.line, source, linted: ownLinted, settings };
}

function fileView(context: FileContext, length: number): View {
  const size = sizeOf(context);
  const measurements = [...handlersOf(context), ...functionsOf(context), ...cognitiveOf(context)].map(
    ({ measurement }) => measurement,
  );
  return {
    kind: "file",
    breakdowns: size ? [{ measurement: size, lines: { first: 1, last: length }, terms: [] }] : [],
    measurements,
    findings: otherFindings(context.findings, size ? [size, ...measurements] : measurements),
  };
}

function functionView(context: FileContext, position: Position): View | undefined {
  const handlers = handlersOf(context);
  const holders = around(functionsOf(context), position.line);
  const meantHandler = meant(around(handlers, position.line), position);
  const nearest = meant(holders, position);
  // Whoever asks about one arm of a dispatcher is spared the lines of all the others.
  const meantFunction = nearest && meantHandler && encloses(nearest, meantHandler) ? undefined : nearest;
  // A function that a handler forwards to is reported at that handler's head.
  const forwardedTo = handlers.filter(
    ({ measurement }) => measurement.forwarder && measurement.head?.line === position.line,
  );
  const cognitive = cognitiveOf(context).find(({ anatomy }) => anatomy.extent[0] === meantFunction?.anatomy.extent[0]);
  const chosen = [...new Set([meantFunction, cognitive, meantHandler, ...forwardedTo])].filter(
    (each) => each !== undefined,
  );
  if (chosen.length === 0) return undefined;
  const outwards = holders.slice(holders.findIndex((holder) => holder === nearest));
  const measurements = outwards.filter((holder) => holder !== meantFunction).map(({ measurement }) => measurement);
  const isNear = ({ line, subject }: Finding): boolean =>
    subject !== null && (line === position.line || subject === meantHandler?.measurement.subject);
  return {
    kind: "function",
    breakdowns: chosen.map((subject) => breakDown(subject, context.linesOf)),
    measurements,
    findings: otherFindings(context.findings.filter(isNear), [
      ...measurements,
      ...chosen.map(({ measurement }) => measurement),
    ]),
  };
}

function otherFindings(findings: readonly Finding[], measurements: readonly Measurement[]): Finding[] {
  const claimed = new Set(measurements.map(({ finding }) => finding));
  return findings.filter((finding) => !claimed.has(finding));
}

/** The rules whose settings bear on a view. */
function rulesIn({ kind, breakdowns, findings }: View, { settings }: Project): Rule[] {
  const named = new Set([...breakdowns.map(({ measurement }) => measurement), ...findings].map(({ rule }) => rule));
  const all = new Set([...fileRules.filter(({ level }) => level !== "off"), ...settings.rules]);
  return [...all].filter((rule) => named.has(rule.name) || (kind === "file" && rule.kind === "file"));
}
