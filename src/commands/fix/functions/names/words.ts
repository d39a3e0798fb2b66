import { ts } from "ts-morph";
import type { CutSubject } from "../subject.js";
import { ancestorsOf, isUnit, lastName, nameOf, unwrap } from "../tree.js";

/** A name that a piece could have. */
export interface Idea {
  words: string[];
  /** From 0, for the author's own words, to about 10, for a name that says next to nothing. */
  doubt: number;
  /** Whether it is made from the comment above the piece. */
  fromHeading?: true;
}

const VERBS = new Set(
  `abort accept accumulate activate add adjust advance aggregate allocate analyze append apply ask assemble assert
  assign attach authenticate await bind build cache calculate call cancel cap capture check choose clamp classify
  clean cleanup clear clone close coerce collapse collect combine commit compare compile compose compute configure
  confirm connect consolidate construct consume convert copy count create cut decide decode dedupe deduplicate
  define delete derive describe detach detect determine disable disconnect discover dispatch display distribute
  downgrade download draw drop emit enable encode enforce enqueue enrich ensure escape estimate evaluate evict
  exchange exclude execute expand export extract fetch fill filter finalize find finish fire fix flatten flush fold
  format forward gather generate get grant group grow handle hide highlight hydrate identify import include
  increment infer init initialize inject insert inspect install interpolate invoke iterate join kill launch limit
  list load locate lock log look lower make map mark mask match measure merge migrate move navigate normalize notify
  open output override pad parse patch perform persist pick poll pop populate prepare prepend preserve print process
  prompt propagate prune publish pull push raise rank read rebuild reconstruct record recover redact refresh
  register reject release reload remove rename render reorder replace report reset resolve restart restore resume
  retrieve retry reverse revert rewrite round run sanitize save scan schedule score scroll search seed select send
  separate serialize set setup shift show sign skip sort spawn split start stop store strip submit subscribe
  substitute subtract suggest sum summarize swallow swap sync tally test throttle toggle track transform translate
  traverse trigger trim truncate try unlock unpack unwrap update upgrade upload validate verify visit wait walk warn
  watch weigh wrap write`.split(/\s+/),
);

/** Words that could be said of any code. */
const VAGUE =
  /^(result|res|ret|data|value|val|out|output|item|obj|object|str|tmp|temp|arr|acc|buf|current|next|prev|first|last|self|this|length|size|count|type|kind|index|idx|match|found|handled|ok|new|old|el|[a-z]{1,2}|\d+)s?$/;

/** Words that name a kind of thing, and need another to say which. */
const GENERIC =
  /^(text|html|content|message|config|param|option|arg|line|part|name|state|status|mode|format|label|display|info|detail|context|error|entry|entrie|list|key|id|path|block|node|input|response|request|string|code|container|prefix|field)s?$/;

/** Words in a function's name that say what kind of code it is, not what it is about. */
const ROLES =
  /^(invocation|impl|internal|inner|recursive(ly)?|async|sync|execute|run|main|handler|action|exports|utils?|helpers?|do)$/;

const JOINS = /^(and|or|of|if|in|with|without|the|to|for|from|on|by|at|as|into|using)$/;

const SPELLED_OUT = new Map(
  Object.entries({
    msg: "message",
    evt: "event",
    err: "error",
    opts: "options",
    req: "request",
    cmd: "command",
    ctx: "context",
  }),
);

export const isVerb = (word: string | undefined): boolean =>
  VERBS.has(word ?? "") || /^\w{3,}(ify|ize)$/.test(word ?? "");

export const isVague = (words: readonly string[]): boolean => words.every((word) => VAGUE.test(word));

/** Two such words, as in `message entry`, tell enough between them. */
export const isGeneric = (words: readonly string[]): boolean => {
  const telling = words.filter((word) => !VAGUE.test(word));
  return telling.length < 2 && telling.every((word) => GENERIC.test(word));
};

/** `merge` for `merged`. */
export function verbBehind(word: string | undefined): string | undefined {
  const stem = word?.replace(/ied$/, "yed").replace(/ed$/, "") ?? "";
  return stem === word ? undefined : [stem, `${stem}e`, stem.slice(0, -1)].find(isVerb);
}

/** The words of a name in any casing, or of a phrase. */
export function wordsOf(text: string | undefined): string[] {
  const words =
    text
      ?.replaceAll("OAuth", "Oauth")
      .match(/\p{Lu}\d+\p{Lu}(?!\p{Ll})|\p{Lu}{2,}s?(?!\p{Ll})\d*|\p{Lu}?\p{Ll}+\d*|\p{Lu}\d*|\d+/gu) ?? [];
  return words.map((word) => word.toLowerCase()).map((word) => SPELLED_OUT.get(word) ?? word);
}

export function camelCase(words: readonly string[]): string {
  const distinct = words.filter((word, index) => words.indexOf(word) === index || words.includes("and"));
  return distinct.map((word, index) => (index === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1))).join("");
}

/** Without the little words that shortening a phrase has left at either end of its noun. */
export function tidied([verb = "", ...noun]: readonly string[]): string[] {
  const start = noun.findIndex((word) => !/^(and|or|of|in|with|the|do)$/.test(word));
  return [verb, ...noun.slice(start, noun.findLastIndex((word) => !JOINS.test(word) && word !== "is") + 1)];
}

export function plural(words: readonly string[]): string[] {
  const last = words.at(-1) ?? "";
  if (/s$|[^e]ed$|^(info|input|)$/.test(last)) return [...words];
  return [...words.slice(0, -1), `${last.replace(/(?<=[^aeiou])y$/, "ie").replace(/(?<=ch|sh|x)$/, "e")}s`];
}

export function singular(words: readonly string[]): string[] {
  return words.map((word, index) =>
    index < words.length - 1 ? word : word.replace(/ies$/, "y").replace(/(?<=ch|sh|ss|x)es$|(?<!s)s$/, ""),
  );
}

export function withoutVerb(words: readonly string[]): string[] {
  return words.slice(isVerb(words[0]) || /^(is|has|should|can|use|on|to)$/.test(words[0] ?? "") ? 1 : 0);
}

/** What an expression is about: `items` for `order.items.length`, and the owner's name where the last says little. */
export function nounOf(expression: ts.Expression): string[] {
  const node = unwrap(expression);
  if (ts.isElementAccessExpression(node) && ts.isStringLiteralLike(node.argumentExpression)) {
    return wordsOf(node.argumentExpression.text);
  }
  if (ts.isAwaitExpression(node) || ts.isElementAccessExpression(node) || ts.isTypeOfExpression(node)) {
    return nounOf(node.expression);
  }
  if (ts.isPrefixUnaryExpression(node)) return nounOf(node.operand);
  if (ts.isBinaryExpression(node)) return nounOf(node.left);
  if (ts.isCallExpression(node)) return nounOfCall(node);
  const words = wordsOf(lastName(node));
  return isVague(words) && ts.isPropertyAccessExpression(node) && nounOf(node.expression).length > 0
    ? nounOf(node.expression)
    : words;
}

function nounOfCall({ expression: callee, arguments: [argument] }: ts.CallExpression): string[] {
  const owner = ts.isPropertyAccessExpression(callee) ? callee.expression : undefined;
  if (argument && /^(Object|Array|JSON|Math|Number|String|Boolean|fs|path)$/.test((owner ?? callee).getText()))
    return nounOf(argument);
  const words = wordsOf(lastName(callee));
  const isBuiltIn =
    words.length < 2 ||
    /^(startsWith|endsWith|indexOf|to\w+Case|toString|hasOwnProperty)$/.test(lastName(callee) ?? "");
  if (!isBuiltIn) return words[0] === "get" ? words.slice(1) : words;
  return owner && nounOf(owner).length > 0 ? nounOf(owner) : withoutVerb(words);
}

/** The words of the nearest function or class around a node whose name says something, or else of its file. */
export function activityOf(node: ts.Node): string[] {
  const file = /([^/.]+)(\/index)?\.[^/]*$/.exec(node.getSourceFile().fileName)?.[1];
  const holders = ancestorsOf(node).filter((each) => isUnit(each) || ts.isClassLike(each));
  const names = [...holders.map(nameOf), file].map((name) =>
    wordsOf(name?.replace(/(Tool(Invocation)?|Component|Renderer|Service)$/, "")).filter((word) => !ROLES.test(word)),
  );
  const found = names.find((each) => !isVague(withoutVerb(each))) ?? names.find((each) => each.length > 0) ?? ["input"];
  // A function inside `createReadTool` reads. It does not create.
  const words = found.slice(found !== names[0] && found.length > 1 && /^(create|make)$/.test(found[0] ?? "") ? 1 : 0);
  const start = words.findIndex((word, index) => index > 0 && !JOINS.test(word));
  const end = words.findIndex((word, index) => index > start && start > 0 && JOINS.test(word));
  return words.slice(0, end === -1 ? undefined : end).filter((word) => !JOINS.test(word));
}

/** What the function around a node is about: `order` for `priceOrder`, or its class's name for `execute`. */
export function topicOf(node: ts.Node): string[] {
  const activity = activityOf(node);
  const noun = withoutVerb(activity);
  return (noun.length > 0 ? noun : activity).slice(-2);
}

/** The name of a node's type, if it is one of the project's or a library's own. */
export function typeNameOf(type: ts.Type | undefined): string[] {
  const bare = type?.getNonNullableType();
  const name = (bare?.aliasSymbol ?? bare?.getSymbol())?.name ?? "";
  const isPlumbing = /^((Readonly)?(Array|Map|Set)|Record|Promise|Partial|Readonly|Object|Omit|Pick|React\w+|Element)$/;
  return /^[A-Z]\w{2,}$/.test(name) && !isPlumbing.test(name) ? wordsOf(name).slice(-3) : [];
}

/** A noun that says something: the given one, or else the name of the node's type, or else with the topic before it. */
export function telling({ checker }: CutSubject, words: readonly string[], node: ts.Node): string[] {
  const lacksNoun = /(ional|[^e]ed|ive)$/.test(words.at(-1) ?? "");
  if (!lacksNoun && !isGeneric(words)) return words.slice(-4);
  const type = typeNameOf(checker.getTypeAtLocation(node));
  if (lacksNoun) return [...words.slice(-3), ...type.slice(-1)];
  if (!isGeneric(type)) return type;
  return isVague(words) ? [...topicOf(node), ...words.filter((word) => word.length > 3).slice(-1)] : [...words];
}

/** No idea at all where there is no noun. */
export function named(verb: readonly string[], noun: readonly string[], doubt: number): Idea[] {
  return noun.length > 0 ? [{ words: [...verb, ...noun], doubt }] : [];
}

export const doubted = (idea: Idea, more: number): Idea => ({ ...idea, doubt: idea.doubt + more });
