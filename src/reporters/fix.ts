import type { Fix, FixReport, Skip } from "../commands/fix/report.js";
import { groupBy } from "../collections.js";
import { count, plain, some } from "../plain.js";
import { paragraphs } from "./columns.js";
import type { Presentation } from "./presentation.js";

type Terminal = Pick<Presentation, "colors" | "localPath">;

/** What `fix` says before the check's own report. `undo` is the command that takes the change back. */
export function describeFixes(
  { fixes, skipped, patch }: FixReport,
  { hints, undo }: { hints: readonly string[]; undo: string | undefined },
  terminal: Terminal,
): string {
  const { green, yellow, cyan } = terminal.colors;
  const verb = patch === undefined ? "Fixed" : "Would fix";
  const isIdle = fixes.length + skipped.length + hints.length === 0;
  return paragraphs([
    isIdle ? ["There is nothing to fix. With --all, frozen debts count too."] : [],
    fixes.length === 0
      ? []
      : [
          green(`${verb} ${count(fixes.length, "debt")}:`),
          ...gathered(fixes).flatMap((fix) => fixLines(fix, terminal)),
        ],
    skipped.length === 0 ? [] : [yellow(`Skipped ${count(skipped.length, "debt")}:`), ...skipLines(skipped, terminal)],
    ...hints.map((hint) => hint.split("\n").map(plain)),
    undo === undefined ? [] : [`Review the change. To take it back, run: ${cyan(plain(undo))}`],
    patch ? ["With the patch, the check would say:"] : [],
  ]);
}

function heading({ file, rule, subject }: Fix | Skip, { colors, localPath }: Terminal): string {
  return `  ${colors.bold(plain(localPath(file)))}  ${colors.dim(plain(rule))}${subject === null ? "" : `  ${plain(subject)}`}`;
}

/** Debts without a value, such as inline cases, come by the hundred. Those that went to one file share their lines. */
function gathered(fixes: readonly Fix[]): Fix[] {
  const groups = groupBy(fixes, (fix) =>
    fix.before === null ? [fix.rule, fix.file, fix.created[0]?.file].join("\0") : fix,
  );
  return [...groups.values()].flatMap(([first, ...others]) => {
    if (!first || others.length === 0) return first ?? [];
    const group = [first, ...others];
    const files = new Set(group.flatMap(({ created }) => created.map(({ file }) => file)));
    const subject = some(group.map((fix) => fix.subject ?? ""));
    return { ...first, subject, created: [...files].map((file) => ({ file, name: null })) };
  });
}

function fixLines(fix: Fix, terminal: Terminal): string[] {
  const { before, after, created } = fix;
  const change = before === null || after === null ? "" : `  ${before} → ${after}`;
  const news = [...groupBy(created, ({ file }) => file)].map(([file, items]) => {
    const names = some(items.flatMap(({ name }) => name ?? []));
    const place = file === fix.file ? "" : terminal.localPath(file);
    return `    + ${plain([names, place].filter(Boolean).join(" in "))}`;
  });
  return [heading(fix, terminal) + change, ...news];
}

/** Each reason once, under the debts that it is for. */
function skipLines(skipped: readonly Skip[], terminal: Terminal): string[] {
  return [...groupBy(skipped, ({ reason }) => reason)].flatMap(([reason, group]) => [
    ...group.map((skip) => heading(skip, terminal)),
    `    ${plain(reason)}`,
  ]);
}
