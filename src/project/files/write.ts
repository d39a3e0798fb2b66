import { chmodSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { messageOf, Refusal } from "../../refusal.js";
import { exists } from "./root.js";

export interface Write {
  /** An absolute path. */
  path: string;
  content: string | Buffer;
}

const draftOf = (file: string): string => `${file}.ratchetlint-draft`;

/** Drafts every file before it replaces any, so that a full disk changes nothing and a kill leaves each one whole. */
export function writeAll(writes: readonly Write[]): void {
  const targets: string[] = [];
  const undo: string[] = [];
  try {
    for (const { path: given, content } of writes) {
      const target = exists(given) ? realpathSync(given) : given;
      targets.push(target);
      const created = mkdirSync(path.dirname(target), { recursive: true });
      undo.push(created ?? draftOf(target));
      writeFileSync(draftOf(target), content, { flush: true });
      if (exists(target)) chmodSync(draftOf(target), statSync(target).mode);
    }
    for (const target of targets) renameSync(draftOf(target), target);
  } catch (error) {
    for (const leftover of undo) rmSync(leftover, { force: true, recursive: true });
    throw new Refusal(
      `Cannot write ${targets.at(-1) ?? "a file"}: ${messageOf(error)}.\nFree some space or fix the permissions, and run again.`,
    );
  }
}

/** Removes what a killed `writeAll` left beside a file. */
export function removeDraft(file: string): void {
  if (exists(draftOf(file))) rmSync(draftOf(file), { force: true });
}
