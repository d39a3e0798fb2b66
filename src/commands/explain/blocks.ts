import type { Span } from "../../syntax/facts.js";

export interface Block {
  span: Span;
  share: number;
}

/** To extract more than this part of the whole would only move the debt. */
const MOST = 0.7;
const CANDIDATES = 5;

/** The largest blocks that do not overlap. One that is nearly the whole counts only if nothing inside it does. */
export function largestBlocks(blocks: readonly Block[], whole: number): Block[] {
  const ranked = blocks.filter(({ share }) => share > 1).sort((a, b) => b.share - a.share || a.span[0] - b.span[0]);
  const fits = ({ share }: Block): boolean => share <= whole * MOST;
  const chosen: Block[] = [];
  for (const block of [...ranked.filter(fits), ...ranked.filter((each) => !fits(each)).reverse()]) {
    if (chosen.length < CANDIDATES && !chosen.some(({ span }) => overlap(span, block.span))) chosen.push(block);
  }
  return chosen.sort((a, b) => b.share - a.share);
}

const overlap = (a: Span, b: Span): boolean => a[0] < b[1] && b[0] < a[1];
