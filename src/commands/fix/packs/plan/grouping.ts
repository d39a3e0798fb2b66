import { append, groupBy } from "../../../../collections.js";
import { kebabCase, nounsOf, plural, wordsOf } from "../words.js";

/** A case, as far as its names and its place say what it is about. */
export interface Groupable {
  tools: readonly string[];
  /** The heading of the section of the dispatcher that it stands in. */
  section: string | undefined;
}

export interface PackGroup<Case> {
  /** In kebab case. */
  name: string;
  cases: Case[];
}

/** Where the tools go that share no word with another. */
const REST = "general";

/** Groups by the section comments where every case has one, and otherwise by the words that the names share. */
export function groupCases<Case extends Groupable>(cases: readonly Case[], all: readonly string[]): PackGroup<Case>[] {
  if (cases.every(({ section }) => section !== undefined)) {
    const sections = groupBy(cases, ({ section }) => section ?? REST);
    return [...sections].map(([name, members]) => ({ name, cases: members }));
  }
  const ignored = nounsOfAll(all);
  const { groups, rest } = byNouns(cases, ignored);
  const named = groups.map((group) => ({ ...group, name: plural(group.name) }));
  const [alone, other] = rest;
  if (!alone) return named;
  return [
    ...named,
    { name: other ? restName(groups.length === 0 ? ignored : [], all) : nameAlone(alone, all, ignored), cases: rest },
  ];
}

/** Where the tools share nouns and nothing else, those name the pack: a subject in the plural, a prefix as it is. */
function restName(shared: readonly string[], all: readonly string[]): string {
  if (shared.length === 0) return REST;
  return all.every((tool) => wordsOf(tool)[0] === shared[0]) ? shared.join("-") : plural(shared.join("-"));
}

/** By the noun that most other tools have, since those may follow it. */
function nameAlone(one: Groupable, all: readonly string[], ignored: readonly string[]): string {
  const others = all.filter((tool) => !one.tools.includes(tool));
  const users = (noun: string): number => others.filter((tool) => nounsOf(tool).includes(noun)).length;
  const nouns = nounsBeside(one, ignored).length > 0 ? nounsBeside(one, ignored) : ignored;
  const noun = nouns.toSorted((a, b) => users(a) - users(b)).at(-1);
  if (noun === undefined) return REST;
  return users(noun) > 0 ? plural(noun) : noun;
}

/** Divides a group of two or more cases that is too long for one file. */
export function divideGroup<Case extends Groupable>({ name, cases }: PackGroup<Case>): PackGroup<Case>[] {
  const shared = nounsOfAll(cases.flatMap(({ tools }) => tools));
  const { groups, rest } = byNouns(cases, shared);
  const stem = shared.join("-");
  const [largest] = groups;
  if (largest && largest.cases.length < cases.length) {
    const parts = groups.map((group) => ({ ...group, name: [stem, plural(group.name)].filter(Boolean).join("-") }));
    return rest.length === 0 ? parts : [...parts, { name, cases: rest }];
  }
  const half = Math.ceil(cases.length / 2);
  const later = cases.slice(half);
  return [
    { name, cases: cases.slice(0, half) },
    { name: kebabCase(later[0]?.tools[0] ?? name), cases: later },
  ];
}

/** The pack whose name, or else most of whose tools, share a word with the case. */
export function fittingPack<Pack extends { name: string; tools: readonly string[] }>(
  one: Groupable,
  packs: readonly Pack[],
  all: readonly string[],
): Pack | undefined {
  const nouns = nounsBeside(one, nounsOfAll(all));
  const fit = ({ name, tools }: Pack): number => {
    if (name === one.section) return Infinity;
    const named = nounsOf(name);
    if (named.length > 0 && named.every((noun) => nouns.includes(noun))) return 1 + named.length;
    const related = tools.filter((tool) => nounsOf(tool).some((noun) => nouns.includes(noun)));
    return related.length / Math.max(1, tools.length);
  };
  return packs.filter((pack) => fit(pack) > 0.5).sort((a, b) => fit(b) - fit(a))[0];
}

/** Words such as a server's prefix, which tell no tool from another. */
function nounsOfAll(tools: readonly string[]): string[] {
  const [first = [], ...others] = tools.map(nounsOf);
  return others.length === 0 ? [] : first.filter((noun) => others.every((nouns) => nouns.includes(noun)));
}

function nounsBeside({ tools }: Groupable, ignored: readonly string[]): string[] {
  return nounsOf(tools[0] ?? "").filter((noun) => !ignored.includes(noun));
}

/** Takes the commonest noun, with the cases that have it, until no two cases share one. */
function byNouns<Case extends Groupable>(
  cases: readonly Case[],
  ignored: readonly string[],
): { groups: PackGroup<Case>[]; rest: Case[] } {
  const groups: PackGroup<Case>[] = [];
  let rest = [...cases];
  for (;;) {
    const users = new Map<string, Case[]>();
    for (const one of rest) for (const noun of new Set(nounsBeside(one, ignored))) append(users, noun, one);
    const [commonest] = [...users.values()].sort((a, b) => b.length - a.length);
    if (!commonest || commonest.length < 2) return { groups, rest };
    const phrase = [...users].filter(([, users]) => commonest.every((one) => users.includes(one)));
    groups.push({ name: phrase.map(([noun]) => noun).join("-"), cases: commonest });
    rest = rest.filter((one) => !commonest.includes(one));
  }
}
