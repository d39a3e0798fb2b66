import { byCodePoint } from "../../collections.js";
import { Refusal } from "../../refusal.js";
import type { Columns, Rule } from "../../rules/rule.js";
import { linesOf, type Line } from "./conflicts.js";
import type { Baseline, Entry } from "../entry.js";
import { escapeField, reasonOf, unescapeField } from "./fields.js";

const FORMAT_VERSION = 1;

/** How many text fields a line starts with, and what its last field may be. */
const LAYOUTS: Record<Columns, { texts: number; values: RegExp; shape: string }> = {
  none: { texts: 1, values: /^$/, shape: "<path>" },
  value: { texts: 1, values: /^\d{1,15}$/, shape: "<path> TAB <number>" },
  subject: { texts: 2, values: /^$/, shape: "<path> TAB <name>" },
  "subject value": { texts: 2, values: /^\d{1,15}(, *\d{1,15})*$/, shape: "<path> TAB <name> TAB <number>" },
  "subject detail": { texts: 3, values: /^\d{0,15}$/, shape: "<path> TAB <name> TAB <detail>" },
};

export function headerFor(rule: Rule): string[] {
  return [
    `# ratchetlint baseline v${FORMAT_VERSION}: ${rule.name}. It may only shrink; "ratchetlint --update" tightens it.`,
  ];
}

export function hasHeader(text: string): boolean {
  return /^\s*#\s*ratchetlint baseline v\d/m.test(text);
}

/** With `lenient`, for a baseline from an earlier commit that nobody can fix any more, bad lines allow nothing. */
export function parseLines(text: string, path: string, columns: Columns, lenient: boolean): Baseline {
  const { lines, conflict } = linesOf(text);
  const header: string[] = [];
  const entries: Entry[] = [];
  for (const line of lines) {
    const content = line.text.trim();
    if (content.startsWith("#")) {
      if (!lenient) checkVersion(content, path);
      // A union merge of two new files repeats the header further down.
      if ((entries.length === 0 && line.side === "both") || !header.includes(content)) header.push(content);
    } else if (content !== "") {
      const entry = parseEntry(content, columns);
      if (entry) entries.push(entry);
      else if (!lenient) throw badLine(line, path, LAYOUTS[columns].shape);
    }
  }
  return { header, entries, conflict };
}

function checkVersion(comment: string, path: string): void {
  const version = Number(/^#\s*ratchetlint baseline v(\d+)/.exec(comment)?.[1] ?? FORMAT_VERSION);
  if (version <= FORMAT_VERSION) return;
  throw new Refusal(
    `${path} is in baseline format v${version}, and this ratchetlint reads up to v${FORMAT_VERSION}.\nUpgrade ratchetlint.`,
  );
}

function parseEntry(line: string, columns: Columns): Entry | undefined {
  const layout = LAYOUTS[columns];
  const [content = "", comment] = line.split(/\t *#(.*)/s);
  const fields = splitFields(content, columns);
  const texts = fields.slice(0, layout.texts).map(unescapeField);
  const numbers = fields.slice(layout.texts).join("\t");
  const [file, subject = null, detail = null] = texts;
  if (!file || texts.length < layout.texts || texts.includes(undefined) || !layout.values.test(numbers))
    return undefined;
  const values = numbers === "" ? [] : numbers.split(",").map(Number);
  return { file, subject, detail, values: values.sort((a, b) => b - a), reason: reasonOf(comment) };
}

function splitFields(content: string, columns: Columns): string[] {
  const fields = content.split("\t").map((field) => field.trim());
  // Sizes that are typed by hand may have spaces for the tab, and "./" before the path.
  const spaced = columns === "value" && fields.length === 1 ? /^(.*\S) +(\d+)$/s.exec(content.trim()) : null;
  const [file = "", ...rest] = spaced ? spaced.slice(1) : fields.filter((field) => field !== "");
  return [file.replace(/^\.\//, ""), ...rest];
}

export function badLine({ text, number }: Line, path: string, shape: string): Refusal {
  const hint = text.includes("\\") ? " Paths are written with /, and a backslash as \\\\." : "";
  const found = JSON.stringify(text.slice(0, 120));
  return new Refusal(`${path}:${number}: expected ${shape}, but found ${found}.\nFix or delete that line.${hint}`);
}

export function formatLines({ header, entries }: Omit<Baseline, "conflict">, columns: Columns): string {
  const lines = entries.map(({ file, subject, detail, values, reason }) => {
    const texts = [file, subject ?? "", detail ?? ""].slice(0, LAYOUTS[columns].texts).map(escapeField);
    const numbers = columns === "subject value" ? values : values.slice(0, 1);
    if (numbers.length > 0) texts.push(numbers.join(","));
    if (reason) texts.push(`# ${escapeField(reason)}`);
    return texts.join("\t");
  });
  return [...header, ...new Set(lines.sort(byCodePoint))].map((line) => `${line}\n`).join("");
}
