import type { Recorded } from "../check/record.js";
import type { Acceptance } from "../commands/accept/accept.js";
import type { Finding } from "../ratchets/finding.js";
import { count, plain } from "../plain.js";

// What the commands that write say about it.

const list = (paths: readonly string[]): string => paths.map(plain).join(", ");

export function describeUpdate({ paths, findings }: Recorded): string {
  if (paths.length === 0) return "The baselines needed no change.\n";
  const total = (test: (finding: Finding) => boolean): number => findings.filter(test).length;
  const counts = {
    lowered: total(({ status, value }) => status === "stale" && value !== null),
    "paid off": total(({ status, value }) => status === "stale" && value === null),
    moved: total(({ status }) => status === "moved"),
  };
  const parts = Object.entries(counts).flatMap(([what, amount]) => (amount > 0 ? `${amount} ${what}` : []));
  return `Updated ${list(paths)}${parts.length > 0 ? `: ${parts.join(", ")}` : ""}. Commit that with your change.\n`;
}

const lineFor = ({ file, rule, message }: Finding): string => `  ${plain(file)}  ${rule}  ${plain(message)}\n`;

export function describeAcceptance({ paths, findings, overCap }: Acceptance): string {
  if (overCap.length > 0) {
    return `Nothing was accepted, because this would cross the hard cap:\n${overCap.map((finding) => `${lineFor(finding)}  help: ${plain(finding.help ?? "")}\n`).join("")}`;
  }
  if (findings.length === 0) return "There is no new or grown debt to accept in those paths.\n";
  const lists = paths.filter((path) => path.endsWith(".json"));
  return [
    `Accepted ${count(findings.length, "debt")}:\n`,
    ...findings.map(lineFor),
    lists.length > 0 ? `${list(lists)} has no place for the reason: give it in the commit message.\n` : "",
    `Commit ${list(paths)}. Under --base, growth still needs a reviewer's --allow-loosening.\n`,
  ].join("");
}
