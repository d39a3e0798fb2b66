import path from "node:path";
import { groupBy } from "../../collections.js";
import { shellWord, some } from "../../plain.js";
import { CONFIG_FILE } from "../../project/config/schema.js";
import { exists } from "../../project/files/root.js";
import { ignoredBy } from "../../project/git/ignored.js";
import { parsePaths } from "../../project/git/output.js";
import { git } from "../../project/git/run.js";
import { attributePattern } from "../init/attributes.js";
import type { Project } from "../../project/project.js";
import type { Problems } from "./problems.js";

/** Finds what keeps git from sharing the baselines, merging them, or supplying earlier code. */
export async function examineCheckout({ root, repository, settings }: Project, problems: Problems): Promise<void> {
  if (!repository) {
    const message = "The project is not in git, so moved code counts as new debt, and --base cannot run.";
    problems.add("warning", message, 'Install git, run "git init" here, and commit the project.');
    return;
  }
  if (repository.shallow) {
    problems.add(
      "warning",
      "This clone is shallow, so --base may not find the merge base, and moved code may count as new debt.",
      'Run "git fetch --unshallow". In GitHub Actions, give actions/checkout "fetch-depth: 0".',
    );
  }
  const present = (file: string): boolean => exists(path.join(root, file));
  const baselines = settings.rules.map((rule) => settings.baselinePath(rule)).filter(present);
  await ignoredFiles(root, [...[CONFIG_FILE].filter(present), ...baselines], problems);
  await mergeAttributes(
    root,
    baselines.filter((file) => !file.endsWith(".json")),
    problems,
  );
}

async function ignoredFiles(root: string, files: readonly string[], problems: Problems): Promise<void> {
  const causes = await Promise.all(files.map(async (file) => ({ file, pattern: await ignoredBy(root, file) })));
  for (const [pattern, group] of groupBy(causes, (cause) => cause.pattern)) {
    if (pattern === undefined) continue;
    const ignored = group.map(({ file }) => file);
    problems.add(
      "warning",
      `git ignores ${some(ignored)}, by ${pattern}, so CI and other clones go without.`,
      `Remove that pattern, or run: git add --force ${ignored.map(shellWord).join(" ")}`,
    );
  }
}

async function mergeAttributes(root: string, files: readonly string[], problems: Problems): Promise<void> {
  if (files.length === 0) return;
  // Three fields for each file: its path, the attribute and its value.
  const fields = parsePaths(await git(root, ["check-attr", "-z", "merge", "--", ...files]));
  const lacking = files.filter((_, index) => fields[index * 3 + 2] !== "union");
  for (const [pattern, group] of groupBy(lacking, attributePattern)) {
    problems.add(
      "warning",
      `No merge=union attribute covers ${some(group)}, so branches that tighten neighbouring lines will conflict.`,
      `Add this line to .gitattributes: ${pattern} merge=union`,
    );
  }
}
