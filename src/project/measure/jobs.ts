import type { Facts, Focus } from "../../syntax/facts.js";

// What passes between a run and its parser processes.

export type Job = { file: string; focus: Focus } & (
  { text: string } | { path: string; id: string | undefined; startedAt: number }
);

export interface Result {
  facts: Facts;
  /** Whether these are the facts of the content that the job named, and would be found again. Only those are cached. */
  lasting: boolean;
}

export type Reply = { ready: true } | { results: Result[] } | { failure: string };
