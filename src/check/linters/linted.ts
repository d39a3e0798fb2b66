import { memoize, remembered } from "../../collections.js";
import { NOT_LINTED, type LinterFinding } from "../../linters/format.js";
import type { Project } from "../../project/project.js";
import type { Key } from "../../ratchets/entry.js";
import type { Debt, Rule } from "../../rules/rule.js";
import { coverageOf, type Coverage } from "./coverage.js";
import { debtsOfFile } from "./debts.js";
import { ignoredBy, readingOf, type ReadReport } from "./reports.js";
import { subjectsIn } from "./subjects.js";

/** What one linter's report says of a project. */
export interface Linted extends Pick<Coverage, "outdated" | "outside">, Pick<ReadReport, "silent" | "refusal"> {
  debts: Debt[];
  /** Whether the report tells how many findings there are under this key, be it none. */
  tells(key: Pick<Key, "file" | "detail">): boolean;
  /** The files that the linter could not lint, or whose functions are not known. */
  unparsed: string[];
}

/** A linter that has no report is left out. */
export type LintedByRule = ReadonlyMap<Rule, Linted>;

/** Turns the reports of this run into debts, once, though a run may examine its project several times. */
export const lintedIn = remembered(readAll);

async function readAll(project: Project): Promise<LintedByRule> {
  const linted = new Map<Rule, Linted>();
  for (const report of project.reports) {
    const reading = readingOf(report, project.settings);
    if (reading) linted.set(reading.rule, await lintedBy(project, reading));
  }
  return linted;
}

async function lintedBy(project: Project, reading: ReadReport): Promise<Linted> {
  const { rule, options, silent, refusal } = reading;
  const read = memoize((file: string) => project.tree.read(file));
  const { findings, covers, outdated, outside } = coverageOf(project, reading, read);
  const files = [...findings.keys()];
  const subjectsOf = await subjectsIn(project, project.tree, files, read);
  const faultsOf = (file: string): LinterFinding[] => findings.get(file)?.filter(({ id }) => id === NOT_LINTED) ?? [];
  const generated = new Set(files.filter((file) => subjectsOf(file).facts.generated));
  const written = files.filter((file) => !generated.has(file));
  const unparsed = new Set(written.filter((file) => faultsOf(file).length > 0 || subjectsOf(file).facts.fault));

  const ignoresFaults = ignoredBy(options)(NOT_LINTED);
  const debts = written.flatMap((file) => {
    // Of a file that does not parse, nothing counts but that fact.
    const counted = unparsed.has(file) ? faultsOf(file).slice(0, ignoresFaults ? 0 : 1) : findings.get(file);
    return debtsOfFile(rule, file, counted ?? [], subjectsOf(file));
  });
  return {
    debts,
    tells: ({ file, detail }) => covers(file) && !generated.has(file) && (!unparsed.has(file) || detail === NOT_LINTED),
    unparsed: [...unparsed],
    outdated,
    outside: [...outside, ...generated],
    silent,
    refusal,
  };
}
