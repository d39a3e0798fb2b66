import type { Initialised } from "../commands/init/init.js";
import type { Upgraded } from "../commands/init/upgrade.js";
import { inlineJson } from "../json.js";
import { count, plain, some } from "../plain.js";
import { columns } from "./columns.js";
import { amountsOf, listOf } from "./phrases.js";

const NEXT_STEPS = [
  "",
  "Next:",
  "  1. Commit these files.",
  '  2. Run "ratchetlint" in CI, and "ratchetlint --base origin/main" on pull requests.',
  '  3. When a check fails, run "ratchetlint fix". After a refactor, "ratchetlint --update" locks in the gain.',
];

const textOf = (lines: readonly string[]): string => lines.map((line) => `${plain(line)}\n`).join("");

export function describeInit(initialised: Initialised): string {
  const { files, baselines, others, version, unparsed, notices } = initialised;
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
    ...columns(baselines.map(({ rule, path, debts }) => [rule, String(debts ?? "kept").padStart(5), path])),
    ...(others.length > 0 ? [`Also wrote ${listOf(others)}.`] : []),
    ...older,
    ...notices,
    ...(unparsed.length > 0 ? [`Unchecked until they parse: ${some(unparsed)}.`] : []),
    ...registryLines(initialised.registries),
    ...NEXT_STEPS,
  ]);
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
  const rows = baselines.map(({ path, added, changed, dropped }) => [
    path,
    amountsOf({ "newly seen": added, recounted: changed, "no longer a debt": dropped }),
  ]);
  return textOf([
    `Raised the config from version ${from} to ${to}${rows.length > 0 ? ":" : ". The baselines needed no change."}`,
    ...columns(rows),
    ...keptCounting.map((path) => `The lines in ${path} are counted as before, and the config now says how.`),
    ...written,
    ...notices,
    "Commit that as a change of its own. It passes --base.",
  ]);
}
