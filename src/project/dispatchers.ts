import { groupBy } from "../collections.js";
import type { Match } from "../ratchets/compare.js";
import { Refusal } from "../refusal.js";
import { inlineCases } from "../rules/inline-cases.js";
import type { Facts } from "../syntax/facts.js";
import type { BaselineFile } from "./baselines.js";
import { CONFIG_FILE } from "./config/schema.js";
import { splitReference } from "./config/settings.js";
import type { Survey } from "./survey.js";

// Dispatchers are found by heuristics and by name. Neither may stop finding one without anybody noticing.

/** Refuses a configured dispatcher that does not exist. */
export function verifyDispatchers({ side: { settings, scope }, facts }: Survey): void {
  if (!settings.rules.includes(inlineCases)) return;
  const layers = [settings.config, ...(settings.config.overrides ?? [])];
  for (const reference of layers.flatMap((layer) => (layer.rules?.[inlineCases.name]?.dispatchers ?? []) as string[])) {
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

/** Finds the files whose frozen names have all vanished although their labels are still there, each with the remedy. */
export function lostDispatchers(
  baseline: BaselineFile,
  matches: readonly Match[],
  { facts }: Survey,
): Map<string, string> {
  const lost = new Map<string, string>();
  if (baseline.rule !== inlineCases) return lost;
  const frozen = groupBy(
    matches.filter(({ allowance }) => allowance),
    ({ allowance }) => allowance?.file ?? "",
  );
  for (const [file, entries] of frozen) {
    if (entries.some(({ debt }) => debt)) continue;
    const names = entries.map(({ allowance }) => allowance?.subject ?? "");
    const holder = baseline.isNameList ? holderOfList(names, frozen.size === 1, facts) : file;
    if (holder === undefined || !stillLabels(facts.get(holder), names)) continue;
    lost.set(
      file,
      `${holder} still branches on these tool names, but no dispatcher is detected there any more. ` +
        `Add "${holder}#<function>" to "dispatchers" of inline-cases in ${CONFIG_FILE}. ` +
        `If the cases are really gone, delete their lines from ${baseline.path} by hand.`,
    );
  }
  return lost;
}

/** A list does not say where its names were. One name that went may just live on in a switch for labels; many do not. */
function holderOfList(
  names: readonly string[],
  allGone: boolean,
  facts: ReadonlyMap<string, Facts>,
): string | undefined {
  if (!allGone) return undefined;
  return [...facts].find(([, found]) => stillLabels(found, names))?.[0];
}

function stillLabels(facts: Facts | undefined, names: readonly string[]): boolean {
  const labels = new Set(facts?.otherLabels);
  return names.filter((name) => labels.has(name)).length * 2 > names.length;
}
