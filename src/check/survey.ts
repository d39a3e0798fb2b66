import type { BaselineFile } from "../project/baselines/files.js";
import type { RuleSettings, Settings } from "../project/config/settings.js";
import type { Selection } from "../project/files/root.js";
import type { Project, Side } from "../project/project.js";
import type { Entry } from "../ratchets/entry.js";
import type { KnownRule } from "../rules/index.js";
import type { Debt, FileRule } from "../rules/rule.js";
import type { Facts } from "../syntax/facts.js";
import type { LintedByRule } from "./linters/linted.js";
import { linkedFacts } from "./tools/link.js";

/** How much of a project is looked at. */
export interface Extent {
  whole: boolean;
  /** True also of a path that no longer exists, whose entries are then stale. */
  has: (file: string) => boolean;
  registries: boolean;
  /** Whether handlers and labels are followed from file to file. */
  links: boolean;
}

export const EVERY_FILE: Extent = { whole: true, has: () => true, registries: true, links: true };

export const selectedExtent = ({ whole, has }: Selection): Extent => ({ whole, has, registries: true, links: true });

/** The debts within an extent of some files. */
export interface Debts {
  extent: Extent;
  facts: Map<string, Facts>;
  /** What the linters that have a report found, whatever the extent. */
  linted?: LintedByRule;
  debtsOf(rule: KnownRule): Debt[];
  textOf(file: string): string | undefined;
}

/** The debts within an extent of one side. */
export interface Survey extends Debts {
  side: Side;
}

export async function survey(project: Project, side: Side, extent: Extent): Promise<Survey> {
  return debtsIn(project, side, extent, await factsIn(project, side, extent));
}

export function factsIn(project: Project, side: Side, extent: Extent): Promise<Map<string, Facts>> {
  const files = extent.whole ? side.scope.files : side.scope.files.filter(extent.has);
  return extent.links ? linkedFacts(project, side, files) : project.measurer.measure(side.tree, files, side.settings);
}

export async function debtsIn(
  project: Project,
  side: Side,
  extent: Extent,
  facts: Map<string, Facts>,
): Promise<Survey> {
  const debts = new Map<KnownRule, Debt[]>(extent.registries ? await registryDebts(project, side, facts) : []);
  for (const rule of side.settings.rules) {
    if (rule.kind === "file") debts.set(rule, fileDebts(rule, facts, side.settings));
  }
  // Reports speak of the project as it is, and of no other side.
  const hasReports = side === project && project.reports.length > 0;
  const linted = hasReports ? await (await import("./linters/linted.js")).lintedIn(project) : undefined;
  const debtsOf = (rule: KnownRule): Debt[] => debts.get(rule) ?? linted?.get(rule)?.debts ?? [];
  return { side, extent, facts, linted, debtsOf, textOf: (file) => side.tree.read(file) };
}

export function fileDebts(rule: FileRule, facts: ReadonlyMap<string, Facts>, settings: Settings): Debt[] {
  const debts: Debt[] = [];
  facts.forEach((found, file) => {
    const options = settings.at(file).of(rule);
    if (options.level === "off") return;
    for (const debt of rule.debts(found, options, file, settings.version)) debts.push(debt);
  });
  return debts;
}

async function registryDebts(project: Project, side: Side, facts: Map<string, Facts>): Promise<[KnownRule, Debt[]][]> {
  const rules = side.settings.rules.filter((rule) => rule.kind === "project");
  if (rules.length === 0) return [];
  const model = await (await import("./tools/registries.js")).modelOf(project, side);
  return rules.map((rule) => {
    const optionsFor = (file: string): RuleSettings => side.settings.at(file).of(rule);
    // The entries of a file that does not parse are left alone, so its debts have nothing to be set against.
    const counts = ({ file }: Debt): boolean => optionsFor(file).level !== "off" && !facts.get(file)?.fault;
    return [rule, rule.debts(model, optionsFor).filter(counts)];
  });
}

/** Whether a file's facts are all that a rule needs to know its debts there. */
export function isKnown(rule: KnownRule, facts: Facts | undefined): boolean {
  if (!facts?.fault) return true;
  return rule.kind === "file" && (rule.needs === "nothing" || (rule.needs === "text" && facts.lines !== undefined));
}

/** Tells the entries that a survey can judge from those in files that it skipped or could not parse. */
export function judgedBy(found: Debts, { rule, path, isNameList }: BaselineFile): (entry: Entry) => boolean {
  const { extent, facts } = found;
  if (rule.kind === "linter") return (entry) => found.linted?.get(rule)?.tells(entry) ?? false;
  if (!isNameList) {
    const isLookedAt = rule.kind === "project" ? (): boolean => extent.registries : extent.has;
    return ({ file }) => isLookedAt(file) && isKnown(rule, facts.get(file));
  }
  const unparsed = unparsedFiles(found).map((file) => found.textOf(file));
  const mayHide = (name: string): boolean => unparsed.some((text) => text?.includes(name) ?? true);
  return ({ file, subject }) => file !== path || (extent.whole && !mayHide(subject ?? ""));
}

/** How many files were checked. A generated file is only found to be one by reading it. */
export function countFiles({ facts }: Debts, selected: (file: string) => boolean): number {
  return filesWhere(facts, ({ generated }) => !generated).filter(selected).length;
}

export function unparsedFiles({ facts }: Debts): string[] {
  return filesWhere(facts, ({ fault }) => fault !== undefined).sort();
}

export function filesWhere(facts: ReadonlyMap<string, Facts>, holds: (found: Facts) => boolean): string[] {
  const files: string[] = [];
  facts.forEach((found, file) => {
    if (holds(found)) files.push(file);
  });
  return files;
}
