// The entry point of a parser process. It answers each batch of jobs with their results.
import { setFlagsFromString } from "node:v8";
import { messageOf } from "../../refusal.js";
import { frontEndFor } from "../../syntax/analyse.js";
import { decode } from "../files/decode.js";
import { EMPTY_FOCUS } from "../../syntax/facts.js";
import type { Analyse } from "../../syntax/languages.js";
import { isBlob, isOlderThan, readSource } from "../files/disk.js";
import type { Job, Reply, Result } from "./jobs.js";

// A run is too short to repay eager optimisation: compiling oxc's deserializers into each other alone costs more than
// all the parsing. Node 20 knows the second flag and later versions the third; V8 passes over one that it does not know.
for (const flag of ["--no-turbo-inlining", "--interrupt-budget=800000", "--invocation-count-for-turbofan=25000"]) {
  setFlagsFromString(flag);
}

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

const send = (reply: Reply): void => void process.send?.(reply);
const fail = (error: unknown): void => send({ failure: messageOf(error) });

// Loading the parser before the first job both hides its start-up and tells a broken install from a crashing file.
try {
  const analyse = await frontEndFor("warm-up.ts");
  analyse("warm-up.ts", "", EMPTY_FOCUS);
  process.on("message", (jobs: Job[]) => void answer(jobs).then(send, fail));
  send({ ready: true });
} catch (error) {
  fail(error);
}
