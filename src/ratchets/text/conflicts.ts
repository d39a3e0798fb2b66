export interface Line {
  text: string;
  number: number;
  /** Which side of a merge conflict the line is on. */
  side: "both" | "ours" | "theirs";
}

const MARKER = /^(?:([<>|])\1{6}(?: |$)|(=){7}\s*$)/;
const SIDE_AFTER = { "<": "ours", "|": "ancestor", "=": "theirs", ">": "both" } as const;

/** The lines of a file, without conflict markers and without the common ancestor that `diff3` shows between them. */
export function linesOf(text: string): { lines: Line[]; conflict: number | null } {
  const lines: Line[] = [];
  let conflict: number | null = null;
  let side: Line["side"] | "ancestor" = "both";
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (MARKER.test(line)) {
      conflict ??= index + 1;
      side = SIDE_AFTER[line.charAt(0) as keyof typeof SIDE_AFTER];
    } else if (side !== "ancestor") {
      lines.push({ text: line, number: index + 1, side });
    }
  }
  return { lines, conflict };
}

/** Each side of the conflicts as a whole file, ours first. With no conflict there is one. */
export function sidesOf(lines: readonly Line[]): Line[][] {
  const sides = lines.every(({ side }) => side === "both") ? ["both"] : ["ours", "theirs"];
  return sides.map((own) => lines.filter(({ side }) => side === "both" || side === own));
}
