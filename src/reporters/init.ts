import type { Initialised } from "../commands/init/init.js";
import type { Upgraded } from "../commands/init/upgrade.js";
import { inlineJson } from "../json.js";
import { count, plain } from "../plain.js";

const MOST_NAMED = 5;

const NEXT_STEPS = [
  "",
  "Next:",
  "  1. Commit these files.",
  '  2. Run "ratchetlint" in CI, and "ratchetlint --base origin/main" on pull requests.',
  '  3. When a check fails, run "ratchetlint fix". After a refactor, "ratchetlint --update" locks in the gain.',
];

const textOf = (lines: readonly string[]): string => lines.map((line) => `${plain(line)}\n`).join("");

/** "a, b and c". */
const listOf = (names: readonly string[]): string => names.join(", ").replace(/, (?=[^,]*$)/, " and ");

export function describeInit(initialised: Initialised): string {
  const { files, baselines, others, version, notices } = initialised;
  const fresh = baselines.flatMap(({ debts }) => debts ?? []);
  const older =
    version === 1 ? ['The config has version 1, as the baselines do. "ratchetlint init --upgrade" raises it.'] : [];
  if (fresh.length === 0) {
    return textOf([
      "Every rule has its baseline already, so nothing was frozen.",
      others.length > 0
        ? `Wrote ${listOf(others)}.`
        : 'Record gains with "ratchetlint --update", and new debt with "ratchetlint accept".',
      ...older,
    ]);
  }
  const total = fresh.reduce((sum, debts) => sum + debts, 0);
  return textOf([
    `Froze ${count(total, "debt")} in ${count(files, "file")}:`,
    ...baselineRows(baselines),
    ...(others.length > 0 ? [`Also wrote ${listOf(others)}.`] : []),
    ...older,
    ...notices,
    ...unparsedLine(initialised.unparsed),
    ...registryLines(initialised.registries),
    ...NEXT_STEPS,
  ]);
}

function baselineRows(baselines: Initialised["baselines"]): string[] {
  const width = Math.max(...baselines.map(({ rule }) => rule.length));
  return baselines.map(
    ({ rule, path, debts }) => `  ${rule.padEnd(width)}  ${String(debts ?? "kept").padStart(5)}  ${path}`,
  );
}

function unparsedLine(files: readonly string[]): string[] {
  if (files.length === 0) return [];
  const more = files.length > MOST_NAMED ? " and more" : "";
  return [`Unchecked until they parse: ${files.slice(0, MOST_NAMED).join(", ")}${more}.`];
}

function registryLines(registries: Initialised["registries"]): string[] {
  if (registries.length === 0) return [];
  return [
    "",
    'Tools were found. To check them across files, add this to the config and run "ratchetlint init" again:',
    '  "registries": [',
    ...registries.map((entry, index) => `    ${inlineJson(entry)}${index < registries.length - 1 ? "," : ""}`),
    "  ]",
  ];
}

export function describeUpgrade({ from, to, baselines, keptCounting, others, notices }: Upgraded): string {
  const written = others.length > 0 ? [`Wrote ${listOf(others)}.`] : [];
  if (from === to) return textOf([`The config has version ${to} already.`, ...written]);
  const width = Math.max(...baselines.map(({ path }) => path.length));
  const rows = baselines.map(({ path, added, changed, dropped }) => {
    const counts = Object.entries({ "newly seen": added, recounted: changed, "no longer a debt": dropped });
    return `  ${path.padEnd(width)}  ${counts.flatMap(([what, amount]) => (amount > 0 ? `${amount} ${what}` : [])).join(", ")}`;
  });
  return textOf([
    `Raised the config from version ${from} to ${to}${rows.length > 0 ? ":" : ". The baselines needed no change."}`,
    ...rows,
    ...keptCounting.map((path) => `The lines in ${path} are counted as before, and the config now says how.`),
    ...written,
    ...notices,
    "Commit that as a change of its own. It passes --base.",
  ]);
}
