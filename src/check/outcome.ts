import { NOT_LINTED } from "../linters/format.js";
import type { Project } from "../project/project.js";
import type { Match } from "../ratchets/compare.js";
import type { Finding, Report } from "../ratchets/finding.js";
import { byPlace, reportOf } from "../ratchets/report.js";
import { crossesHardCap } from "../ratchets/tighten.js";
import type { KnownRule } from "../rules/index.js";
import { reportsFaults } from "../rules/rule.js";
import { languageOf } from "../syntax/languages.js";
import type { Remarks } from "./change/change.js";
import { lineOffsetNotice } from "./config/line-offset.js";
import { selectedIn, type Ledger } from "./ledger.js";
import { linterNotices } from "./linters/notices.js";
import { noticesOf } from "./notices.js";
import { countFiles, type Survey } from "./survey.js";
import type { Verdict } from "./verdict.js";

/** What a finding was made from. */
export interface Grounds {
  rule: KnownRule;
  match: Match;
  ledger: Ledger;
}

export interface Outcome {
  report: Report;
  /** For each of the report's findings but those about the config. */
  grounds: Map<Finding, Grounds>;
  /** What was paid off, as `stale` findings: since the base if there is one, and else against the baselines. */
  gains: Finding[];
  /** Whether any rule has a baseline file. */
  adopted: boolean;
}

/** Narrows the verdicts to what the path arguments ask about. `remarks` are reported whatever those are. */
export function outcomeOf(project: Project, found: Survey, verdicts: readonly Verdict[], remarks?: Remarks): Outcome {
  const grounds = new Map<Finding, Grounds>();
  const gains: Finding[] = [];
  for (const verdict of verdicts) {
    const { rule } = verdict.ledger.baseline;
    const selected = selectedIn(project.selection, verdict.ledger);
    for (const { finding, match } of verdict.judgements) {
      if (selected(finding.file)) grounds.set(finding, { rule, match, ledger: verdict.ledger });
    }
    for (const gain of verdict.gains) if (selected(gain.file)) gains.push(gain);
  }
  const files = countFiles(found, project.selection.has);
  const notices = [
    ...noticesOf(project, found, grounds),
    ...(remarks?.notices ?? []),
    ...verdicts.flatMap(({ ledger }) => linterNotices(project, found.linted, ledger)),
    ...verdicts.flatMap(({ ledger: { baseline } }) =>
      lineOffsetNotice(baseline, found.debtsOf(baseline.rule), project.settings),
    ),
  ];
  return {
    report: reportOf([...(remarks?.findings ?? []), ...grounds.keys()], files, notices),
    grounds,
    gains: gains.sort(byPlace),
    adopted: verdicts.some(({ ledger }) => ledger.baseline.text !== undefined),
  };
}

/** `accept` refuses what crosses the hard cap, and for a parse error it would take a whole file out of sight. */
export function mayAccept({ rule, match: { debt, allowance } }: Grounds): boolean {
  return debt !== undefined && !reportsFaults(rule) && debt.detail !== NOT_LINTED && !crossesHardCap(debt, allowance);
}

/** Whether `fix` would try its hand at the debt. */
export function mayFix({ rule, match: { debt } }: Grounds): boolean {
  return rule.fixable === true && debt !== undefined && languageOf(debt.file)?.name === "javascript";
}
