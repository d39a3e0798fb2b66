import { ts } from "ts-morph";
import { filesMentioning, wordPattern } from "../mentions.js";
import type { Piece } from "../piece.js";
import { perSubject, type CutSubject } from "../subject.js";
import { hasModifier, isEsModule, nodesIn } from "../tree.js";
import { fromChanges } from "./changes.js";
import { fromCondition, fromDestination, fromMarkup } from "./expressions.js";
import { fromHeading } from "./headings.js";
import { fromResults } from "./results.js";
import { fromCalls, fromGuards, fromMainStatement, fromPlace, fromPosition, fromVariables } from "./statements.js";
import { camelCase, tidied, topicOf, type Idea } from "./words.js";

type Source = (subject: CutSubject, piece: Piece) => Idea[];

const SOURCES: Record<Piece["cut"]["kind"]["takes"], readonly Source[]> = {
  statements: [
    fromHeading,
    fromPlace,
    fromResults,
    fromGuards,
    fromChanges,
    fromMainStatement,
    fromCalls,
    fromVariables,
    fromPosition,
  ],
  expression: [fromCondition, fromMarkup, fromDestination],
};

export interface Name extends Idea {
  text: string;
}

const wordsInFile = perSubject(
  ({ source }: CutSubject) =>
    new Set(
      nodesIn([source])
        .filter(ts.isMemberName)
        .map(({ text }) => text),
    ),
);

/** The names that a piece could have and its file does not use, the best first. */
export function namesFor(subject: CutSubject, piece: Piece): Name[] {
  const topic = topicOf(piece.cut.first);
  const used = wordsInFile(subject, undefined);
  const qualified = (idea: Idea): Idea => ({
    ...idea,
    words: [...idea.words.slice(0, 1), ...topic, ...idea.words.slice(1)],
    doubt: idea.doubt + 1.5,
  });
  return SOURCES[piece.cut.kind.takes]
    .flatMap((source) => source(subject, piece))
    .flatMap((idea) => [idea, qualified(idea)])
    .map((idea) => ({ ...idea, words: tidied(idea.words) }))
    .map((idea) => ({ ...idea, text: prefixOf(subject, piece) + camelCase(idea.words) }))
    .map((name) => ({ ...name, doubt: name.doubt + Math.max(0, name.text.length - 30) / 4 }))
    .filter(({ text, words }) => new Set(words).size > 1 && !used.has(text) && !/^\d/.test(text))
    .sort((a, b) => a.doubt - b.doubt);
}

/** A method is marked as private in the way that its class has. */
function prefixOf(subject: CutSubject, { home }: Piece): string {
  return home.kind === "method" ? privateMark(subject, home.beside) : "";
}

const privateMark = perSubject((_: CutSubject, member: ts.Node): string => {
  const methods = (member.parent as ts.ClassLikeDeclaration).members
    .filter(ts.isMethodDeclaration)
    .map(({ name }) => name.getText());
  // A `#` name throws on a proxy and on a subclass's static side, which code that uses one already cannot be meeting.
  const mayHash = nodesIn([member]).some(ts.isPrivateIdentifier) && !hasModifier(member, ts.SyntaxKind.StaticKeyword);
  if (mayHash && methods.some((name) => name.startsWith("#"))) return "#";
  return methods.some((name) => name.startsWith("_")) ? "_" : "";
});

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
