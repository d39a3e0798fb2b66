import { ts } from "ts-morph";
import { clustersOf, groupBy } from "../../../collections.js";
import { findAll } from "../text/nodes.js";
import { isExported, isOfTypes, linesOf, withNeeds, type Declaration } from "./graph.js";
import { isTelling, singular, stemOf, wordsOf, type Topic } from "./names.js";

/** Declarations that could be a module. */
export interface Group {
  members: Set<Declaration>;
  topic: Topic;
  /** From 0 to 1: how much of it the topic accounts for. */
  cohesion: number;
}

/** Some declarations that have something in common, and how far that alone makes them belong together. */
interface Seed {
  core: readonly Declaration[];
  topic: Topic;
  weight: number;
}

/** One reason for declarations to belong together. It is given those that may move, and the name of their file. */
type Kinship = (movable: readonly Declaration[], file: string) => Seed[];

/** One declaration and what serves it. */
const byUse: Kinship = (movable) => movable.map((root) => ({ core: [root], topic: wordsOf(root.name), weight: 0.9 }));

/** A declaration that is so much of a group gives it its own name. */
const MAIN_SHARE = 0.85;

const byWord: Kinship = (movable, file) => {
  const ofTheFile = wordsOf(stemOf(file)).map(singular);
  const mentions = movable.flatMap((each) => wordsOf(each.name).map((word) => ({ each, word })));
  const telling = mentions.filter(({ word }) => isTelling(word) && !ofTheFile.includes(singular(word)));
  return [...groupBy(telling, ({ word }) => singular(word))].flatMap(([word, found]) => {
    const core = [...new Set(found.map(({ each }) => each))];
    if (core.some(({ lines }) => lines > linesOf(core) * MAIN_SHARE)) return [];
    // A word that most of the file uses, such as "event" among loggers, does not set a part of it off.
    const others = movable.filter((each) => !core.includes(each));
    const isCommon = others.length > 5 && others.filter((each) => speaksOf(each, word)).length > others.length * 0.7;
    const weight = isCommon ? 0.5 : 1;
    const strands = strandsOf(core);
    const share = Math.max(...strands.map(linesOf)) / linesOf(core);
    const parts = strands.filter((strand) => strand.length > 1 && strand.length < core.length);
    return [
      { core, topic: sharedPhrase(word, core), weight: weight * (0.6 + 0.4 * share) },
      ...parts.map((part) => ({ core: part, topic: sharedPhrase(word, part), weight })),
    ];
  });
};

/** A word may be shared by chance. These also stand side by side, or need one another or the same thing. */
function strandsOf(core: readonly Declaration[]): Declaration[][] {
  const serving = [...withNeeds(core)].filter((each) => !core.includes(each)).flatMap(statementsOf);
  const reach = new Map(core.map((each) => [each, withNeeds([each])]));
  const areJoined = (earlier: Declaration, later: Declaration): boolean =>
    statementsBetween(earlier, later).every((statement) => serving.includes(statement)) ||
    [...(reach.get(earlier) ?? [])].some((each) => reach.get(later)?.has(each));
  return clustersOf(core, areJoined);
}

const statementsOf = ({ parts }: Declaration): ts.Statement[] => parts.map(({ statement }) => statement);

function statementsBetween(earlier: Declaration, later: Declaration): ts.Statement[] {
  const [from, to] = [statementsOf(earlier).at(-1), statementsOf(later)[0]];
  return from && to ? to.getSourceFile().statements.filter(({ pos, end }) => from.end <= pos && end <= to.pos) : [];
}

const speaksOf = ({ references }: Declaration, word: string): boolean =>
  references.some(({ name }) => name.toLowerCase().includes(word));

/** Under a heading such as `// ---- Parsing ----`. */
const bySection: Kinship = (movable) => {
  const sections = groupBy(movable, ({ parts: [first] }) => (first ? headingAbove(first.statement) : ""));
  return [...sections].flatMap(([heading, core]) => {
    // As in "Type-safe keys", a compound before other words only qualifies them.
    const topic = wordsOf(heading.replace(/\w+-\w+ (?=\w)/, ""))
      .filter((word) => isTelling(word) || word === "types")
      .slice(0, 3);
    return topic.length > 0 && !/function|helper|util|public|private|main/i.test(heading)
      ? [{ core, topic, weight: 1 }]
      : [];
  });
};

const byKind: Kinship = (movable) => {
  const wholly = (test: (each: Declaration) => boolean): Declaration[] =>
    movable.filter((each) => [...withNeeds([each])].every(test));
  const isData = ({ parts }: Declaration): boolean =>
    parts.every(
      ({ statement }) => ts.isVariableStatement(statement) && findAll(statement, ts.isFunctionLike).length === 0,
    );
  const constants = wholly((each) => isData(each) || isOfTypes(each)).filter(isData);
  return [
    { core: wholly(isOfTypes), topic: ["types"], weight: 0.85 },
    { core: constants, topic: ["constants"], weight: 0.7 },
  ];
};

/** Functions that call one another. A shared type or constant is too little to join two. */
const byCalls: Kinship = (movable) => {
  const open = new Set(movable.filter((each) => !isOfTypes(each)));
  return [...open].flatMap((first) => {
    if (!open.delete(first)) return [];
    const core = [first];
    for (const { needs, users } of core) core.push(...[...needs, ...users].filter((next) => open.delete(next)));
    return core.length > 1 ? [{ core, topic: topicOf(core), weight: 0.75 }] : [];
  });
};

/** The last resort: what is left, in the order of the file. */
const byNothing: Kinship = (movable) => {
  const code = movable.filter((each) => !isOfTypes(each));
  const runs = [code, code.slice(0, code.length / 2), code.slice(code.length / 2), movable];
  return runs.map((core) => ({ core, topic: topicOf(core), weight: 0.35 }));
};

const STRAY_LINES = 2;

const KINSHIPS: readonly Kinship[] = [bySection, byWord, byUse, byKind, byCalls, byNothing];

/** Where a family has more than `most` lines, a part of it is offered. */
export function groupsOf(movable: readonly Declaration[], file: string, most: number): Group[] {
  const seeds = KINSHIPS.flatMap((kinship) => kinship(movable, file)).map((seed) => withoutStrays(cutDown(seed, most)));
  return seeds
    .filter(({ core, topic }) => core.length > 0 && topic.length > 0)
    .map(({ core, topic, weight }) => {
      const members = withNeeds(core);
      return {
        members,
        topic: wordsOfMainIn(members) ?? topic,
        cohesion: (weight * linesOf(ownedBy(core, members))) / Math.max(1, linesOf(members)),
      };
    });
}

/** A class that is most of a module is what a reader will look for there. So is a component that all the rest serves. */
function wordsOfMainIn(members: ReadonlySet<Declaration>): Topic | undefined {
  const half = linesOf(members) / 2;
  const isMain = ({ lines, parts }: Declaration): boolean =>
    lines > half && parts.some(({ statement }) => ts.isClassDeclaration(statement));
  const isEntry = (each: Declaration): boolean =>
    !isOfTypes(each) && (isExported(each) || [...each.users].some((user) => !members.has(user)));
  const [entry, other] = [...members].filter(isEntry);
  const main = [...members].find(isMain) ?? (!other && /^[A-Z][a-z]/.test(entry?.name ?? "") ? entry : undefined);
  return main && wordsOf(main.name);
}

function cutDown(seed: Seed, most: number): Seed {
  const { core, weight } = seed;
  if (core.length < 2 || linesOf(withNeeds(core)) <= most) return seed;
  return cutDown({ ...seed, core: core.slice(0, core.length / 2), weight: weight * 0.7 }, most);
}

/** A small constant or type that serves one declaration belongs with that, whatever it is called. */
function withoutStrays(seed: Seed): Seed {
  if (seed.topic.includes("types") || seed.topic.includes("constants")) return seed;
  const members = withNeeds(seed.core);
  const isStray = ({ lines, users }: Declaration): boolean =>
    lines <= STRAY_LINES && users.size === 1 && ![...users].some((user) => members.has(user));
  return { ...seed, core: seed.core.filter((each) => !isStray(each)) };
}

/** The core, and what nothing else uses. The other members only come along because it needs them. */
function ownedBy(core: readonly Declaration[], members: ReadonlySet<Declaration>): Set<Declaration> {
  const owned = new Set(members);
  const isShared = (each: Declaration): boolean =>
    !core.includes(each) &&
    ([...each.users].some((user) => !owned.has(user)) || (isExported(each) && !isOfTypes(each)));
  for (let shared = [...owned].filter(isShared); shared.length > 0; shared = [...owned].filter(isShared)) {
    for (const each of shared) owned.delete(each);
  }
  return owned;
}

/** The word that most of the lines stand under. */
function topicOf(core: readonly Declaration[]): Topic {
  const mentions = core.flatMap((each) =>
    [...new Set(wordsOf(each.name).filter(isTelling).map(singular))].map((word) => ({ each, word })),
  );
  const ranked = [...groupBy(mentions, ({ word }) => word)].map(([word, found]) => ({
    word,
    named: found.map(({ each }) => each),
  }));
  const [best] = ranked.sort((a, b) => linesOf(b.named) - linesOf(a.named));
  if (!best) return wordsOf(core[0]?.name ?? "");
  return best.named.length > 1 ? sharedPhrase(best.word, best.named) : wordsOf(best.named[0]?.name ?? "");
}

/** "tool call" where every name that has "tool" goes on with "call". */
function sharedPhrase(word: string, named: readonly Declaration[]): Topic {
  const at = (step: number): string[] => {
    const spellings = named.map(({ name }) => {
      const words = wordsOf(name);
      return words[words.map(singular).indexOf(word) + step] ?? "";
    });
    return new Set(spellings.map(singular)).size === 1 ? spellings.sort().slice(0, 1).filter(isTelling) : [];
  };
  return [-1, 0, 1].flatMap(at);
}

const RULER = /[-=─━═*#]{3,}/;

function headingAbove(statement: ts.Statement): string {
  const { statements, text } = statement.getSourceFile();
  for (const above of statements.slice(0, statements.indexOf(statement) + 1).reverse()) {
    const comments = (ts.getLeadingCommentRanges(text, above.pos) ?? []).map(({ pos, end }) => text.slice(pos, end));
    const lines = comments.filter((comment) => comment.startsWith("//"));
    const ruled = lines.findIndex((line) => RULER.test(line));
    if (ruled !== -1) return lines.slice(ruled).find((line) => /\p{L}/u.test(line)) ?? "";
  }
  return "";
}
