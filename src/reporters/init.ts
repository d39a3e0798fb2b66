import type { Initialised } from "../commands/init/init.js";
import { count, plain } from "../plain.js";

export function describeInit({ files, baselines, others, unparsed, notices }: Initialised): string {
  const width = Math.max(0, ...baselines.map(({ rule }) => rule.length));
  const rows = baselines.map(({ rule, path, debts }) => {
    return `  ${rule.padEnd(width)}  ${(debts === null ? "kept" : String(debts)).padStart(5)}  ${plain(path)}`;
  });
  const fresh = baselines.flatMap(({ debts }) => debts ?? []);
  if (fresh.length + others.length === 0) {
    return 'Every rule has its baseline already, so nothing was frozen.\nRecord gains with "ratchetlint --update", and new debt with "ratchetlint accept".\n';
  }
  const lines = [
    `Froze ${count(
      fresh.reduce((sum, debts) => sum + debts, 0),
      "debt",
    )} in ${count(files, "file")}:`,
    ...rows,
    ...(others.length > 0 ? [`Also wrote ${others.join(" and ")}.`] : []),
    ...notices.map(plain),
    ...(unparsed.length > 0
      ? [
          `Unchecked until they parse: ${unparsed.slice(0, 5).map(plain).join(", ")}${unparsed.length > 5 ? " and more" : ""}.`,
        ]
      : []),
    "",
    "Next:",
    "  1. Commit these files.",
    '  2. Run "ratchetlint" in CI, and "ratchetlint --base origin/main" on pull requests.',
    '  3. After a refactor, run "ratchetlint --update" to lock in the gain.',
  ];
  return `${lines.join("\n")}\n`;
}
