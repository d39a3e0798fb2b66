import { byCodePoint, groupBy } from "../../collections.js";
import { parseJson } from "../../json.js";
import { Refusal } from "../../refusal.js";
import { linesOf, sidesOf, type Line } from "./conflicts.js";
import type { Baseline, Entry, Key } from "../entry.js";

// The home-grown baseline for inline cases: a JSON array of tool names that holds for all files.
// Until a name is matched with a case, its entry's `file` is the path of the list itself.

export function parseNames(text: string, path: string, lenient: boolean): Baseline {
  const { lines, conflict } = linesOf(text);
  const names = new Set(sidesOf(lines).flatMap((side) => namesIn(side, path, lenient)));
  const entries = [...names].map((subject) => ({ file: path, subject, detail: null, values: [], reason: null }));
  return { header: [], entries, conflict };
}

function namesIn(lines: readonly Line[], path: string, lenient: boolean): string[] {
  // Comments are refused, because writing the list back would lose them.
  const { value, error } = parseJson(lines.map((line) => line.text).join("\n"), { comments: false });
  const list: unknown[] = Array.isArray(value) ? value : [null];
  const names = list.filter((name) => typeof name === "string");
  if (lenient || (!error && names.length === list.length)) return names;
  const line = error && lines[error.line - 1];
  throw new Refusal(
    `${path}${line ? `:${line.number}` : ""}: expected a JSON array of tool names, with no comments.\nWrite it as ["create_issue", "list_issues"].`,
  );
}

/** Gives each name an entry in every file that has a case for it. */
export function placeNames(entries: readonly Entry[], debts: readonly Key[]): Entry[] {
  const cases = groupBy(debts, (debt) => debt.subject);
  return entries.flatMap((entry) => cases.get(entry.subject)?.map(({ file }) => ({ ...entry, file })) ?? entry);
}

/** Keeps the indentation of `previous`, so that the team's formatter has nothing to undo. */
export function formatNames(entries: readonly Entry[], previous: string | undefined): string {
  const names = [...new Set(entries.map((entry) => entry.subject ?? ""))].sort(byCodePoint);
  return `${JSON.stringify(names, null, /^([ \t]+)"/m.exec(previous ?? "")?.[1] ?? 2)}\n`;
}
