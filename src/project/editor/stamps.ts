import { statSync } from "node:fs";
import { Refusal } from "../../refusal.js";

/** File times are coarse, so a second save within one tick would go unseen. A file that young has no stamp yet. */
const TICK_MS = 50;

const known = new Map<string, { stamps: Map<string, string | undefined>; result: unknown }>();

/** Remembers a result, or its refusal, until one of the files changes that `compute` says it depends on. */
export function untilChanged<T>(key: string, compute: (dependOn: (file: string) => void) => T): T | Refusal {
  const last = known.get(key);
  if (last && [...last.stamps].every(([file, stamp]) => stamp !== undefined && stamp === stampOf(file))) {
    return last.result as T | Refusal;
  }
  const stamps = new Map<string, string | undefined>();
  let result: T | Refusal;
  try {
    result = compute((file) => stamps.set(file, stampOf(file)));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    result = error;
  }
  known.set(key, { stamps, result });
  return result;
}

function stampOf(file: string): string | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return "absent";
    const isSettled = Date.now() - stats.ctimeMs > TICK_MS;
    return isSettled ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : undefined;
  } catch {
    return undefined;
  }
}
