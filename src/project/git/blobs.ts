import { randomUUID } from "node:crypto";
import { Refusal } from "../../refusal.js";
import { parseObjects } from "./output.js";
import { gitSync, outputOf, tryGitSync } from "./run.js";

/** Left to itself, a partial clone fetches each blob that it lacks in a request of its own. */
const LOCAL_ONLY = { GIT_NO_LAZY_FETCH: "1" };

/** What git itself runs to fetch objects that a partial clone lacks. */
const FETCH_FLAGS = ["--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin"];

const linesOf = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join("");

/** The content of each blob as git stores it, or undefined for one that it does not have. */
export function readBlobs(root: string, ids: readonly string[]): (Buffer | undefined)[] {
  if (ids.length === 0) return [];
  const ask = (env: NodeJS.ProcessEnv): ReturnType<typeof tryGitSync> =>
    tryGitSync(root, ["cat-file", "--batch"], linesOf(ids), env);
  const local = ask(LOCAL_ONLY);
  const blobs = local.status === 0 ? parseObjects(local.stdout) : undefined;
  if (blobs && !blobs.includes(undefined)) return blobs;
  fetchMissing(root, ids);
  return parseObjects(outputOf(ask({}), "cat-file"));
}

/** The content of each blob as git would check it out at that path, through its filters. */
export function readConverted(root: string, blobs: readonly { id: string; path: string }[]): Buffer[] {
  if (blobs.length === 0) return [];
  // The size that git prints is the one before the filter, so a mark that no file holds parts the contents.
  const mark = randomUUID();
  const requests = blobs.map(({ id, path }) => `${id} ${path.replaceAll("\n", " ")}`);
  const output = gitSync(root, ["cat-file", `--batch=${mark}%(rest)`, "--filters"], linesOf(requests));
  const contents = output.toString("latin1").split(mark).slice(1);
  if (contents.length !== blobs.length) throw missingBlob(blobs[0]?.path ?? "");
  return contents.map((content) => Buffer.from(content.slice(content.indexOf("\n") + 1, -1), "latin1"));
}

/** In a partial clone, fetches in one request those of the blobs that it lacks. A failure shows when they are read. */
export function fetchMissing(root: string, ids: readonly string[]): void {
  if (/^(1|true|yes|on)$/i.test(process.env.GIT_NO_LAZY_FETCH ?? "")) return;
  const promisors = tryGitSync(root, ["config", "--type=bool", "--get-regexp", String.raw`^remote\..*\.promisor$`]);
  const remote = /^remote\.([^-].*)\.promisor true$/m.exec(promisors.stdout.toString())?.[1];
  if (remote === undefined) return;
  const listed = ["rev-list", "--objects", "--no-object-names", "--ignore-missing", "--missing=print", "--stdin"];
  const present = new Set(tryGitSync(root, listed, linesOf(ids)).stdout.toString().split("\n"));
  const missing = [...new Set(ids)].filter((id) => !present.has(id));
  if (missing.length === 0) return;
  tryGitSync(root, ["-c", "fetch.negotiationAlgorithm=noop", "fetch", remote, ...FETCH_FLAGS], linesOf(missing));
}

export function missingBlob(file: string): Refusal {
  return new Refusal(`git does not have the content of ${file}.\nFetch it with "git fetch --refetch", and run again.`);
}
