import { chmodSync, mkdirSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { messageOf, Refusal } from "../../refusal.js";
import { exists } from "./root.js";
import { withoutInterruption } from "./signals.js";

export interface Write {
  /** An absolute path. */
  path: string;
  /** Null deletes the file. */
  content: string | Buffer | null;
}

/** A file whose new content is ready beside it, with what it takes to put the old one back. */
interface Drafted {
  target: string;
  isDeletion: boolean;
  before: { bytes: Buffer; mode: number } | undefined;
}

const draftOf = (file: string): string => `${file}.ratchetlint-draft`;

/**
 * Writes all of the files or none. Each is drafted before any is replaced, so that a full disk changes nothing
 * and a kill leaves each one whole. Where the system refuses to replace one, the others are put back.
 */
export function writeAll(writes: readonly Write[]): void {
  if (writes.length === 0) return;
  withoutInterruption(() => {
    const leftovers: string[] = [];
    const replaced: Drafted[] = [];
    let current = "";
    try {
      const drafts = writes.map((write) => {
        current = write.path;
        return draft(write, leftovers);
      });
      for (const drafted of drafts) {
        current = drafted.target;
        if (drafted.isDeletion) rmSync(drafted.target, { force: true });
        else renameSync(draftOf(drafted.target), drafted.target);
        replaced.push(drafted);
      }
    } catch (error) {
      for (const leftover of leftovers) attempt(() => rmSync(leftover, { force: true, recursive: true }));
      const stuck = replaced.filter((drafted) => !attempt(() => restore(drafted)));
      throw failure(current, error, stuck);
    }
  });
}

function draft({ path: given, content }: Write, leftovers: string[]): Drafted {
  const isThere = exists(given);
  const target = isThere && content !== null ? realpathSync(given) : given;
  const before = isThere ? { bytes: readFileSync(target), mode: statSync(target).mode } : undefined;
  if (content === null) return { target, isDeletion: true, before };

  const created = mkdirSync(path.dirname(target), { recursive: true });
  leftovers.push(created ?? draftOf(target));
  writeFileSync(draftOf(target), content, { flush: true });
  if (before) chmodSync(draftOf(target), before.mode);
  return { target, isDeletion: false, before };
}

/** In place, since it is renaming that has just failed. */
function restore({ target, before }: Drafted): void {
  if (before) writeFileSync(target, before.bytes, { mode: before.mode, flush: true });
  else rmSync(target, { force: true });
}

function attempt(step: () => void): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}

function failure(file: string, error: unknown, stuck: readonly Drafted[]): Refusal {
  const state =
    stuck.length === 0
      ? "No file was changed."
      : `These were written, and could not be put back: ${stuck.map(({ target }) => target).join(", ")}.`;
  return new Refusal(
    `Cannot write ${file}: ${messageOf(error)}.\n${state} Free some space or fix the permissions, and run again.`,
  );
}

/** Removes what a killed `writeAll` left beside a file. */
export function removeDraft(file: string): void {
  if (exists(draftOf(file))) rmSync(draftOf(file), { force: true });
}

/** The write that gives a file of the team's own this decoded text, with the line ends and the BOM that it has now. */
export function rewrite(file: string, text: string): Write {
  const before = bytesOf(file)?.toString() ?? "";
  return { path: file, content: (before.startsWith("\uFEFF") ? "\uFEFF" : "") + withLineEndsOf(before, text) };
}

/** The write that adds to a file and keeps every byte of it. `stored` is its text, in case it is not on the disk. */
export function appendTo(file: string, stored: string, text: string): Write {
  const before = bytesOf(file) ?? Buffer.from(stored);
  return { path: file, content: Buffer.concat([before, Buffer.from(withLineEndsOf(before.toString(), text))]) };
}

function bytesOf(file: string): Buffer | undefined {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : undefined;
}

function withLineEndsOf(model: string, text: string): string {
  return /^[^\n]*\r\n/.test(model) ? text.replaceAll("\n", "\r\n") : text;
}
