import { groupBy } from "../../collections.js";
import { CONFIG_FILE } from "../../project/config/schema.js";
import type { Allowance } from "../../ratchets/entry.js";
import type { Facts } from "../../syntax/facts.js";
import { isTestFile } from "../../syntax/languages.js";
import type { Lost, LostSearch } from "./lost.js";
import { linkedFacts } from "../tools/link.js";

/** The frozen names of one file that no dispatcher has any more. */
interface Vanished {
  file: string;
  names: string[];
  /** Whether they are all that it had. */
  all: boolean;
}

/** The file that still branches on some of them. */
interface Holder {
  file: string;
  names: string[];
}

/** Finds the frozen cases whose labels are still there, in a switch that is no longer taken for a dispatcher. */
export async function lostLabels(search: LostSearch): Promise<Map<Allowance, Lost>> {
  const { baseline, matches } = search;
  const lost = new Map<Allowance, Lost>();
  const byFile = groupBy(
    matches.filter(({ allowance }) => allowance),
    ({ allowance }) => allowance?.file ?? "",
  );
  for (const [file, frozen] of byFile) {
    const unused = frozen.flatMap(({ debt, allowance }) => (debt ? [] : allowance));
    // A list does not say where its names were, so all of them must have gone.
    const all = unused.length === frozen.length && (!baseline.isNameList || byFile.size === 1);
    const vanished = { file, names: unused.map(({ subject }) => subject ?? ""), all };
    const holder = unused.length > 0 && (holderInPlace(search, vanished) ?? (await newHolder(search, vanished)));
    if (!holder) continue;
    const reason: Lost = {
      noun: "case",
      cause: `${holder.file} still branches on these tool names, but no dispatcher is detected there.`,
      remedy:
        `Add "${holder.file}#<function>" to "dispatchers" of ${baseline.rule.name} in ${CONFIG_FILE}; ` +
        `a callback is named after its call, as in "setRequestHandler()". ` +
        `If the cases are really gone, delete their lines from ${baseline.path} by hand.`,
    };
    for (const allowance of unused) if (holder.names.includes(allowance.subject ?? "")) lost.set(allowance, reason);
  }
  return lost;
}

/** One name that went may live on in a switch for labels. Most of a file's names do not. */
function holderInPlace({ baseline, found }: LostSearch, { file, names, all }: Vanished): Holder | undefined {
  if (!all) return undefined;
  const candidates = baseline.isNameList ? [...found.facts.keys()] : [file];
  const holder = candidates.find((other) => labelsAmong(names, found.facts.get(other)).length * 2 > names.length);
  return holder === undefined ? undefined : { file: holder, names };
}

/** A switch for labels has had the names all along. One that gained them as the dispatcher lost them is that dispatcher. */
async function newHolder({ project, found, past }: LostSearch, { file, names }: Vanished): Promise<Holder | undefined> {
  const { settings } = project;
  const isEnough = (holder: Holder): boolean => holder.names.length >= Math.min(2, names.length);
  const holders = [...found.facts]
    .map(([other, facts]) => ({ file: other, names: labelsAmong(names, facts) }))
    .filter((holder) => isEnough(holder) && !isTestFile(holder.file, settings.version));
  for (const tree of holders.length > 0 ? await past.trees() : []) {
    const files = new Set([file, ...holders.map((holder) => holder.file)].filter((each) => tree.has(each)));
    const before = await linkedFacts(project, { tree, settings }, [...files]);
    const cases = new Set([...before.values()].flatMap((facts) => facts.cases?.map(({ name }) => name) ?? []));
    const gains = holders.map((holder) => {
      const had = labelsAmong(names, before.get(holder.file));
      return { ...holder, names: holder.names.filter((name) => cases.has(name) && !had.includes(name)) };
    });
    const holder = gains.find(isEnough);
    if (holder) return holder;
  }
  return undefined;
}

function labelsAmong(names: readonly string[], facts: Facts | undefined): string[] {
  const labels = new Set(facts?.otherLabels);
  return labels.size === 0 ? [] : names.filter((name) => labels.has(name));
}
