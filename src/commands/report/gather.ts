import path from "node:path";
import { byCodePoint } from "../../collections.js";
import { entriesOf } from "../../ratchets/allowances.js";
import { standingOf } from "../../ratchets/compare.js";
import type { KnownRule } from "../../rules/index.js";
import { readBaselines } from "../../project/baselines/files.js";
import { examine } from "../../check/check.js";
import { scopeNotices } from "../../check/notices.js";
import { commitOf } from "../../project/git/repository.js";
import type { Ledger } from "../../check/ledger.js";
import type { Project } from "../../project/project.js";
import type { Survey } from "../../check/survey.js";
import { burnDown, momentOf } from "./burn-down.js";
import { churnOf } from "./churn.js";
import { log } from "./log.js";
import type { AcceptedRow, DebtReport, DebtRow, FileRow } from "./model.js";
import { isValued } from "./scales.js";
import { toolsOf } from "./tools.js";
import { versionsOf, type Version } from "./versions.js";

/** What git knows. */
interface Past extends Pick<DebtReport, "head" | "history"> {
  versions: Map<KnownRule, Version[]>;
  churn: Map<string, number>;
}

export async function gatherReport(project: Project): Promise<DebtReport> {
  const baselines = readBaselines(project);
  const [{ found, ledgers }, { head, history, versions, churn }] = await Promise.all([
    examine(project, baselines),
    pastOf(project),
  ]);
  return {
    project: path.basename(project.root),
    head,
    history,
    rules: baselines.map((baseline) => {
      const { rule } = baseline;
      const trend = burnDown(project, baseline, versions.get(rule) ?? []);
      return {
        name: rule.name,
        summary: rule.summary,
        valued: isValued(rule),
        debts: found.debtsOf(rule).length,
        ...trend,
      };
    }),
    files: filesOf(found, churn),
    debts: ledgers.flatMap(debtsOf),
    accepted: ledgers.flatMap(acceptedOf),
    tools: await toolsOf(project, found),
    notices: scopeNotices(project),
  };
}

async function pastOf(project: Project): Promise<Past> {
  const { root, repository } = project;
  const id = repository && (await commitOf(root, "HEAD"));
  const [head] = id ? await log(root, ["--no-walk", "--no-patch", "--no-renames", id]) : [];
  if (!head) return { head: null, history: "none", versions: new Map(), churn: new Map() };
  const [versions, churn] = await Promise.all([versionsOf(project), churnOf(root, head)]);
  return { head: momentOf(head), history: repository?.shallow ? "shallow" : "whole", versions, churn };
}

function filesOf({ facts }: Survey, churn: ReadonlyMap<string, number>): FileRow[] {
  return [...facts]
    .filter(([, { generated }]) => !generated)
    .map(([file, { lines = 0 }]) => ({ path: file, lines, changes: churn.get(file) ?? 0 }))
    .sort((a, b) => byCodePoint(a.path, b.path));
}

function debtsOf({ baseline, matches }: Ledger): DebtRow[] {
  const rows = matches.flatMap((match) => {
    if (!match.debt) return [];
    const { file, head, subject, detail, value, limit } = match.debt;
    const weight = value === null || limit === null ? 1 : Math.round((value / Math.max(1, limit)) * 100) / 100;
    const [rule, status, line] = [baseline.rule.name, standingOf(match), head?.line ?? null];
    return [{ rule, status, file, line, subject, detail, value, limit, weight }];
  });
  return rows.sort((a, b) => byCodePoint(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0));
}

function acceptedOf({ baseline, matches, unjudged }: Ledger): AcceptedRow[] {
  // The pieces of a split share one allowance, and one without a debt has been paid off.
  const inUse = new Set(matches.flatMap(({ debt, allowance }) => (debt && allowance) ?? []));
  return [...entriesOf([...inUse]), ...unjudged]
    .flatMap(({ file, subject, values, reason }) =>
      reason === null ? [] : { rule: baseline.rule.name, file, subject, values, reason },
    )
    .sort((a, b) => byCodePoint(a.file, b.file));
}
