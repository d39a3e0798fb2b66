import { fileOf, standingOf } from "../ratchets/compare.js";
import type { Finding, Report } from "../ratchets/finding.js";
import { reportOf } from "../ratchets/report.js";
import { findingOf, type StaleLevel } from "../ratchets/verdicts.js";
import { readBaselines, type BaselineFile } from "./baselines.js";
import { History } from "./history.js";
import { advise, isGain, ledgersOf, policyOf, type Ledger } from "./ledger.js";
import { noticesOf } from "./notices.js";
import type { Project } from "./project.js";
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
  const findings: Finding[][] = [];
  const gains: Finding[][] = [];
  for (const ledger of ledgers) {
    const [policy, selected] = [policyOf(project, ledger, stale), selectedIn(project, ledger)];
    const own = ledger.matches
      .filter((match) => selected(fileOf(match)))
      .map((match) => advise(findingOf(match, policy), ledger));
    findings.push(own);
    gains.push(own.filter((finding) => isGain(finding, ledger)));
  }
  const report = reportOf(
    findings.flat(),
    countFiles(found, project.selection.has),
    noticesOf(project, found, findings.flat()),
  );
  return { report, gains: reportOf(gains.flat(), 0, []).findings, adopted: isAdopted(baselines) };
}

export const isAdopted = (baselines: readonly BaselineFile[]): boolean =>
  baselines.some(({ text }) => text !== undefined);
