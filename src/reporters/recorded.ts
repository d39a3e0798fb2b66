import type { Recorded } from "../check/record.js";
import type { Acceptance } from "../commands/accept/accept.js";
import type { Finding } from "../ratchets/finding.js";
import { count, plain, shellWord } from "../plain.js";
import { amountsOf } from "./phrases.js";

// What the commands that write say about it.

const list = (paths: readonly string[]): string => paths.map(plain).join(", ");

export function describeUpdate({ paths, findings }: Recorded): string {
  if (paths.length === 0) return "The baselines needed no change.\n";
  const total = (test: (finding: Finding) => boolean): number => findings.filter(test).length;
  const amounts = amountsOf({
    lowered: total(({ status, value }) => status === "stale" && value !== null),
    "paid off": total(({ status, value }) => status === "stale" && value === null),
    moved: total(({ status }) => status === "moved"),
    reshaped: total(({ status }) => status === "reshaped"),
  });
  return `Updated ${list(paths)}${amounts && `: ${amounts}`}. Commit that with your change.\n`;
}

const lineFor = ({ file, rule, message }: Finding): string => `  ${plain(file)}  ${plain(rule)}  ${plain(message)}\n`;

export function describeAcceptance({ paths, findings, overCap }: Acceptance): string {
  if (overCap.length > 0) return describeCap(overCap, findings);
  if (findings.length === 0) return "There is no new or grown debt to accept in those paths.\n";
  const lists = paths.filter((path) => path.endsWith(".json"));
  return [
    `Accepted ${count(findings.length, "debt")}:\n`,
    ...findings.map(lineFor),
    lists.length > 0 ? `${list(lists)} has no place for the reason: give it in the commit message.\n` : "",
    `Commit ${list(paths)}. Under --base, growth still needs a reviewer's --allow-loosening.\n`,
  ].join("");
}

function describeCap(overCap: readonly Finding[], others: readonly Finding[]): string {
  const capped = new Set(overCap.map(({ rule }) => rule));
  const rules = [...new Set(others.map(({ rule }) => rule))].filter((rule) => !capped.has(rule));
  const ways = [
    ...(rules.length > 0 ? [`add ${rules.map((rule) => `--rule ${plain(shellWord(rule))}`).join(" ")}`] : []),
    ...(others.some(({ rule }) => capped.has(rule)) ? ["name only the other files"] : []),
  ];
  return [
    "Nothing was accepted, because this would cross the hard cap:\n",
    ...overCap.map((finding) => `${lineFor(finding)}  help: ${plain(finding.help ?? "")}\n`),
    ways.length > 0 ? `To record the rest, ${ways.join(", or ")}.\n` : "",
  ].join("");
}
