import type { Survey } from "../../check/survey.js";
import { linkedOutline } from "../../check/tools/link.js";
import type { Project } from "../../project/project.js";
import { cognitiveComplexity } from "../../rules/cognitive-complexity.js";
import { complexity } from "../../rules/complexity.js";
import { inlineCases } from "../../rules/inline-cases.js";
import type { Rule } from "../../rules/rule.js";
import { thinExecute } from "../../rules/thin-execute.js";
import type { Facts } from "../../syntax/facts.js";
import { isTestFile } from "../../syntax/languages.js";

interface SubjectKind {
  /** What it means that there is none. */
  absence: string;
  /** Left out where every subject is a debt. */
  areIn?: (facts: Facts, isTest: boolean) => boolean;
}

const FUNCTIONS: SubjectKind = { absence: "no function was found", areIn: ({ outline }) => outline !== undefined };

/** A rule that is not here has a subject in every file. */
const SUBJECTS = new Map<Rule, SubjectKind>([
  [complexity, FUNCTIONS],
  [cognitiveComplexity, FUNCTIONS],
  [
    thinExecute,
    {
      absence: 'no tool handler was found; name any that are missed under "handlers"',
      areIn: ({ handlers }, isTest) => handlers !== undefined && !isTest,
    },
  ],
  [inlineCases, { absence: 'no dispatcher was found; name any that are missed under "dispatchers"' }],
]);

/** Most rules find a subject in the first few files, and the search ends there. */
const SAMPLE = 100;

/** Why a rule without debts has nothing to check, or undefined where it has. */
export async function whyNothingToCheck(project: Project, rule: Rule, { facts }: Survey): Promise<string | undefined> {
  const { settings } = project;
  const files = [...facts.keys()].filter((file) => settings.at(file).of(rule).level !== "off").sort();
  if (files.length === 0) return facts.size === 0 ? "no file is in scope" : "it is off for every file in scope";
  const { absence, areIn } = SUBJECTS.get(rule) ?? {};
  if (!areIn) return absence;
  for (const batch of [files.slice(0, SAMPLE), files.slice(SAMPLE)]) {
    const outlines = [...(await linkedOutline(project, project, batch))];
    if (outlines.some(([file, found]) => areIn(found, isTestFile(file, settings.version)))) return undefined;
  }
  return absence;
}
