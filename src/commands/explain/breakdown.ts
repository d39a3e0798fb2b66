import type { Span } from "../../syntax/facts.js";
import { locator } from "../../syntax/lines.js";
import type { Breakdown, Lines } from "./model.js";
import type { Subject } from "./subjects.js";

export type LinesOf = (span: Span) => Lines;

export function linesIn(text: string): LinesOf {
  const locate = locator(text);
  const lineAt = (offset: number): number => locate([offset, offset]).line;
  return ([start, end]) => ({ first: lineAt(start), last: lineAt(Math.max(start, end - 1)) });
}

export function breakDown({ measurement, lines, anatomy }: Subject, linesOf: LinesOf): Breakdown {
  const ordered = anatomy.marks.toSorted((a, b) => a.at - b.at);
  const terms = ordered.map(({ at, kind, nesting = 0 }) => ({ line: linesOf([at, at]).first, kind, nesting }));
  return { measurement, lines, terms };
}
