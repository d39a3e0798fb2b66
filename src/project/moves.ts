import { append, memoize } from "../collections.js";
import { carry, splitUnsettled } from "../ratchets/carry.js";
import { compare, standingOf, type Match } from "../ratchets/compare.js";
import type { Allowance } from "../ratchets/entry.js";
import { lineageByName, lineageByText } from "../ratchets/lineage.js";
import type { KnownRule } from "../rules/index.js";
import type { Debt } from "../rules/rule.js";
import { tokenSequences } from "../syntax/tokens.js";
import type { Tree } from "./files/tree.js";
import type { Project } from "./project.js";

export interface Followed {
  matches: Match[];
  /** Whether an entry lost its debt, and the text to recognise that debt elsewhere was not to be had. */
  blind: boolean;
}

/** Pairs debts with allowances by name, and then follows the code that has moved since the `earlier` trees. */
export async function follow(
  project: Project,
  rule: KnownRule,
  byName: readonly Match[],
  { earlier, distrustNamesakes }: { earlier: () => Promise<Tree[]>; distrustNamesakes: boolean },
): Promise<Followed> {
  const [unsettled, settled] = splitUnsettled(byName, distrustNamesakes);
  if (unsettled.length === 0) return { matches: settled, blind: false };
  const allowances = unsettled.flatMap(({ allowance }) => allowance ?? []);
  if (rule.carry.by === "name") {
    return {
      matches: [...settled, ...carry(unsettled, lineageByName(allowances), { room: 0, distrustNamesakes })],
      blind: false,
    };
  }
  const frozenTexts = await textsOf(project, rule, allowances, await earlier());
  const read = memoize((file: string) => project.tree.read(file));
  const lineage = lineageByText(allowances, {
    ofDebt: (debt) => excerpt(read(debt.file), debt),
    ofAllowance: (allowance) => frozenTexts.get(allowance) ?? [],
    sequences: tokenSequences,
  });
  const carried = carry(unsettled, lineage, { room: rule.carry.room, distrustNamesakes });
  const blind = carried.some(
    (match) => standingOf(match) === "stale" && !frozenTexts.has(match.allowance as Allowance),
  );
  return { matches: [...settled, ...carried], blind };
}

function excerpt(text: string | undefined, { spans }: Pick<Debt, "spans">): string | undefined {
  return text === undefined || !spans ? text : spans.map((span) => text.slice(...span)).join("\n");
}

/** The code that each allowance was made for, in each distinct version of its file. */
async function textsOf(
  project: Project,
  rule: KnownRule,
  allowances: Allowance[],
  trees: Tree[],
): Promise<Map<Allowance, string[]>> {
  const [likely, doubtful] = [new Map<Allowance, string[]>(), new Map<Allowance, string[]>()];
  const seen = new Set<string>();
  for (const tree of trees) {
    const version = (file: string): string => `${tree.idOf(file) ?? ""}${file}`;
    const wanted = allowances.filter(({ file }) => tree.has(file) && !seen.has(version(file)));
    const files = [...new Set(wanted.map(({ file }) => file))];
    for (const file of files) seen.add(version(file));
    tree.preload(files);
    for (const [allowance, original] of await originalsOf(project, rule, wanted, tree)) {
      // Once a move is committed, what has the entry's name there may be the newcomer, not the frozen code.
      const isToday = tree.idOf(allowance.file) === project.tree.idOf(allowance.file);
      const texts = isToday || (original.value ?? 0) > (allowance.value ?? 0) ? doubtful : likely;
      append(texts, allowance, excerpt(tree.read(allowance.file), original) ?? "");
    }
  }
  return new Map([...doubtful, ...likely].map(([allowance, texts]) => [allowance, [...new Set(texts)]]));
}

async function originalsOf(
  { measurer, settings }: Project,
  rule: KnownRule,
  allowances: Allowance[],
  tree: Tree,
): Promise<[Allowance, Partial<Debt>][]> {
  // Where the subject is the whole file, there is nothing to parse.
  if (rule.kind !== "file" || !rule.needsSyntax) return allowances.map((allowance) => [allowance, {}]);
  const facts = await measurer.measure(tree, [...new Set(allowances.map(({ file }) => file))], settings);
  const debts = [...facts].flatMap(([file, found]) => rule.debts(found, settings.at(file).of(rule), file));
  return compare(debts, allowances).flatMap(({ debt, allowance }) => (debt && allowance ? [[allowance, debt]] : []));
}
