import jsTokens from "js-tokens";
import type { Span } from "../facts.js";
import type { Skippable } from "../size.js";

const MODULE = /(?:"[^"\n]*"|'[^'\n]*')/.source;
const NAMES = /[\p{L}\p{N}\s_$*,:{}]{0,9999}?/u.source;
const FORMS = [
  String.raw`[ \t]*import\s*${MODULE}`,
  String.raw`[ \t]*(?:import\b|export\s*(?:type\s*)?[{*])${NAMES}\bfrom\s*${MODULE}(?:\s*with\s*\{[^{}]*\})?`,
  // An indented one is likely to stand in a function.
  String.raw`(?:const|let|var|import)\b${NAMES}=\s*require\(\s*${MODULE}\s*\)(?:\.[\w$]+)*`,
];
const IMPORT = new RegExp(String.raw`^(?:${FORMS.join("|")})(?:[ \t]*;)?`, "gmu");

/** The comments and imports of a file that has no tree, so that a slip elsewhere in it leaves its size as it was. */
export function skippableIn(file: string, text: string): Skippable {
  return {
    comments: () => lex(file, text).comments,
    imports: () =>
      Array.from(lex(file, text).code.matchAll(IMPORT), ({ 0: found, index }) => [index, index + found.length]),
  };
}

/** `code` is the text at the same offsets, with spaces for comments and backticks for the text of templates. */
function lex(file: string, text: string): { comments: Span[]; code: string } {
  const comments: Span[] = [];
  let code = "";
  for (const { type, value } of jsTokens(text, { jsx: !/\.[cm]?ts$/.test(file) })) {
    if (type.endsWith("Comment")) {
      comments.push([code.length, code.length + value.length]);
      code += value.replace(/[^\n]/g, " ");
    } else {
      code += type.includes("Template") ? "`".repeat(value.length) : value;
    }
  }
  return { comments, code };
}
