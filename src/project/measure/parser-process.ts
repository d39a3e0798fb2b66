// The entry point of a parser process. It answers each batch of jobs with their results.
import { readSync, writeFileSync } from "node:fs";
import { messageOf } from "../../refusal.js";
import { frontEndFor } from "../../syntax/analyse.js";
import { decode } from "../files/decode.js";
import { EMPTY_FOCUS } from "../../syntax/facts.js";
import type { Analyse } from "../../syntax/languages.js";
import { isBlob, isOlderThan, readSource } from "../files/disk.js";
import { BATCH_SIZE, CHANNEL_FD, type Job, type Reply, type Result } from "./jobs.js";
import { optimiseSparingly, preloadUnderYarn } from "./runtime.js";

const LINE_FEED = 0x0a;

function run(job: Job, analyse: Analyse): Result {
  if ("text" in job) return { facts: analyse(job.file, job.text, job.focus), lasting: true };
  const content = readSource(job.path);
  if ("problem" in content) return { facts: { fault: { message: content.problem } }, lasting: false };
  // The file may have been saved again since git was asked for its id. Only a recent one is worth hashing for that.
  const lasting = job.id !== undefined && (isOlderThan(job.path, job.startedAt) || isBlob(content, job.id));
  return { facts: analyse(job.file, decode(content), job.focus), lasting };
}

/** Rejects where a parser cannot be loaded. */
async function answer(jobs: Job[]): Promise<Reply> {
  const analysers = await Promise.all(jobs.map(({ file }) => frontEndFor(file)));
  const results: Result[] = [];
  try {
    for (const [index, job] of jobs.entries()) results.push(run(job, analysers[index] as Analyse));
    return { results };
  } catch (error) {
    // WebAssembly that has run out of memory cannot go on. Dying, as a native parser would, costs only that file.
    if (error instanceof Error && error.name === "RuntimeError") process.exit(1);
    return { failure: `${jobs[results.length]?.file ?? ""}: ${messageOf(error)}` };
  }
}

/** Ends when the run does. */
function* batches(): Generator<Job[]> {
  let chunks: Buffer[] = [];
  for (let chunk = readChunk(); chunk.length > 0; chunk = readChunk()) {
    chunks.push(chunk);
    if (chunk.at(-1) !== LINE_FEED) continue;
    yield JSON.parse(Buffer.concat(chunks).toString()) as Job[];
    chunks = [];
  }
}

function readChunk(): Buffer {
  const chunk = Buffer.allocUnsafe(1 << 16);
  return chunk.subarray(0, readSync(CHANNEL_FD, chunk));
}

function send(reply: Reply): void {
  writeFileSync(CHANNEL_FD, `${JSON.stringify(reply)}\n`);
}

async function serve(): Promise<void> {
  await preloadUnderYarn();
  // Loading the parser before the first job both hides its start-up and tells a broken install from a crashing file.
  const analyse = await frontEndFor("warm-up.ts");
  analyse("warm-up.ts", "", EMPTY_FOCUS);
  send({ ready: true });
  for (const jobs of batches()) {
    // A few files are parsed sooner than node:v8 is loaded.
    if (jobs.length === BATCH_SIZE) optimiseSparingly();
    send(await answer(jobs));
  }
}

serve().catch((error: unknown) => send({ failure: messageOf(error) }));
