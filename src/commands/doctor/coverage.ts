import path from "node:path";
import { groupBy } from "../../collections.js";
import { matcher } from "../../patterns.js";
import { count, shellWord, some } from "../../plain.js";
import { CONFIG_FILE } from "../../project/config/schema.js";
import { COMPONENTS, isUncheckedKind } from "../../project/files/scope.js";
import { requireFiles, type Project } from "../../project/project.js";
import { unparsedFiles, type Survey } from "../../check/survey.js";
import { isSourceFile, languageOf } from "../../syntax/languages.js";
import type { Problems } from "./problems.js";

/** Finds the code that no rule sees, and the patterns that see no code. */
export async function examineCoverage(project: Project, problems: Problems): Promise<void> {
  await deadPatterns(project, problems);
  uncheckedKinds(project, problems);
  for (const folder of project.scope.nested) {
    const fix = `Check it in a run of its own, in CI too: ratchetlint check ${shellWord(folder)}`;
    problems.add("note", `${folder} is a project of its own, and is left out of this one.`, fix);
  }
  for (const notice of project.notices) problems.add("warning", notice, "Repair that, and run this again.");
}

async function deadPatterns(project: Project, problems: Problems): Promise<void> {
  const { tree, scope, settings } = project;
  const { include = [], exclude = [], overrides = [] } = settings.config;
  const dead = (patterns: string[], files: readonly string[]): string[] =>
    patterns.filter((pattern) => !files.some(matcher([pattern])));
  const report = (severity: "broken" | "warning", key: string, pattern: string, what: string): void =>
    problems.add(
      severity,
      `${CONFIG_FILE}: the "${key}" pattern "${pattern}" matches no ${what}.`,
      "Correct it, or remove it.",
    );

  await problems.attempt(() => requireFiles(project));
  for (const pattern of dead(include, tree.paths)) report("broken", "include", pattern, "file");
  for (const pattern of dead(include, scope.files).filter((each) => tree.paths.some(matcher([each])))) {
    report("warning", "include", pattern, "file that is checked");
  }
  for (const pattern of dead(exclude, tree.paths)) report("warning", "exclude", pattern, "file of the project");
  for (const [index, { files }] of overrides.entries()) {
    for (const pattern of dead(files, scope.files))
      report("warning", `overrides[${index}]`, pattern, "file that is checked");
  }
}

function uncheckedKinds({ tree, scope, settings }: Project, problems: Problems): void {
  const isExcluded = matcher(settings.config.exclude ?? []);
  const wouldBeChecked = (file: string): boolean => !isExcluded(file) && !scope.whyOut(file.replace(/\w+$/, "ts"));
  const foreign = tree.paths.filter((file) => isUncheckedKind(file) && !isSourceFile(file, settings.version));
  for (const [kind, files] of groupBy(foreign.filter(wouldBeChecked), (file) => path.extname(file))) {
    const message = `${count(files.length, `${kind} file is`, `${kind} files are`)} not checked: ${some(files)}.`;
    const silence = `To stop this message, add "**/*${kind}" to "exclude".`;
    problems.add(COMPONENTS.test(kind) ? "warning" : "note", message, `${remedyFor(kind)} ${silence}`);
  }
}

function remedyFor(extension: string): string {
  if (languageOf(`a${extension}`)) return 'Run "ratchetlint init --upgrade", after which they are.';
  if (COMPONENTS.test(extension)) return "Keep the logic in .ts or .js modules, where it is checked.";
  return "Ratchet the findings of a linter for that language: see docs/linters.md.";
}

/** Once its parse error is frozen, such a file fails no check. */
export function examineUnparsed(found: Survey, problems: Problems): void {
  const files = unparsedFiles(found);
  if (files[0] === undefined) return;
  problems.add(
    "warning",
    `${count(files.length, "file")} cannot be analysed, so the code inside is not checked: ${some(files)}.`,
    `Repair each, or add it to "exclude". To see the fault: ratchetlint explain ${shellWord(files[0])}`,
  );
}
