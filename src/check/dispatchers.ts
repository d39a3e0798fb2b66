import { groupBy } from "../collections.js";
import type { Match } from "../ratchets/compare.js";
import { Refusal } from "../refusal.js";
import { inlineCases } from "../rules/inline-cases.js";
import { isTestFile } from "../rules/test-files.js";
import type { Facts } from "../syntax/facts.js";
import type { BaselineFile } from "../project/baselines/files.js";
import { CONFIG_FILE, type Config } from "../project/config/schema.js";
import { splitReference } from "../reference.js";
import type { Tree } from "../project/files/tree.js";
import type { Survey } from "./survey.js";

// Dispatchers are found by heuristics and by name. Neither may stop finding one without anybody noticing.

/** Every `file#function` under "dispatchers", in overrides too. */
export function configuredDispatchers(config: Config): string[] {
  const layers = [config, ...(config.overrides ?? [])];
  return layers.flatMap((layer) => (layer.rules?.[inlineCases.name]?.dispatchers ?? []) as string[]);
}

/** Refuses a configured dispatcher that does not exist. */
export function verifyDispatchers({ side: { settings, scope }, facts }: Survey): void {
  if (!settings.rules.includes(inlineCases)) return;
  for (const reference of configuredDispatchers(settings.config)) {
    const [file, name] = splitReference(reference);
    if (!scope.files.includes(file)) throw unresolved(reference, `${file} is not among the files that are checked`);
    if (facts.get(file)?.missingDispatchers?.includes(name))
      throw unresolved(reference, `${file} has no function ${name}`);
  }
}

function unresolved(reference: string, cause: string): Refusal {
  return new Refusal(
    `${CONFIG_FILE}: "dispatchers" names ${reference}, but ${cause}.\nCorrect the reference, or remove it.`,
  );
}

export interface Lost {
  cause: string;
  remedy: string;
}

/** Finds the files whose frozen names have all vanished although their labels are still there, or have moved. */
export async function lostDispatchers(
  baseline: BaselineFile,
  matches: readonly Match[],
  { facts }: Survey,
  earlier: () => Promise<Tree[]>,
): Promise<Map<string, Lost>> {
  const lost = new Map<string, Lost>();
  if (baseline.rule !== inlineCases) return lost;
  const frozen = groupBy(
    matches.filter(({ allowance }) => allowance),
    ({ allowance }) => allowance?.file ?? "",
  );
  for (const [file, entries] of frozen) {
    // A list does not say where its names were. One name that went may live on in a switch for labels; many do not.
    if (entries.some(({ debt }) => debt) || (baseline.isNameList && frozen.size > 1)) continue;
    const names = entries.map(({ allowance }) => allowance?.subject ?? "");
    const holders = [...facts].flatMap(([other, found]) => (stillLabels(found, names) ? [other] : []));
    const known = baseline.isNameList ? holders[0] : holders.find((other) => other === file);
    const holder = known ?? (holders.length > 0 ? newHolder(holders, file, names, await earlier()) : undefined);
    if (holder === undefined) continue;
    lost.set(file, {
      cause: `${holder} still branches on these tool names, but no dispatcher is detected there.`,
      remedy:
        `Add "${holder}#<function>" to "dispatchers" of inline-cases in ${CONFIG_FILE}; ` +
        `a callback is named after its call, as in "setRequestHandler()". ` +
        `If the cases are really gone, delete their lines from ${baseline.path} by hand.`,
    });
  }
  return lost;
}

/** A switch for labels has had the names all along. A file that gained them as `origin` lost them has the dispatcher. */
function newHolder(holders: string[], origin: string, names: string[], trees: Tree[]): string | undefined {
  const spells = (tree: Tree, file: string): boolean => {
    const text = tree.read(file) ?? "";
    return hasMost(names, (name) => text.includes(name));
  };
  const before = trees.filter((tree) => spells(tree, origin));
  return holders.find((holder) => !isTestFile(holder) && before.some((tree) => !spells(tree, holder)));
}

function stillLabels({ otherLabels }: Facts, names: readonly string[]): boolean {
  const labels = new Set(otherLabels);
  return hasMost(names, (name) => labels.has(name));
}

function hasMost(names: readonly string[], has: (name: string) => boolean): boolean {
  return names.filter(has).length * 2 > names.length;
}
