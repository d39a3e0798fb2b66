import { spawn, type ChildProcess } from "node:child_process";
import { availableParallelism } from "node:os";
import type { Duplex } from "node:stream";
import { fileURLToPath } from "node:url";
import { Refusal } from "../../refusal.js";
import { BATCH_SIZE, CHANNEL_FD, type Job, type Reply, type Result } from "./jobs.js";

// Parsing happens in child processes, because a deeply nested file kills the native parser's whole process.

const ENTRY_POINT = fileURLToPath(new URL("parser-process.cjs", import.meta.url));
const NODE_FLAGS = [
  // Room for `MAX_DEPTH` levels.
  "--stack-size=7000",
  // A roomy young generation lets most trees die without being copied.
  ...["--min-semi-space-size=16", "--max-semi-space-size=16"],
  // Compiling oxc's deserializers into each other would cost more than all the parsing.
  "--no-turbo-inlining",
];
/** With its trap handler WebAssembly is faster, but reserves 10 GiB of address space, which a cap may refuse. */
const FRUGAL_FLAGS = [...NODE_FLAGS, "--disable-wasm-trap-handler"];
/** Fewer files than this do not repay the start of another process. */
const FILES_PER_PROCESS = 120;
const PATIENCE_SECONDS = 20;

type Answer = Reply | { death: "crashed" | "timed out" };

class ParserProcess {
  readonly flags: string[];
  readonly #child: ChildProcess;
  readonly #channel: Duplex | undefined;
  readonly #ready: Promise<Answer>;
  #listener: (answer: Answer) => void = () => undefined;
  #received = "";
  #dead = false;

  constructor(flags: string[]) {
    // The process opens no connection and is no part of a debugging session, and both variables slow its start.
    const env = {
      // In an editor, `execPath` may be Electron.
      ELECTRON_RUN_AS_NODE: "1",
      ...process.env,
      NODE_EXTRA_CA_CERTS: undefined,
      NODE_OPTIONS: withoutInspector(process.env.NODE_OPTIONS),
    };
    this.flags = flags;
    this.#ready = new Promise((resolve) => (this.#listener = resolve));
    this.#child = spawn(process.execPath, [...flags, ENTRY_POINT], {
      env,
      stdio: ["ignore", "ignore", "ignore", "pipe"],
    });
    this.#child.on("error", () => this.#die("crashed"));
    this.#child.on("close", () => this.#die("crashed"));
    // A process that could not be started may have no pipes, and then only the error comes.
    if (this.#child.pid !== undefined) this.#channel = this.#child.stdio[CHANNEL_FD] as Duplex;
    this.#channel?.setEncoding("utf8");
    this.#channel?.on("data", (chunk: string) => this.#receive(chunk));
    this.#channel?.on("error", () => this.#die("crashed"));
  }

  async ask(jobs: readonly Job[]): Promise<Answer> {
    const start = await this.#ready;
    if (!("ready" in start)) return { failure: "failure" in start ? start.failure : "its process did not start" };
    if (this.#dead) return { death: "crashed" };
    const timer = setTimeout(() => this.#die("timed out"), PATIENCE_SECONDS * 1000);
    const answer = new Promise<Answer>((resolve) => (this.#listener = resolve));
    this.#channel?.write(`${JSON.stringify(jobs)}\n`);
    return answer.finally(() => clearTimeout(timer));
  }

  /** Node stays until the process has gone, so none is left behind and its memory shows in the run's own figures. */
  stop(): void {
    this.#child.kill("SIGKILL");
  }

  #receive(chunk: string): void {
    this.#received += chunk;
    if (!chunk.endsWith("\n")) return;
    this.#listener(JSON.parse(this.#received) as Reply);
    this.#received = "";
  }

  #die(death: "crashed" | "timed out"): void {
    this.#dead = true;
    this.#listener({ death });
    this.stop();
  }
}

function withoutInspector(options: string | undefined): string | undefined {
  return options?.replace(/--inspect\S*/g, "");
}

/** A pool of parser processes, started on demand. */
export class Parsers {
  readonly #idle: ParserProcess[] = [];
  readonly #size = Number(process.env.RATCHETLINT_PROCESSES) || Math.min(availableParallelism(), 8);
  #holders = 0;
  #flags = NODE_FLAGS;

  /** Keeps idle processes alive until the returned function is called. They stop with the last holder. */
  hold(): () => void {
    this.#holders++;
    return () => {
      if (--this.#holders === 0) for (const parser of this.#idle.splice(0)) parser.stop();
    };
  }

  /** Starts a process ahead of its first job, where there is sure to be one. */
  warmUp(): void {
    if (this.#idle.length === 0) this.#idle.push(new ParserProcess(this.#flags));
  }

  /** Runs the jobs in no particular order. A file that kills its process gets a fault, and the others their facts. */
  async run(jobs: readonly Job[], done: (job: Job, result: Result) => void): Promise<void> {
    const batches = batchesOf(jobs);
    const length = Math.min(Math.max(1, this.#size), Math.ceil(jobs.length / FILES_PER_PROCESS));
    await Promise.all(Array.from({ length }, () => this.#drain(batches, done)));
  }

  async #drain(batches: Job[][], done: (job: Job, result: Result) => void): Promise<void> {
    for (let batch = batches.shift(); batch && this.#holders > 0; batch = batches.shift()) {
      const answer = await this.#ask(batch);
      if ("failure" in answer)
        throw new Refusal(
          `The parser could not run: ${answer.failure}\nReinstall ratchetlint on this machine, with its optional dependencies.`,
        );
      if ("results" in answer)
        for (const [index, result] of answer.results.entries()) done(batch[index] as Job, result);
      else if (batch.length > 1) batches.unshift(...batch.map((job) => [job]));
      else done(batch[0] as Job, faultOfDeath(answer));
    }
  }

  async #ask(batch: readonly Job[]): Promise<Answer> {
    const parser = this.#idle.pop() ?? new ParserProcess(this.#flags);
    const answer = await parser.ask(batch);
    if ("results" in answer && this.#holders > 0) this.#idle.push(parser);
    else parser.stop();
    if (!("failure" in answer) || parser.flags === FRUGAL_FLAGS) return answer;
    this.#flags = FRUGAL_FLAGS;
    return this.#ask(batch);
  }
}

/** The last ones are smaller, so that all processes finish at about the same time. */
function batchesOf(jobs: readonly Job[]): Job[][] {
  const batches: Job[][] = [];
  for (let at = 0; at < jobs.length;) {
    const size = jobs.length - at > 4 * BATCH_SIZE ? BATCH_SIZE : BATCH_SIZE / 4;
    batches.push(jobs.slice(at, at + size));
    at += size;
  }
  return batches;
}

/** Runs that overlap share their processes. */
export const parsers = new Parsers();

function faultOfDeath(answer: Answer): Result {
  const slow = "death" in answer && answer.death === "timed out";
  const message = slow
    ? `parsing it takes more than ${PATIENCE_SECONDS} seconds`
    : "it crashes the parser, as very deep nesting does";
  return { facts: { fault: { message } }, lasting: false };
}
