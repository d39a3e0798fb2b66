import type { Finding } from "../ratchets/finding.js";
import { codeSpan, count, plain } from "../plain.js";
import { isBookkeeping, needsAttention, tally, type Presentation } from "./presentation.js";

/** A pull request comment holds 65,536 characters. A job summary holds 1 MiB, which `characters` can be raised towards. */
const COMMENT_LENGTH = 60_000;

/** What got worse, what is left to record, and what was paid off. */
export function markdown(presentation: Presentation, characters = COMMENT_LENGTH): string {
  const { report, gains, prefix } = presentation;
  const shown = report.findings.filter(needsAttention);
  const where = ({ file, line }: Finding): string => codeSpan(prefix + file + (line === null ? "" : `:${line}`));
  const finding = (f: Finding): string[] => [f.severity, where(f), escape(f.rule), escape(f.message)];
  const gain = (f: Finding): string[] => [
    where(f),
    escape(f.rule),
    f.subject === null ? "" : codeSpan(f.subject),
    String(f.allowed ?? "present"),
    String(f.value ?? "paid off"),
  ];
  const section = (title: string, findings: readonly Finding[]): string[] =>
    findings.length === 0
      ? []
      : [
          `#### ${title}`,
          table(["", "Where", "Rule", "What"], findings.map(finding), characters / 4),
          advice(findings),
        ];
  const blocks = [
    `### ratchetlint ${report.ok ? "passed" : "failed"}`,
    escape(tally(presentation)),
    ...section(
      "Got worse",
      shown.filter((f) => !isBookkeeping(f)),
    ),
    ...section("To record", shown.filter(isBookkeeping)),
    ...(gains.length === 0
      ? []
      : ["#### Paid off", table(["Where", "Rule", "Subject", "Before", "Now"], gains.map(gain), characters / 4)]),
    ...report.notices.slice(0, 10).map(escape),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function table(head: readonly string[], rows: readonly string[][], characters: number): string {
  const lines = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  let left = characters;
  const kept = lines.filter((line) => (left -= line.length + 1) >= 0);
  const cut = lines.length - kept.length;
  return (
    kept.join("\n") + (cut > 0 ? `\n\n${count(cut, "more row")} did not fit. Run ratchetlint to see them all.` : "")
  );
}

function advice(findings: readonly Finding[]): string {
  const lines = new Set(
    findings.flatMap(({ rule, help }) => (help === null ? [] : `- **${escape(rule)}**: ${escape(help.slice(0, 400))}`)),
  );
  // Only our own commands are set as code again; other backticks came from the user's text.
  return [...lines]
    .slice(0, 12)
    .join("\n")
    .replace(/\\`(ratchetlint [a-z -]+)\\`/g, "`$1`");
}

/** No markup, and no mention, issue reference, emoji or link either: a zero-width space breaks those. */
function escape(text: string): string {
  return plain(text)
    .replace(/[\\`*_[\]|~$]/g, "\\$&")
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/@|(?<!&)#|:(?=\S)|www(?=\.)/g, "$&&#8203;");
}
