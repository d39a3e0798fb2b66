import { mayAccept, mayFix, type Grounds, type Outcome } from "../check/outcome.js";
import { isLost } from "../check/verdict.js";
import { shellWord } from "../plain.js";
import type { Finding } from "../ratchets/finding.js";
import { isBookkeeping, type Steps } from "../reporters/presentation.js";
import { isLinter } from "../rules/linter.js";

/** How a check was started, as far as the next command has to repeat it. */
export interface Invocation {
  base: string | undefined;
  localPath: (file: string) => string;
  /** The project's folder, where a command without paths would find another project. */
  folder: string | undefined;
}

type Grounded = [Finding, Grounds];

/** With more files than this, a command names none. */
const MOST_PATHS = 3;

/** The commands that would take a failing check to green. */
export function stepsOf({ grounds, adopted }: Outcome, invocation: Invocation): Steps {
  const errors = [...grounds].filter(([{ severity }]) => severity === "error");
  const debts = errors.filter(([{ status }]) => status === "new" || status === "grew");
  const command = (...words: (string | undefined)[]): string => ["ratchetlint", ...words].filter(Boolean).join(" ");
  const folder = invocation.folder && shellWord(invocation.folder);
  if (!adopted && invocation.base === undefined) {
    return { init: debts.length > 0 ? [command("init", folder)] : [], fix: [], update: [], accept: [] };
  }

  const fixable = errors.filter(([finding, given]) => !isBookkeeping(finding) && mayFix(given));
  const base = invocation.base && `--base ${shellWord(invocation.base)}`;
  const unrecorded = errors.filter(([finding, { match, ledger }]) => isBookkeeping(finding) && !isLost(match, ledger));
  const barred = new Set(debts.flatMap(([{ file }, given]) => (mayAccept(given) ? [] : file)));
  const acceptable = adopted ? debts.filter(([{ file }]) => !barred.has(file)) : [];
  const paths = pathsOf(acceptable, invocation) ?? "<paths>";
  return {
    init: [],
    fix: fixable.length > 0 ? [command("fix", base, pathsOf(fixable, invocation) ?? folder)] : [],
    update: unrecorded.length > 0 ? [command("--update", reportsFor(unrecorded), folder)] : [],
    accept: acceptable.length > 0 ? [command("accept", paths, reportsFor(acceptable), '--reason "<why>"')] : [],
  };
}

function pathsOf(findings: readonly Grounded[], { localPath }: Invocation): string | undefined {
  const files = [...new Set(findings.map(([{ file }]) => file))].sort();
  return files.length > MOST_PATHS ? undefined : files.map((file) => shellWord(localPath(file))).join(" ");
}

/** A linter's entries change only with its report at hand. */
function reportsFor(findings: readonly Grounded[]): string {
  const linters = new Set(findings.flatMap(([, { rule }]) => (isLinter(rule) ? rule.name : [])));
  return [...linters].map((linter) => `--from ${linter}=<report>`).join(" ");
}
