import type { Finding } from "../ratchets/finding.js";
import { plain } from "../plain.js";
import { needsAttention, tally, withHelp, type Presentation } from "./presentation.js";

const COMMANDS = { error: "error", warning: "warning", note: "notice" };
const MESSAGE_LENGTH = 4096;

const encode = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
const data = (text: string): string => plain(text).slice(0, MESSAGE_LENGTH).replace(/%/g, encode);
const property = (text: string): string => plain(text.replace(/[%\r\n:,]/g, encode));

/** Workflow commands. GitHub shows ten annotations of each kind for a step, so the CLI adds a job summary. */
export function github(presentation: Presentation): string {
  const { report, prefix } = presentation;
  const annotations = report.findings.filter(needsAttention).map((finding) => annotation(finding, prefix));
  return [...annotations, ...report.notices.map(plain), plain(tally(presentation)), ""].join("\n");
}

function annotation(finding: Finding, prefix: string): string {
  const { file, line, column, endColumn, rule, status, severity } = finding;
  const place = line === null ? {} : { line, col: column, endLine: line, endColumn };
  const properties = Object.entries({ file: prefix + file, ...place, title: `ratchetlint ${rule} (${status})` });
  return `::${COMMANDS[severity]} ${properties.map(([name, value]) => `${name}=${property(String(value))}`).join(",")}::${data(withHelp(finding))}`;
}
