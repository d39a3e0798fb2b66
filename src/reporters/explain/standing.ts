import type { Measurement } from "../../commands/explain/model.js";
import { plain } from "../../plain.js";
import type { Finding } from "../../ratchets/finding.js";
import { colorOf } from "../phrases.js";
import type { Scene } from "./scene.js";

const EXEMPTIONS = { off: "the rule is off here", test: "the rule skips tests" };

/** The limit, the entry and the verdict. */
export function standing({ limit, finding }: Measurement, scene: Scene): string[] {
  if (typeof limit === "string") return ["no limit", "", EXEMPTIONS[limit]];
  if (!finding) return [`limit ${limit}`, "no entry", scene.colors.green("within the limit")];
  return [
    `limit ${limit}`,
    finding.allowed === null ? "no entry" : `entry ${finding.allowed}`,
    verdict(finding, scene),
  ];
}

export function verdict(finding: Finding, { colors }: Scene): string {
  const { status, severity, from } = finding;
  const paint = colorOf(severity, colors);
  const origin = from ? `, was ${[from.subject, from.file].filter(Boolean).join(" in ")}` : "";
  return paint(severity === "note" ? status : `${status} (${severity})`) + plain(origin + acceptance(finding));
}

export function acceptance({ reason, until, owner }: Pick<Finding, "reason" | "until" | "owner">): string {
  const terms = [owner && ` for ${owner}`, until && ` until ${until}`, reason && `: ${reason}`].filter(Boolean);
  return terms.length > 0 ? `, accepted${terms.join("")}` : "";
}
