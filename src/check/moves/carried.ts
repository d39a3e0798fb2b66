import { groupBy } from "../../collections.js";
import type { Tree } from "../../project/files/tree.js";
import type { Project } from "../../project/project.js";
import { carry, splitUnsettled } from "../../ratchets/carry.js";
import { isWorse, standingOf, type Match } from "../../ratchets/compare.js";
import type { Allowance } from "../../ratchets/entry.js";
import { eitherLineage, lineageByName, type Lineage } from "../../ratchets/lineage.js";
import { TextLineage } from "../../ratchets/text-lineage.js";
import type { KnownRule } from "../../rules/index.js";
import type { LinterRule } from "../../rules/linter.js";
import { measuresFiles, type Debt, type FileRule } from "../../rules/rule.js";
import { shapeOf, tokenSequences } from "../../syntax/tokens.js";
import { withoutLookAlikes } from "../linters/look-alikes.js";
import { bareTexts } from "./bare.js";
import {
  bySubject,
  excerptsIn,
  measuredBy,
  originalsOf,
  wholeFiles,
  type Excerpt,
  type FindOriginals,
} from "./originals.js";

/** Where the code that allowances were made for may be found. Git is asked only when it is needed. */
export interface Past {
  trees: () => Promise<Tree[]>;
  /** Versions of these files from before those trees, the latest first. */
  olderVersions: (files: readonly string[]) => Promise<Tree[]>;
  /** Whether the allowances are the debts at the merge base. A name that functions share is then too weak to pair them. */
  isBase: boolean;
}

export interface Carried {
  matches: Match[];
  /** Whether an entry lost its debt, and the text to recognise that debt elsewhere was not to be had. */
  incomplete: boolean;
}

/** Today's code and the frozen code, for the matches that are out of place. */
interface Evidence {
  today: Map<Debt, Excerpt>;
  originals: Map<Allowance, Excerpt[]>;
}

/** Takes debts that are paired by name, and follows the code that has moved. */
export async function carried(
  project: Project,
  rule: KnownRule,
  byName: readonly Match[],
  past: Past,
): Promise<Carried> {
  if (rule.kind !== "linter") return carriedAmong(project, rule, byName, past);
  if (!byName.some(isWorse)) return { matches: [...byName], incomplete: false };
  // Each of a linter's ids is a rule of its own, so one never pays for another.
  const all: Carried[] = [];
  for (const matches of groupBy(byName, ({ debt, allowance }) => (debt ?? allowance).detail).values()) {
    all.push(await carriedAmong(project, rule, matches, past));
  }
  const matches = await withoutLookAlikes(
    project,
    all.flatMap((each) => each.matches),
    past,
  );
  return { matches, incomplete: all.some(({ incomplete }) => incomplete) };
}

async function carriedAmong(project: Project, rule: KnownRule, byName: readonly Match[], past: Past): Promise<Carried> {
  const distrustNamesakes = past.isBase;
  const [unsettled, settled] = splitUnsettled(byName, distrustNamesakes);
  if (unsettled.length === 0) return { matches: settled, incomplete: false };
  const allowances = unsettled.flatMap(({ allowance }) => allowance ?? []);
  if (rule.kind === "project" || rule.carry.by === "name") {
    const matches = carry(unsettled, lineageByName(allowances), { room: 0, merges: false, distrustNamesakes });
    return { matches: [...settled, ...matches], incomplete: false };
  }

  const options = { room: rule.carry.room, merges: measuresFiles(rule), distrustNamesakes };
  const excerpt = excerptsIn(project.tree);
  const today = new Map(unsettled.flatMap(({ debt }) => (debt ? [[debt, excerpt(debt)] as const] : [])));
  const find = finderFor(project, rule, today);
  const shape = find === wholeFiles ? undefined : shapeOf;
  const trees = await past.trees();
  let originals = await originalsOf(project, allowances, trees, find);
  let matches = carry(unsettled, lineageOf({ today, originals }, textAsWritten, shape), options);

  const spare = spareAllowances(matches);
  if (spare.length > 0) {
    // Something is still worse, and something else has room. Only now is it worth reading more, and more loosely.
    const older = await past.olderVersions(spare.map(({ file }) => file));
    originals = new Map([...originals, ...(await originalsOf(project, spare, [...trees, ...older], find))]);
    const evidence = { today, originals };
    const loose = await bareLineage(project, evidence, matches, spare);
    matches = carry(unsettled, eitherLineage(lineageOf(evidence, textAsWritten, shape), loose), options);
  }
  const incomplete = matches.some(({ debt, allowance }) => !debt && !originals.has(allowance));
  return { matches: [...settled, ...matches], incomplete };
}

function finderFor(project: Project, rule: FileRule | LinterRule, today: Evidence["today"]): FindOriginals {
  if (rule.kind === "linter") return bySubject(project);
  return rule.needs === "syntax" ? measuredBy(project, rule, today) : wholeFiles;
}

/** The allowances that might yet cover something that is worse. */
function spareAllowances(matches: readonly Match[]): Allowance[] {
  const hasNew = matches.some((match) => standingOf(match) === "new");
  if (!hasNew && !matches.some(isWorse)) return [];
  const hasRoom = ({ debt, allowance }: Match): boolean =>
    !debt || (hasNew && (debt.value ?? 0) < (allowance?.value ?? 0));
  return [...new Set(matches.filter(hasRoom).flatMap(({ allowance }) => allowance?.parts ?? allowance ?? []))];
}

const textAsWritten = ({ text }: Excerpt): string => text;

function lineageOf(
  { today, originals }: Evidence,
  textOf: (excerpt: Excerpt) => string,
  shape?: (text: string) => string,
): Lineage {
  return new TextLineage([...originals.keys()], {
    ofDebt: (debt) => textOf(today.get(debt) as Excerpt),
    ofAllowance: (allowance) => originals.get(allowance)?.map(textOf) ?? [],
    sequences: tokenSequences,
    shape,
  });
}

/** Descent by bare text, from the `spare` allowances. */
async function bareLineage(
  project: Project,
  { today, originals }: Evidence,
  matches: readonly Match[],
  spare: readonly Allowance[],
): Promise<Lineage> {
  const isSpare = new Set<Allowance | undefined>(spare);
  const claimants = matches.filter((match) => isWorse(match) || isSpare.has(match.allowance));
  const sources = new Map([...originals].filter(([allowance]) => isSpare.has(allowance)));
  const excerpts = [
    ...claimants.flatMap(({ debt }) => (debt && today.get(debt)) ?? []),
    ...[...sources.values()].flat(),
  ];
  const bare = await bareTexts(project, excerpts);
  return lineageOf({ today, originals: sources }, (excerpt) => bare.get(excerpt) ?? excerpt.text);
}
