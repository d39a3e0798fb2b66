import { count } from "../../plain.js";
import type { Finding } from "../../ratchets/finding.js";
import { Refusal } from "../../refusal.js";
import { fileRules } from "../../rules/index.js";
import type { Rule } from "../../rules/rule.js";
import { splitLines } from "../../syntax/lines.js";
import { checkProject } from "../../check/check.js";
import { linkedOutline } from "../../check/tools/link.js";
import type { Project } from "../../project/project.js";
import { absenceOf, type Absence } from "./absence.js";
import { cutsFor } from "./cuts.js";
import { dissect, linesIn } from "./dissect.js";
import { settingsOf } from "./layers.js";
import { lintedIn } from "./linted.js";
import type { Explained, Explanation, Reading } from "./model.js";
import {
  around,
  cognitiveOf,
  encloses,
  functionsOf,
  handlersOf,
  meant,
  sizeOf,
  type Evidence,
  type Position,
} from "./subjects.js";

type View = Pick<Explained, "kind" | "dissections" | "readings" | "findings">;

/** Explains a file that the project's selection names, or the function at a position in it. */
export async function explain(project: Project, file: string, position: Position | undefined): Promise<Explanation> {
  const linted = lintedIn(project, file);
  const out = (absence: Absence): Explanation => ({ kind: "out", file, ...absence, linted });
  if (!project.scope.files.includes(file)) return out(await absenceOf(project, file));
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
  const evidence = { file, facts, findings, settings: project.settings.at(file), linesOf: linesIn(text) };
  const view = (position && functionView(evidence, position)) ?? fileView(evidence, source.length);
  for (const dissection of view.dissections) dissection.cuts = await cutsFor(project, outcome, dissection.reading);
  const settings = rulesIn(view, project).flatMap((rule) => settingsOf(project.settings, rule, file));
  const subjects = view.dissections.map(({ reading }) => reading.subject);
  const ownLinted = linted.filter(({ subject }) => view.kind === "file" || subjects.includes(subject));
  return { ...view, file, line: position?.line, source, linted: ownLinted, settings };
}

function fileView(evidence: Evidence, length: number): View {
  const size = sizeOf(evidence);
  const readings = [...handlersOf(evidence), ...functionsOf(evidence), ...cognitiveOf(evidence)].map(
    ({ reading }) => reading,
  );
  return {
    kind: "file",
    dissections: size ? [{ reading: size, lines: { first: 1, last: length }, terms: [] }] : [],
    readings,
    findings: unclaimed(evidence.findings, size ? [size, ...readings] : readings),
  };
}

function functionView(evidence: Evidence, position: Position): View | undefined {
  const handlers = handlersOf(evidence);
  const holders = around(functionsOf(evidence), position.line);
  const meantHandler = meant(around(handlers, position.line), position);
  const nearest = meant(holders, position);
  // Whoever asks about one arm of a dispatcher is spared the lines of all the others.
  const meantFunction = nearest && meantHandler && encloses(nearest, meantHandler) ? undefined : nearest;
  // A function that a handler forwards to is reported at that handler's head.
  const forwardedTo = handlers.filter(({ reading }) => reading.forwarder && reading.head?.line === position.line);
  const cognitive = cognitiveOf(evidence).find(({ anatomy }) => anatomy.extent[0] === meantFunction?.anatomy.extent[0]);
  const chosen = [...new Set([meantFunction, cognitive, meantHandler, ...forwardedTo])].filter(
    (each) => each !== undefined,
  );
  if (chosen.length === 0) return undefined;
  const outwards = holders.slice(holders.findIndex((holder) => holder === nearest));
  const readings = outwards.filter((holder) => holder !== meantFunction).map(({ reading }) => reading);
  const isNear = ({ line, subject }: Finding): boolean =>
    subject !== null && (line === position.line || subject === meantHandler?.reading.subject);
  return {
    kind: "function",
    dissections: chosen.map((subject) => dissect(subject, evidence.linesOf)),
    readings,
    findings: unclaimed(evidence.findings.filter(isNear), [...readings, ...chosen.map(({ reading }) => reading)]),
  };
}

function unclaimed(findings: readonly Finding[], readings: readonly Reading[]): Finding[] {
  const claimed = new Set(readings.map(({ finding }) => finding));
  return findings.filter((finding) => !claimed.has(finding));
}

/** The rules whose settings bear on a view. */
function rulesIn({ kind, dissections, findings }: View, { settings }: Project): Rule[] {
  const named = new Set([...dissections.map(({ reading }) => reading), ...findings].map(({ rule }) => rule));
  const all = new Set([...fileRules.filter(({ level }) => level !== "off"), ...settings.rules]);
  return [...all].filter((rule) => named.has(rule.name) || (kind === "file" && rule.kind === "file"));
}
