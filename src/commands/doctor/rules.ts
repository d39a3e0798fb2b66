import { count } from "../../plain.js";
import { allowancesOf } from "../../ratchets/allowances.js";
import { compare, standingOf } from "../../ratchets/compare.js";
import type { KnownRule } from "../../rules/index.js";
import { inlineCases } from "../../rules/inline-cases.js";
import { divide, readBaseline, readBaselines, type BaselineFile } from "../../project/baselines/files.js";
import { configOf, resolveRule, rulesOf, type Settings } from "../../project/config/settings.js";
import { verifyDispatchers } from "../../check/tools/dispatchers.js";
import { pastOf } from "../../check/moves/follow.js";
import { lostAmong } from "../../check/unseen/lost.js";
import { History } from "../../project/git/history.js";
import type { Project } from "../../project/project.js";
import { EVERY_FILE, judgedBy, survey, type Survey } from "../../check/survey.js";
import { examineUnparsed } from "./coverage.js";
import { whyNothingToCheck } from "./nothing-to-check.js";
import type { RuleHealth } from "./model.js";
import type { Attempt, Problems } from "./problems.js";

type Health = Omit<RuleHealth, "rule">;

/** Runs the stages of a check apart, so that a fault breaks only the rules that depend on it. */
export async function examineRules(project: Project, problems: Problems): Promise<RuleHealth[]> {
  const { settings } = project;
  const surveyed = (registries: boolean): Promise<Attempt<Survey>> =>
    problems.attempt(() => survey(project, project, { ...EVERY_FILE, registries }));
  const ofFiles = await surveyed(false);
  const ofProject = settings.rules.every(({ kind }) => kind !== "project") ? ofFiles : await surveyed(true);
  if (ofFiles.value) examineUnparsed(ofFiles.value, problems);
  await problems.attempt(() => readBaselines(project));

  const healthOf = async (rule: KnownRule): Promise<Health> => {
    if (!settings.rules.includes(rule)) return offHealth(rule, settings);
    const baseline = await problems.attempt(() => readBaseline(project, rule));
    if (rule.kind === "linter") return baseline.value ? linterHealth(baseline.value, problems) : broken(baseline.error);
    const found = rule.kind === "file" ? ofFiles : ofProject;
    if (!found.value) return broken(found.error);
    const { error } = await problems.attempt(() => rule === inlineCases && verifyDispatchers(found.value));
    if (!baseline.value) return broken(baseline.error);
    return error === undefined ? runningHealth(project, baseline.value, found.value, problems) : broken(error);
  };
  const healths: RuleHealth[] = [];
  for (const rule of rulesOf(settings.config)) healths.push({ rule: rule.name, ...(await healthOf(rule)) });
  return healths;
}

const broken = (detail: string): Health => ({ state: "broken", detail });

function offHealth(rule: KnownRule, { config }: Settings): Health {
  if (configOf(rule, config)?.level === "off") return { state: "off", detail: 'its "level" is "off"' };
  return { state: "not configured", detail: `see docs/rules/${rule.name}.md` };
}

/** No linter is run here, so its baseline is all that can be examined. */
function linterHealth({ rule: { name }, text, entries }: BaselineFile, problems: Problems): Health {
  const flag = `--from ${name}=<file>`;
  if (text === undefined) {
    const message = `${name} has no baseline, so each of its findings is new.`;
    problems.add("warning", message, `To start from today's findings, run: ratchetlint init ${flag}`);
  }
  const frozen = allowancesOf(entries, []).reduce((sum, { value }) => sum + (value ?? 1), 0);
  return { state: "healthy", detail: `${count(frozen, "finding")} frozen; checked only with ${flag}` };
}

async function runningHealth(
  project: Project,
  baseline: BaselineFile,
  found: Survey,
  problems: Problems,
): Promise<Health> {
  const { rule } = baseline;
  const debts = found.debtsOf(rule);
  const matches = compare(debts, divide(baseline, debts, judgedBy(found, baseline)).allowances);
  const past = pastOf(baseline, new History(project));
  const [lost] = (await lostAmong({ project, baseline, matches, found, past })).values();
  if (lost) {
    problems.add("broken", lost.cause, lost.remedy);
    return broken(lost.cause);
  }
  if (baseline.text === undefined && debts.length > 0) {
    const message = `${rule.name} has ${count(debts.length, "debt")} and no baseline, so none of that is frozen.`;
    problems.add("warning", message, `To start from today's debts, run: ratchetlint init --rule ${rule.name}`);
  }
  const idle = matches.length === 0 && rule.kind === "file" ? await whyNothingToCheck(project, rule, found) : undefined;
  if (idle !== undefined) return { state: "nothing to check", detail: idle };
  const frozen = matches.filter((match) => standingOf(match) === "frozen").length;
  const remarks = [
    debts.length === 0
      ? "no debt"
      : `${count(debts.length, "debt")}, ${frozen === debts.length ? "frozen" : `${frozen} frozen`}`,
    frozen < matches.length && 'run "ratchetlint" to see what differs from the baseline',
    resolveRule(rule, found.side.settings.config, []).level === "warn" && "it only warns",
  ];
  return { state: "healthy", detail: remarks.filter(Boolean).join("; ") };
}
