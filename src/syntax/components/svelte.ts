import { Parser } from "htmlparser2";
import jsTokens from "js-tokens";
import type { Span } from "../facts.js";
import type { Markup } from "./markup.js";

// Svelte's own parser refuses what a preprocessor would take, such as Sass. Without its `{…}`, a component is HTML.

const COMMENT_OR_BRACE = /<!--[^]*?(?:-->|$)|<|\{/g;
/** As JavaScript, `{/if}` would start a regular expression. */
const BLOCK_END = /^\{\s*\/\w+\s*\}/;

interface OpenElement {
  name: string;
  attributes: Partial<Record<string, string>>;
  tag: Span;
}

export function readSvelte(text: string): Markup {
  const markup: Markup = { scripts: [], styles: [], comments: [] };
  const open: OpenElement[] = [];
  let hidesScript = false;
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        hidesScript = name === "script" || (hidesScript && open.length > 0);
        open.push({ name, attributes, tag: [parser.startIndex, parser.endIndex + 1] });
      },
      onclosetag(_name, isImplied) {
        const element = open.pop();
        if (!element || open.length > 0) return;
        if (!isImplied) keep(element, parser.startIndex, markup);
        else if (hidesScript && !text.endsWith("/>", element.tag[1])) markup.unclosed ??= element.tag;
      },
      oncomment: () => markup.comments.push([parser.startIndex, parser.endIndex + 1]),
    },
    { decodeEntities: false, lowerCaseTags: false, recognizeSelfClosing: true },
  );
  feed(parser, text, () => /^(script|style)$/.test(open.at(-1)?.name ?? ""));
  return markup;
}

function keep({ name, attributes, tag }: OpenElement, end: number, markup: Markup): void {
  const { lang, type = "" } = attributes;
  if (name === "style") markup.styles.push([tag[1], end]);
  if (name !== "script" || type.endsWith("json")) return;
  // Preprocessors also take the language from the type, as in "text/typescript".
  markup.scripts.push({ span: [tag[1], end], lang: lang ?? /^(?:.*\/)?((?!module$)\w+)$/.exec(type)?.[1] });
}

/** Gives the parser the text with each expression blotted out. In a script or a style, braces start none. */
function feed(parser: Parser, text: string, isInRawText: () => boolean): void {
  const stops = new RegExp(COMMENT_OR_BRACE);
  let written = 0;
  for (let stop = stops.exec(text); stop; stop = stops.exec(text)) {
    parser.write(text.slice(written, stop.index));
    written = stop.index;
    if (isInRawText()) stops.lastIndex = written + 1;
    else if (stop[0] === "{") {
      const end = endOfExpression(text, written);
      if (end === undefined) break;
      parser.write("_".repeat(end - written));
      written = stops.lastIndex = end;
    }
  }
  parser.end(text.slice(written));
}

function endOfExpression(text: string, start: number): number | undefined {
  const rest = text.slice(start);
  const [blockEnd] = BLOCK_END.exec(rest) ?? [];
  if (blockEnd) return start + blockEnd.length;
  let depth = 0;
  let end = start;
  for (const { value } of jsTokens(rest)) {
    end += value.length;
    if (value === "{") depth++;
    if (value === "}" && --depth === 0) return end;
  }
  return undefined;
}
