import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, messageOf, Refusal } from "../../refusal.js";
import { digestOf } from "../measure/cache.js";

/** A ticket this old is taken for one whose process id has been reused. */
const LONGEST_HOLD_MS = 120_000;

/**
 * Runs `work` while no other process holds the lock of this root. Each contender leaves a ticket named after its
 * process and goes ahead only if it then sees no other live one, so a killed holder blocks nobody.
 */
export async function withLock<T>(root: string, gitDir: string | undefined, work: () => Promise<T>): Promise<T> {
  const name = `ratchetlint-lock-${digestOf(root)}`;
  const folder = usableFolder([gitDir ?? [], tmpdir()].flat().map((parent) => path.join(parent, name)));
  const ticket = path.join(folder, String(process.pid));
  try {
    while (!claim(folder, ticket)) await sleep(10 + Math.random() * 60);
    return await work();
  } finally {
    rmSync(ticket, { force: true });
  }
}

function usableFolder(candidates: readonly string[]): string {
  let cause = "";
  for (const folder of candidates) {
    try {
      mkdirSync(folder, { recursive: true });
      writeFileSync(path.join(folder, String(process.pid)), "");
      return folder;
    } catch (error) {
      cause = messageOf(error);
    }
  }
  throw new Refusal(
    `Cannot take the lock for the baselines: ${cause}.\nFree some space, or point TMPDIR at a writable folder.`,
  );
}

function claim(folder: string, ticket: string): boolean {
  writeFileSync(ticket, "");
  const others = readdirSync(folder)
    .map((name) => path.join(folder, name))
    .filter((other) => other !== ticket);
  const dead = others.filter((other) => !isLive(other));
  for (const other of dead) rmSync(other, { force: true });
  if (dead.length === others.length) return true;
  rmSync(ticket, { force: true });
  return false;
}

function isLive(ticket: string): boolean {
  const written = statSync(ticket, { throwIfNoEntry: false })?.mtimeMs;
  // A ticket that has just been withdrawn may be back at once, and must not be removed then.
  if (written === undefined) return true;
  try {
    return Date.now() - written < LONGEST_HOLD_MS && process.kill(Number(path.basename(ticket)), 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}
