import type { Span } from "../facts.js";

/** What stands between `<script>` and `</script>`. */
export interface ScriptBlock {
  span: Span;
  lang: string | undefined;
}

/** What matters of the markup of a component. Each list is in order. */
export interface Markup {
  /** The component's own, and not those that it renders. */
  scripts: ScriptBlock[];
  styles: Span[];
  comments: Span[];
  /** The start of something that is never closed, and so may hide a script. */
  unclosed?: Span | undefined;
}

export type ReadMarkup = (text: string) => Markup;

const CSS_TOKEN = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|url\([^()"']*\)|(\/\*[^]*?\*\/|\/\/.*)/g;

/** The comments outside the scripts: those of the markup and of the styles. */
export function commentsAround({ comments, styles }: Markup, text: string): Span[] {
  const inStyles = styles.flatMap(([start, end]) =>
    Array.from(text.slice(start, end).matchAll(CSS_TOKEN))
      .filter((match) => match[1] !== undefined)
      .map(({ 0: comment, index }): Span => [start + index, start + index + comment.length]),
  );
  return [...comments, ...inStyles];
}
