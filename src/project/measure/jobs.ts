import type { Facts, Focus } from "../../syntax/facts.js";

// What passes between a run and its parser processes: a line of JSON with some jobs, and then one with the reply.
// Node's own channel would do the same, but loading it takes a sixth of a parser process's start.

/** The pipe for both. A preloaded module that so much as looks at stdin makes that one unfit for a blocking read. */
export const CHANNEL_FD = 3;

export const BATCH_SIZE = 48;

export type Job = { file: string; focus: Focus } & (
  { text: string } | { path: string; id: string | undefined; startedAt: number }
);

export interface Result {
  facts: Facts;
  /** Whether these are the facts of the content that the job named, and would be found again. Only those are cached. */
  lasting: boolean;
}

export type Reply = { ready: true } | { results: Result[] } | { failure: string };
