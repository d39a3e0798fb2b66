import { createReadStream, statSync } from "node:fs";
import type { Readable } from "node:stream";
import { refusalOf, type ReportText } from "../linters/index.js";
import { messageOf, Refusal } from "../refusal.js";
import { decode } from "./files/decode.js";

/** Below the longest string that Node.js can hold. */
const MAX_REPORT_BYTES = 400 << 20;

export const STANDARD_INPUT = "-";

type Source = Omit<ReportText, "text">;

/** Reads a linter's report from a file, a pipe or the standard input. */
export async function loadReport(linter: string, path: string): Promise<ReportText> {
  const source = { linter, origin: path === STANDARD_INPUT ? "standard input" : path };
  try {
    return { ...source, text: decode(await bytesOf(open(path, source), source)) };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw refusalOf(source, `cannot be read: ${messageOf(error)}`, "Run the linter first, and check the path.");
  }
}

function open(path: string, source: Source): Readable {
  if (path === STANDARD_INPUT) {
    if (process.stdin.isTTY) throw refusalOf(source, "is a terminal", "Pipe the linter's output into ratchetlint.");
    return process.stdin;
  }
  const { size } = statSync(path);
  if (size > MAX_REPORT_BYTES) throw tooLarge(source);
  return createReadStream(path, { highWaterMark: Math.max(size, 1 << 16) });
}

/** A pipe does not tell its size, so it is counted as it is read. */
async function bytesOf(stream: AsyncIterable<Buffer>, source: Source): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_REPORT_BYTES) throw tooLarge(source);
    chunks.push(chunk);
  }
  return chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
}

function tooLarge(source: Source): Refusal {
  const remedy = "Lint one folder at a time, and give ratchetlint that folder as its path.";
  return refusalOf(source, `is larger than ${MAX_REPORT_BYTES >> 20} MiB`, remedy);
}
