import { ts } from "ts-morph";
import { lineEnd } from "./edits.js";

/** Comments that speak of the whole file, and so belong in a file that is cut from it too. */
const FOR_EVERY_FILE =
  /@license|copyright|SPDX-|@jsx|@ts-(no)?check|@flow|eslint-(disable|env)(?!-)|biome-ignore-all|^\/\/\/ <reference/i;

/** Where the comments that open a file end, and its first statement with its own comment begins. */
export function headerEnd(source: ts.SourceFile): number {
  const { text } = source;
  const shebang = text.startsWith("#!") ? lineEnd(text, 0) : 0;
  const last = ts
    .getLeadingCommentRanges(text, 0)
    ?.findLast(
      ({ pos, end }) =>
        /^[ \t]*\n[ \t]*\n/.test(text.slice(end, end + 200)) || FOR_EVERY_FILE.test(text.slice(pos, end)),
    );
  const end = last ? lineEnd(text, last.end) : shebang;
  return end + (/^([ \t]*\n)*/.exec(text.slice(end))?.[0].length ?? 0);
}

/** What a new file takes over from this one: the licence, the pragmas and the directives, with a blank line after. */
export function sharedHeader(source: ts.SourceFile): string {
  const { text } = source;
  const paragraphs = text
    .slice(0, headerEnd(source))
    .replace(/^#!.*/, "")
    .trim()
    .split(/(?<=\*\/|\/\/.*)\n\s*\n/);
  const comments = paragraphs.filter((paragraph) => FOR_EVERY_FILE.test(paragraph));
  const end = source.statements.findIndex(
    (each) => !ts.isExpressionStatement(each) || !ts.isStringLiteral(each.expression),
  );
  const directives = source.statements.slice(0, Math.max(end, 0)).map((each) => each.getText());
  const latePragmas = text.slice(headerEnd(source)).match(/^\/\*\*?\s*@jsx\w*\s[^*]*\*\/$/gm) ?? [];
  return [...comments, ...directives, ...latePragmas].map((part) => `${part}\n\n`).join("");
}
