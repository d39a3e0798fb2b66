import type { Entry } from "../ratchets/entry.js";
import type { KnownRule } from "../rules/index.js";
import type { Debt } from "../rules/rule.js";
import type { Facts } from "../syntax/facts.js";
import type { BaselineFile } from "../project/baselines/files.js";
import type { RuleSettings } from "../project/config/settings.js";
import type { Project, Side } from "../project/project.js";

/** How much of a project is looked at. */
export interface Extent {
  whole: boolean;
  /** True also of a path that no longer exists, whose entries are then stale. */
  has: (file: string) => boolean;
  registries: boolean;
}

/** The debts within an extent of one side. */
export interface Survey {
  side: Side;
  extent: Extent;
  facts: Map<string, Facts>;
  debtsOf(rule: KnownRule): Debt[];
}

export async function survey(project: Project, side: Side, extent: Extent): Promise<Survey> {
  const { tree, settings, scope } = side;
  const facts = await project.measurer.measure(
    tree,
    extent.whole ? scope.files : scope.files.filter(extent.has),
    settings,
  );
  const debts = new Map(settings.rules.map((rule): [KnownRule, Debt[]] => [rule, []]));
  for (const [file, found] of facts) {
    const here = settings.at(file);
    for (const rule of settings.rules) {
      const options = here.of(rule);
      if (rule.kind !== "file" || options.level === "off") continue;
      for (const debt of rule.debts(found, options, file)) debts.get(rule)?.push(debt);
    }
  }
  const projectRules = extent.registries ? settings.rules.filter((rule) => rule.kind === "project") : [];
  if (projectRules.length > 0) {
    const model = await (await import("./tools/registries.js")).modelOf(project, side);
    for (const rule of projectRules) {
      const optionsFor = (file: string): RuleSettings => settings.at(file).of(rule);
      // The entries of a file that does not parse are left alone, so its debts have nothing to be set against.
      const counts = ({ file }: Debt): boolean => optionsFor(file).level !== "off" && !facts.get(file)?.fault;
      debts.set(rule, rule.debts(model, optionsFor).filter(counts));
    }
  }
  return { side, extent, facts, debtsOf: (rule) => debts.get(rule) ?? [] };
}

/** Tells the entries that a survey can judge from those in files that it skipped or could not parse. */
export function judgedBy(found: Survey, { rule, path, isNameList }: BaselineFile): (entry: Entry) => boolean {
  const { side, extent, facts } = found;
  const parsed = (file: string): boolean => !facts.get(file)?.fault;
  if (rule.kind === "project") return ({ file }) => extent.registries && parsed(file);
  if (!isNameList) {
    // Even a size is unknown for a file that could not be read.
    const measured = (file: string): boolean => rule.columns === "none" || facts.get(file)?.lines !== undefined;
    return ({ file }) => extent.has(file) && (parsed(file) || (!rule.needsSyntax && measured(file)));
  }
  const unparsed = unparsedFiles(found).map((file) => side.tree.read(file));
  const mayHide = (name: string): boolean => unparsed.some((text) => text?.includes(name) ?? true);
  return ({ file, subject }) => file !== path || (extent.whole && !mayHide(subject ?? ""));
}

/** How many files were checked. A generated file is only found to be one by reading it. */
export function countFiles({ facts }: Survey, selected: (file: string) => boolean): number {
  let count = 0;
  for (const [file, { generated }] of facts) if (!generated && selected(file)) count++;
  return count;
}

export function unparsedFiles({ facts }: Survey): string[] {
  return [...facts].flatMap(([file, { fault }]) => (fault ? [file] : [])).sort();
}
