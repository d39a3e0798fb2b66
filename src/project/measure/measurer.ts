import { append, memoize } from "../../collections.js";
import type { Facts, Focus } from "../../syntax/facts.js";
import type { Settings } from "../config/settings.js";
import { MAX_FILE_BYTES, TOO_LARGE } from "../files/disk.js";
import type { Tree } from "../files/tree.js";
import { digestOf, type Cache } from "./cache.js";
import type { Job } from "./jobs.js";
import type { Parsers } from "./parsers.js";

export type Progress = (done: number, total: number) => void;

/** Turns files into facts, parsing each distinct content at most once. */
export class Measurer {
  readonly #cache: Cache<Facts>;
  readonly #parsers: Parsers;
  readonly #progress: Progress | undefined;
  readonly #focusKey = memoize((focus: Focus) => digestOf(JSON.stringify(focus)));

  constructor(cache: Cache<Facts>, parsers: Parsers, progress?: Progress) {
    this.#cache = cache;
    this.#parsers = parsers;
    this.#progress = progress;
  }

  async measure(tree: Tree, files: readonly string[], settings: Pick<Settings, "at">): Promise<Map<string, Facts>> {
    const facts = new Map<string, Facts>();
    const missing = new Map<string, string[]>();
    for (const file of files) {
      // The extension chooses the dialect. A file with no id cannot be read, and is tried only to learn why.
      const key = `${tree.idOf(file) ?? file}${file.slice(file.lastIndexOf("."))}:${this.#focusKey(settings.at(file).focus)}`;
      const known = this.#cache.get(key);
      if (known) facts.set(file, known);
      else append(missing, key, file);
    }
    if (missing.size > 0) await this.#parse(tree, missing, settings, facts);
    return facts;
  }

  async #parse(
    tree: Tree,
    missing: Map<string, string[]>,
    settings: Pick<Settings, "at">,
    facts: Map<string, Facts>,
  ): Promise<void> {
    tree.preload([...missing.values()].map(([file]) => file as string));
    const keys = new Map<Job, string>();
    for (const [key, files] of missing) {
      const job = jobFor(tree, files[0] as string, settings);
      if (job) keys.set(job, key);
      else for (const file of files) facts.set(file, { fault: { message: TOO_LARGE } });
    }
    const doubted: string[] = [];
    let done = 0;
    await this.#parsers.run([...keys.keys()], (job, result) => {
      const key = keys.get(job) as string;
      const [first, ...twins] = missing.get(key) as [string, ...string[]];
      if (result.lasting) this.#cache.set(key, result.facts);
      else doubted.push(...twins);
      for (const file of [first, ...twins]) facts.set(file, result.facts);
      this.#progress?.(++done, keys.size);
    });
    // What went wrong with one file, or changed in it, says nothing of the files that had the same content.
    if (doubted.length > 0) await this.#parse(tree, new Map(doubted.map((file) => [file, [file]])), settings, facts);
  }
}

function jobFor(tree: Tree, file: string, settings: Pick<Settings, "at">): Job | undefined {
  const { focus } = settings.at(file);
  const path = tree.pathOnDisk(file);
  if (path !== undefined) return { file, focus, path, id: tree.idOf(file), startedAt: performance.timeOrigin };
  const text = tree.read(file) ?? "";
  return Buffer.byteLength(text) > MAX_FILE_BYTES ? undefined : { file, focus, text };
}
