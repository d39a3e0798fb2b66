import type { Edit } from "../text/edits.js";

/** Takes whole lines out of a text, and with them the blank lines that would then be double, or last. */
export function removals(text: string, extents: readonly { start: number; end: number }[]): Edit[] {
  const runs: Edit[] = [];
  for (const { start, end } of extents.toSorted((a, b) => a.start - b.start)) {
    const last = runs.at(-1);
    if (last && text.slice(last.end, start).trim() === "") last.end = end;
    else runs.push({ start, end, text: "" });
  }
  return runs.map(({ start, end }) => {
    const before = /(?<=\n)([ \t]*\n)*$/.exec(text.slice(Math.max(0, start - 200), start))?.[0].length ?? 0;
    const after = /^([ \t]*\n)*/.exec(text.slice(end))?.[0].length ?? 0;
    const isLast = /^\s*(\}|$)/.test(text.slice(end));
    if (isLast) return { start: start - before, end, text: "" };
    const isFirst = start === 0 || text.endsWith("{\n", start);
    return { start, end: before > 0 || isFirst ? end + after : end, text: "" };
  });
}
