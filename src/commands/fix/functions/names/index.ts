import { ts } from "ts-morph";
import { reachedWhileConstructing } from "../../modules/methods/lineage.js";
import { effectsOf } from "../cohesion.js";
import { filesMentioning, wordPattern } from "../mentions.js";
import type { Piece } from "../piece.js";
import { perSubject, type CutSubject } from "../subject.js";
import { hasModifier, isEsModule, nameOf, nodesIn } from "../tree.js";
import { fromAction } from "./actions.js";
import { fromChanges } from "./changes.js";
import { fromCondition } from "./conditions.js";
import { fromDestination } from "./destinations.js";
import { fromGuards } from "./guards.js";
import { fromCalls, fromPosition, fromVariables } from "./guesses.js";
import { fromHeading, fromHeadingAround, fromMainHeading } from "./headings.js";
import { fromLadder } from "./ladders.js";
import { fromMarkup, fromShown } from "./markup.js";
import { fromFailure, fromProgress } from "./messages.js";
import { fromMainStatement, fromPlace } from "./places.js";
import { fromResults } from "./results.js";
import { labelAround } from "./situations.js";
import { withFittingVerb } from "./verbs.js";
import { camelCase, doubted, isGeneric, tidied, topicOf, type Idea } from "./words.js";

type Source = (subject: CutSubject, piece: Piece) => Idea[];

const SOURCES: Record<Piece["cut"]["kind"]["takes"], readonly Source[]> = {
  statements: [
    fromHeading,
    fromPlace,
    fromHeadingAround,
    fromMainHeading,
    fromFailure,
    fromProgress,
    fromResults,
    fromGuards,
    fromAction,
    fromChanges,
    fromLadder,
    fromMainStatement,
    fromCalls,
    fromVariables,
    fromPosition,
  ],
  expression: [fromCondition, fromMarkup, fromShown, fromDestination],
};

export interface Name extends Idea {
  text: string;
}

export const isGuess = ({ doubt }: Name): boolean => doubt >= 6;

const wordsInFile = perSubject(
  ({ source }: CutSubject) =>
    new Set(
      nodesIn([source])
        .filter(ts.isMemberName)
        .map(({ text }) => text.toLowerCase()),
    ),
);

/** What tells a piece from others of the same name: the label that it stands under, or its function's topic. */
const qualifiersOf = perSubject((_: CutSubject, node: ts.Node): string[][] =>
  [labelAround(node).slice(0, 2), topicOf(node)].filter((words) => words.length > 0),
);

/** Another word after these would change the sense: `isClickThumb`, `maybeSubmitEmit`. */
const LEADS_CLAUSE = /^(is|has|have|should|can|needs|was|maybe|try|throw)$/;

/** The names that a piece could have and its file does not use in any casing, the best first. */
export function namesFor(subject: CutSubject, piece: Piece): Name[] {
  const used = wordsInFile(subject, undefined);
  const variantsOf = ({ words: [verb = "", ...noun], doubt, ...rest }: Idea): Idea[] => [
    { ...rest, words: [verb, ...noun], doubt: doubt + (isGeneric(noun) && !rest.fromHeading ? 3 : 0) },
    ...qualifiersOf(subject, piece.cut.first)
      .filter((qualifier) => !LEADS_CLAUSE.test(verb) && !qualifier.some((word) => noun.includes(word)))
      .map((qualifier, rank) => ({ ...rest, words: [verb, ...qualifier, ...noun], doubt: doubt + 1 + rank })),
  ];
  // What a piece adds to does not say which part it adds.
  const described = piece.contribution ? { ...piece, outputs: [] } : piece;
  return SOURCES[piece.cut.kind.takes]
    .flatMap((source) => source(subject, described))
    .map((idea) => doubted(idea, hidesResult(subject, described, idea) ? 2.5 : 0))
    .map((idea) => withFittingVerb(subject, piece, idea))
    .flatMap(variantsOf)
    .map((idea) => ({ ...idea, words: tidied(idea.words) }))
    .map((idea) => ({ ...idea, text: prefixOf(subject, piece) + camelCase(idea.words) }))
    .map((name) => ({ ...name, doubt: name.doubt + clumsinessOf(name) }))
    .filter(({ text, words }) => new Set(words).size > 1 && !used.has(text.toLowerCase()) && !/^\d/.test(text))
    .sort((a, b) => a.doubt - b.doubt);
}

/** For its length, and for a word that comes twice, as in `resolveModelResolved`. */
function clumsinessOf({ text, words }: Name): number {
  const repeats = words.some(
    (word) =>
      word.length > 3 && words.some((other) => other !== word && other.startsWith(word) && /(ed|ing)$/.test(other)),
  );
  return Math.max(0, text.length - 32) / 4 + (repeats ? 4 : 0);
}

/** `const folder = handlePlatform()` does not say what it gives. */
function hidesResult(subject: CutSubject, piece: Piece, { words: [verb = ""], fromHeading }: Idea): boolean {
  const { outputs } = piece;
  if (fromHeading || outputs.length === 0) return false;
  if (outputs.some(({ declared }) => declared)) return /^(handle|process|apply|update|add|append)$/.test(verb);
  return verb === "handle" && effectsOf(subject, piece).length === 0;
}

/** A method is marked as private in the way that its class has. */
function prefixOf(subject: CutSubject, { home }: Piece): string {
  return home.kind === "method" ? privateMark(subject, home.beside) : "";
}

const privateMark = perSubject((subject: CutSubject, member: ts.Node): string => {
  const methods = (member.parent as ts.ClassLikeDeclaration).members.filter(ts.isMethodDeclaration);
  if (methods.some(({ name }) => ts.isPrivateIdentifier(name)) && canCallHashed(subject, member)) return "#";
  const marked = methods.filter(({ name }) => name.getText().startsWith("_"));
  const unmarked = methods.filter((each) => hasModifier(each, ts.SyntaxKind.PrivateKeyword) && !marked.includes(each));
  return marked.length > unmarked.length ? "_" : "";
});

/** A `#` name throws on a subclass's static side, on a proxy, and while a base class's constructor runs. */
function canCallHashed(subject: CutSubject, member: ts.Node): boolean {
  const owner = member.parent as ts.ClassLikeDeclaration;
  if (!nodesIn([member]).some(ts.isPrivateIdentifier) || hasModifier(member, ts.SyntaxKind.StaticKeyword)) return false;
  const mayRunEarly =
    owner.heritageClauses && reachedWhileConstructing(owner, subject.checker).has(nameOf(member) ?? "");
  return !mayRunEarly && !filesMentioning(subject, "new Proxy(").some(({ text }) => text.includes(nameOf(owner) ?? ""));
}

/** Whether a name would hide a global, or be a member of a superclass, a subclass or an instance. */
export function clashes(subject: CutSubject, { home }: Piece, name: string): boolean {
  const { checker, source } = subject;
  const pattern = wordPattern(name);
  if (home.kind === "method") {
    const owner = checker.getTypeAtLocation(home.beside.parent);
    const member = new RegExp(
      `(this|super|prototype)\\.${pattern}|^\\s*((public|private|protected|static|async|override|abstract|readonly|get)\\s+)*${pattern}\\s*[(<=:?;]`,
      "m",
    );
    return (
      owner.getProperty(name) !== undefined ||
      filesMentioning(subject, name).some(
        ({ text }) => /\bextends\b|\bclass\b|prototype/.test(text) && member.test(text),
      )
    );
  }
  const isScript = !isEsModule(source) && subject.style.modules !== "commonjs" && home.kind === "module";
  const isGlobal = checker.resolveName(name, source, ts.SymbolFlags.Value, false) !== undefined;
  return isGlobal || (isScript && filesMentioning(subject, name).length > 0);
}
