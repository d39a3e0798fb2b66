import type { Anatomy, Facts, Span } from "../../syntax/facts.js";
import { countBelow, locator } from "../../syntax/lines.js";
import { largestBlocks, type Block } from "./blocks.js";
import type { Dissection, Lines, Reading } from "./model.js";

export type LinesOf = (span: Span) => Lines;

export function linesIn(text: string): LinesOf {
  const locate = locator(text);
  const lineAt = (offset: number): number => locate([offset, offset]).line;
  return ([start, end]) => ({ first: lineAt(start), last: lineAt(Math.max(start, end - 1)) });
}

export function dissectFunction(reading: Reading, anatomy: Anatomy, linesOf: LinesOf): Dissection {
  const ordered = anatomy.marks.toSorted((a, b) => a.at - b.at);
  const terms = ordered.map(({ at, kind, nesting = 0 }) => ({ line: linesOf([at, at]).first, kind, nesting }));
  const offsets = ordered.map(({ at }) => at);
  const shareOf = ([start, end]: Span): number => countBelow(offsets, end) - countBelow(offsets, start);
  const blocks = anatomy.blocks.map((span) => ({ span, share: shareOf(span) }));
  return { reading, lines: linesOf(anatomy.extent), terms, blocks: candidates(blocks, reading.value, linesOf) };
}

/** The pieces of a file are its declarations and, where one of those is most of it, the functions inside. */
export function dissectFile(reading: Reading, facts: Facts, length: number, linesOf: LinesOf): Dissection {
  const spans = [
    ...(facts.blocks ?? []),
    ...(facts.functions ?? []).flatMap(({ anatomy }) => (anatomy ? [anatomy.extent] : [])),
  ];
  const blocks = spans.map((span) => {
    const { first, last } = linesOf(span);
    return { span, share: last - first + 1 };
  });
  return { reading, lines: { first: 1, last: length }, terms: [], blocks: candidates(blocks, length, linesOf) };
}

function candidates(blocks: readonly Block[], whole: number, linesOf: LinesOf): Dissection["blocks"] {
  return largestBlocks(blocks, whole).map(({ span, share }) => ({ ...linesOf(span), share }));
}
