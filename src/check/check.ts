import { standingOf } from "../ratchets/compare.js";
import type { Finding, Report } from "../ratchets/finding.js";
import { byPlace, reportOf } from "../ratchets/report.js";
import { findingOf, type StaleLevel } from "../ratchets/verdicts.js";
import { readBaselines, type BaselineFile } from "../project/baselines/files.js";
import { History } from "../project/git/history.js";
import { advise, isGain, ledgersOf, policyOf, type Ledger } from "./ledger.js";
import { noticesOf } from "./notices.js";
import type { Project } from "../project/project.js";
import { countFiles, survey, type Survey } from "./survey.js";

export interface Outcome {
  report: Report;
  /** What was paid off, as `stale` findings: since the base if there is one, and else against the baselines. */
  gains: Finding[];
  /** Whether any rule has a baseline file. */
  adopted: boolean;
}

/** Sets the selected files against the baselines. If any is out of place, the other end of a move may be anywhere. */
export async function examine(
  project: Project,
  baselines: readonly BaselineFile[],
): Promise<{ found: Survey; ledgers: Ledger[] }> {
  const { selection } = project;
  const history = new History(project);
  const within = async (whole: boolean): Promise<{ found: Survey; ledgers: Ledger[] }> => {
    const found = await survey(project, project, {
      whole,
      has: (file) => whole || selection.has(file),
      registries: true,
    });
    return { found, ledgers: await ledgersOf(project, found, baselines, history) };
  };
  const first = await within(selection.whole);
  const outOfPlace = ({ baseline, matches }: Ledger): boolean =>
    baseline.rule.kind === "file" &&
    baseline.entries.length > 0 &&
    matches.some((match) => standingOf(match) !== "frozen");
  return !selection.whole && first.ledgers.some(outOfPlace) ? within(true) : first;
}

/** Whether the path arguments ask about a file of this ledger. A name in a list belongs to no file, so only to the whole. */
export function selectedIn({ selection }: Project, { baseline }: Ledger): (file: string) => boolean {
  return (file) => selection.whole || (selection.has(file) && file !== baseline.path);
}

/** Checks the working tree against the baselines. */
export async function checkTree(project: Project, stale: StaleLevel | undefined): Promise<Outcome> {
  const baselines = readBaselines(project.root, project.settings);
  const { found, ledgers } = await examine(project, baselines);
  const verdicts = ledgers.map((ledger) => {
    const policy = policyOf(project, ledger, stale);
    const findings = ledger.matches.map((match) => advise(findingOf(match, policy), ledger));
    return { ledger, findings, gains: findings };
  });
  return outcomeOf(project, found, verdicts, []);
}

/** What was found of one rule, in all the files that were looked at. Of `gains`, only the real ones will count. */
export interface Verdict {
  ledger: Ledger;
  findings: Finding[];
  gains: Finding[];
}

/** Narrows the verdicts to what the path arguments ask about. `general` findings are reported whatever those are. */
export function outcomeOf(project: Project, found: Survey, verdicts: readonly Verdict[], general: Finding[]): Outcome {
  const asked = (ledger: Ledger, findings: Finding[]): Finding[] => {
    const selected = selectedIn(project, ledger);
    return findings.filter(({ file }) => selected(file));
  };
  const findings = [...general, ...verdicts.flatMap(({ ledger, findings }) => asked(ledger, findings))];
  const gains = verdicts.flatMap(({ ledger, gains }) => asked(ledger, gains).filter((gain) => isGain(gain, ledger)));
  return {
    report: reportOf(findings, countFiles(found, project.selection.has), noticesOf(project, found, findings)),
    gains: gains.sort(byPlace),
    adopted: verdicts.some(({ ledger }) => ledger.baseline.text !== undefined),
  };
}
