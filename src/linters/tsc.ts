import { stripVTControlCharacters } from "node:util";
import { groupBy } from "../collections.js";
import { BadReport, failedRun, quote, type LinterFinding, type LinterReport, type ReportFormat } from "./format.js";
import { stopsTheCheck } from "./tsc-syntax.js";

const PLAIN = /^(\S.*?)\((\d+),(\d+)\): (?:error|warning) (TS\d+): (.*)$/s;
const PRETTY = /^(\S.*?):(\d+):(\d+) - (?:error|warning) (TS\d+): (.*)$/s;
/** A shell's `$(…)` takes the last line break away, and leaves the end of a sentence. */
const WHOLE_MESSAGE = /(?:^ |TS\d+: ).*[.?。] *$/;
const SUMMARY = /^(?:\[[^\]]+\] |\d[\d:.]+\s?(?:[AP]M)? - )?Found (\d+) errors?\b/;
/** What `--listFiles` prints. */
const LISTED = /^(?:\/|[A-Za-z]:[\\/]).*\.(?:[cm]?[jt]sx?|json|vue)$/;

const FAILURES = [
  // An error with no file is about the options or the global types, and no types are checked after it.
  /^error TS\d+: /,
  /^[^']*Skipping build of project '/,
  // A crash of Node.js or Go, and what a shell says of it.
  /^(?:FATAL ERROR|fatal error|panic|\w*Error): |^(?:Killed|Aborted|Segmentation fault)\b|^<--- Last few GCs/,
];

/** What shows that tsc ran: `--build --verbose`, and the figures of `--diagnostics`. */
const PROGRESS = /^\[?\d{1,2}[:.]\d\d[:.]\d\d\b|^[A-Za-z][\w/ ]+: +[\d.]+[sK]?$|^TSFILE: |^bundled:/;
/** What package managers print around a script. */
const BANNER = /^(?:[>$] |yarn run |Done in |npm (?:warn|notice) )/i;

export const tsc: ReportFormat = {
  recipe: 'Write it with "tsc --noEmit --pretty false > tsc.log 2>&1".',
  resembles: (text) => !/^\s*(\{|\[\s*[{\]])/.test(text) && /\bTS\d+: /.test(text),
  read,
};

function read(text: string): LinterReport {
  const lines = ownLines(text);
  const findings: LinterFinding[] = [];
  const others: string[] = [];
  // With `--build`, a file that is in several projects has its errors printed for each.
  for (const line of new Set(lines)) {
    const finding = findingIn(line);
    if (finding) findings.push(finding);
    else others.push(line);
  }
  requireSuccess(findings, others);
  requireEnd(text, lines, findings.length > 0);
  const listed = others.filter((line) => LISTED.test(line));
  if (listed.length > 0) return { findings, linted: listed };
  const silent = lines.every((line) => BANNER.test(line));
  return silent ? { findings, silent } : { findings };
}

/** Leaves out what only explains an error: the indented rest of its message, and the source code above a row of `~`. */
function ownLines(text: string): string[] {
  const lines = stripVTControlCharacters(text).split(/\r\n?|\n/);
  const isSource = (line: string, next = ""): boolean => /^ *\d+(?: |$)/.test(line) && /^ +(?:~+ *)?$/.test(next);
  // Task runners indent all that they print, errors too.
  const isOwn = (line: string): boolean => /^\S/.test(line) || /^[^'"]*\berror TS\d+: /.test(line);
  return lines.filter((line, at) => isOwn(line) && !isSource(line, lines[at + 1])).map((line) => line.trim());
}

/** A message may quote a line of the other style, so the style is that of the first code. */
function isPretty(line: string): boolean {
  const code = line.search(/ (?:error|warning) TS\d+: /);
  return line.charAt(code - 1) === "-";
}

function findingIn(text: string): LinterFinding | undefined {
  const style = isPretty(text) ? PRETTY : PLAIN;
  const [, path, line, column, id = "", message = ""] = style.exec(text) ?? [];
  if (path === undefined) return undefined;
  return { path, id, line: Number(line), column: Number(column), message, suppressed: false };
}

function requireSuccess(findings: readonly LinterFinding[], others: readonly string[]): void {
  const failure = others.find((line) => FAILURES.some((pattern) => pattern.test(line)));
  if (failure !== undefined) throw failedRun(failure);
  for (const [path, inFile] of groupBy(findings, ({ path }) => path)) {
    const [{ line, id, message }] = inFile as [LinterFinding];
    const cause = `${path}:${line ?? 1}: ${id}: ${message}`;
    if (path.endsWith(".json")) throw failedRun(cause);
    if (stopsTheCheck(inFile.map(({ id }) => id))) {
      throw new BadReport(`has a syntax error, after which tsc checks no types: ${quote(cause)}`, "Mend that first.");
    }
  }
  // Beside errors, other output is harmless, unless it is an error that was not understood.
  const isKnown = (line: string): boolean => [SUMMARY, LISTED, PROGRESS, BANNER].some((known) => known.test(line));
  const stray = others.find((line) => (findings.length === 0 ? !isKnown(line) : /\bTS\d+:/.test(line)));
  if (stray !== undefined) throw new BadReport(`is not the output of tsc: it has the line ${quote(stray)}`);
}

/** Pretty output ends in a count. Plain output only ends in a full line. */
function requireEnd(text: string, lines: readonly string[], hasErrors: boolean): void {
  const counts = lines.flatMap((line) => SUMMARY.exec(line)?.[1] ?? []);
  const total = counts.reduce((sum, count) => sum + Number(count), 0);
  if (counts.length > 0) {
    const errors = lines.filter((line) => findingIn(line)).length;
    if (errors === total) return;
    throw new BadReport(`is not whole: it holds ${errors} of the ${total} errors that it counts`);
  }
  if (!hasErrors) return;
  if (lines.some(isPretty)) {
    throw new BadReport('is cut short: it lacks the last line, "Found … errors"');
  }
  const last = text.slice(Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1);
  if (last.trim() !== "" && !WHOLE_MESSAGE.test(last)) {
    throw new BadReport(`is cut short: it ends in the middle of the line ${quote(last)}`);
  }
}
