import { readFileSync, statSync } from "node:fs";
import { codeOf, messageOf, Refusal } from "../../refusal.js";
import { decode } from "./decode.js";

export const MAX_FILE_BYTES = 16 << 20;
export const TOO_LARGE = `it is larger than ${MAX_FILE_BYTES >> 20} MiB`;

/** Reads a source file, or says why it cannot be. */
export function readSource(path: string): Buffer | { problem: string } {
  try {
    return statSync(path).size > MAX_FILE_BYTES ? { problem: TOO_LARGE } : readFileSync(path);
  } catch (error) {
    const code = codeOf(error);
    return {
      problem: code === "ENOENT" ? "it vanished during the run" : `it cannot be read (${code ?? messageOf(error)})`,
    };
  }
}

/** Whether a file was last changed clearly before `time`, given that some file systems count in steps of two seconds. */
export function isOlderThan(path: string, time: number): boolean {
  return (statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? Infinity) < time - 2000;
}

/** Reads a config or a baseline. Undefined means that there is none, never that it is unreadable. */
export function readIfPresent(path: string): string | undefined {
  try {
    return decode(readFileSync(path));
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw new Refusal(`Cannot read ${path}: ${messageOf(error)}.\nIt must be a file that this user may read.`);
  }
}

export type HashName = "sha1" | "sha256";

/** The id that git gives these bytes. */
export function blobId(bytes: Buffer, hash: HashName): string {
  // A parser process seldom needs this, and should not wait for it at its start.
  const { createHash } = process.getBuiltinModule("node:crypto");
  return createHash(hash).update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** Whether the bytes are that blob, perhaps as checked out with CRLF. */
export function isBlob(bytes: Buffer, id: string): boolean {
  const hash = id.length === 64 ? "sha256" : "sha1";
  return (
    blobId(bytes, hash) === id ||
    blobId(Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1"), hash) === id
  );
}
