import path from "node:path";
import { rules } from "../../rules/index.js";
import { readConfig } from "../../project/config/read.js";
import { CONFIG_FILE, type Config } from "../../project/config/schema.js";
import { readIfPresent } from "../../project/files/disk.js";
import { withProject, type OpenOptions, type Project } from "../../project/project.js";
import { examineCheckout } from "./checkout.js";
import { examineCoverage } from "./coverage.js";
import type { Diagnosis, RuleHealth } from "./model.js";
import { examineParser } from "./parser.js";
import { Problems } from "./problems.js";
import { examineRules } from "./rules.js";
import { salvageConfig } from "./salvage.js";
import { examineTools } from "./tools.js";
import { examineUpgrade } from "./upgrade.js";

const RUNNING: readonly RuleHealth["state"][] = ["healthy", "nothing to check"];

/** Examines all of a set-up, whatever is broken in it. */
export async function diagnose(options: OpenOptions): Promise<Diagnosis> {
  const problems = new Problems();
  const { config, error } = await usableConfig(options.root, problems);
  const opened = await problems.attempt(() =>
    withProject({ ...options, config }, (project) => examine(project, problems)),
  );
  await examineParser(problems);

  const healths = opened.value?.rules ?? rules.map(({ name }) => brokenBy(opened.error ?? "", name));
  // No rule runs without the config, however sound the rule itself may be.
  const underConfig = (health: RuleHealth): RuleHealth =>
    error !== undefined && RUNNING.includes(health.state) ? brokenBy(error, health.rule) : health;
  return { files: opened.value?.files, rules: healths.map(underConfig), problems: problems.all };
}

async function usableConfig(root: string, problems: Problems): Promise<{ config: Config; error?: string }> {
  const { value, error } = await problems.attempt(() => readConfig(root));
  if (error !== undefined) {
    const text = await problems.attempt(() => readIfPresent(path.join(root, CONFIG_FILE)));
    return { config: salvageConfig(text.value ?? ""), error };
  }
  if (!value) {
    const message = `There is no ${CONFIG_FILE}, so the defaults hold, and the root is wherever ratchetlint is run.`;
    problems.add("warning", message, 'Run "ratchetlint init" in the project\'s top folder.');
  }
  return { config: value ?? {} };
}

async function examine(project: Project, problems: Problems): Promise<Pick<Diagnosis, "files" | "rules">> {
  await examineCoverage(project, problems);
  await problems.attempt(() => examineCheckout(project, problems));
  const healths = await examineRules(project, problems);
  // These measure the project once more, and would only meet the same fault.
  if (problems.all.every(({ severity }) => severity !== "broken")) {
    await problems.attempt(() => examineTools(project, problems));
    await problems.attempt(() => examineUpgrade(project, problems));
  }
  return { files: project.scope.files.length, rules: healths };
}

const brokenBy = (detail: string, rule: string): RuleHealth => ({ rule, state: "broken", detail });
