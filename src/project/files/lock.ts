import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, messageOf, Refusal } from "../../refusal.js";
import { digestOf } from "../measure/cache.js";

/** A holder touches its ticket this often. */
const HEARTBEAT_MS = 5_000;
/** A ticket that has not been touched for this long is taken for one whose process id has been reused. */
const LONGEST_SILENCE_MS = 120_000;

/**
 * Runs `work` while nobody else holds the lock of this root. Each contender leaves a ticket named after its
 * process and goes ahead only if it then sees no other live one, so a killed holder blocks nobody.
 */
export async function withLock<T>(root: string, gitDir: string | undefined, work: () => Promise<T>): Promise<T> {
  const name = `ratchetlint-lock-${digestOf(root)}`;
  const tickets = [gitDir ?? [], tmpdir()]
    .flat()
    .map((parent) => path.join(parent, name, `${process.pid}-${randomUUID()}`));
  const ticket = firstWritable(tickets);
  let heartbeat: NodeJS.Timeout | undefined;
  try {
    while (!claim(ticket)) await sleep(10 + Math.random() * 60);
    heartbeat = setInterval(() => touch(ticket), HEARTBEAT_MS).unref();
    return await work();
  } finally {
    clearInterval(heartbeat);
    rmSync(ticket, { force: true });
  }
}

function touch(ticket: string): void {
  try {
    utimesSync(ticket, new Date(), new Date());
  } catch {
    // One missed beat is not worth the work that the lock protects.
  }
}

function firstWritable(tickets: readonly string[]): string {
  let cause = "";
  for (const ticket of tickets) {
    try {
      mkdirSync(path.dirname(ticket), { recursive: true });
      writeFileSync(ticket, "");
      return ticket;
    } catch (error) {
      cause = messageOf(error);
    }
  }
  throw new Refusal(
    `Cannot take the lock for the baselines: ${cause}.\nFree some space, or point TMPDIR at a writable folder.`,
  );
}

function claim(ticket: string): boolean {
  const folder = path.dirname(ticket);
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
    return Date.now() - written < LONGEST_SILENCE_MS && process.kill(parseInt(path.basename(ticket)), 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}
