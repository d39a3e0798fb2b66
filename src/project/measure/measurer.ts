import { append, memoize } from "../../collections.js";
import type { Extras, Facts, Focus } from "../../syntax/facts.js";
import { withoutEmptyLists } from "../../syntax/measured.js";
import type { Settings } from "../config/settings.js";
import { MAX_FILE_BYTES, TOO_LARGE } from "../files/disk.js";
import type { Tree } from "../files/tree.js";
import type { Side } from "../project.js";
import { Cache, digestOf } from "./cache.js";
import { checkFocus, outlineFocus } from "./focus.js";
import type { Job } from "./jobs.js";
import type { Parsers } from "./parsers.js";

export type Progress = (done: number, total: number) => void;

/** One call's files: where they are, what is wanted of each, and where the answers are kept. */
interface Order {
  tree: Tree;
  focusAt: (file: string) => Focus;
  cache: Cache<Facts>;
}

/** Turns files into facts, parsing each distinct content at most once. */
export class Measurer {
  readonly #cache: Cache<Facts>;
  /** Outlines are too large for the disk, so they last for this run. */
  readonly #outlines = new Cache<Facts>(undefined, 0);
  readonly #parsers: Parsers;
  readonly #progress: Progress | undefined;
  readonly #focusKey = memoize((focus: Focus) => digestOf(JSON.stringify(focus)));

  constructor(cache: Cache<Facts>, parsers: Parsers, progress?: Progress) {
    this.#cache = cache;
    this.#parsers = parsers;
    this.#progress = progress;
  }

  /** What the rules that are on want to know of each file. */
  measure(tree: Tree, files: readonly string[], settings: Pick<Settings, "at">): Promise<Map<string, Facts>> {
    return this.#fulfil({ tree, focusAt: checkFocus(settings), cache: this.#cache }, files);
  }

  /** As `measure`, with each file's `offers`. That answers a later `measure` too, so the file is parsed once. */
  async offers(
    { tree, settings }: Pick<Side, "tree" | "settings">,
    files: readonly string[],
  ): Promise<Map<string, Facts>> {
    const plain: Order = { tree, focusAt: checkFocus(settings), cache: this.#cache };
    const withOffers = memoize((focus: Focus): Focus => ({ ...focus, offers: true }));
    const order: Order = { ...plain, focusAt: (file) => withOffers(plain.focusAt(file)) };
    const facts = await this.#fulfil(order, files);
    for (const file of files) {
      const lasting = this.#cache.get(this.#keyOf(order, file));
      const key = this.#keyOf(plain, file);
      if (lasting && !this.#cache.get(key)) this.#cache.set(key, withoutEmptyLists({ ...lasting, offers: [] }));
    }
    return facts;
  }

  /** Each file's outline and all of its handlers, whatever the limits and whether or not a rule is on. */
  outline(
    { tree, settings }: Pick<Side, "tree" | "settings">,
    files: readonly string[],
    extras: Extras = {},
  ): Promise<Map<string, Facts>> {
    return this.#fulfil({ tree, focusAt: outlineFocus(settings, extras), cache: this.#outlines }, files);
  }

  async #fulfil(order: Order, files: readonly string[]): Promise<Map<string, Facts>> {
    const facts = new Map<string, Facts>();
    const missing = new Map<string, string[]>();
    for (const file of files) {
      const key = this.#keyOf(order, file);
      const known = order.cache.get(key);
      if (known) facts.set(file, known);
      else append(missing, key, file);
    }
    if (missing.size > 0) await this.#parse(order, missing, facts);
    return facts;
  }

  /** The extension chooses the dialect. A file with no id cannot be read, and is tried only to learn why. */
  #keyOf({ tree, focusAt }: Order, file: string): string {
    return `${tree.idOf(file) ?? file}${file.slice(file.lastIndexOf("."))}:${this.#focusKey(focusAt(file))}`;
  }

  async #parse(order: Order, missing: Map<string, string[]>, facts: Map<string, Facts>): Promise<void> {
    order.tree.preload([...missing.values()].map(([file]) => file as string));
    const keys = new Map<Job, string>();
    for (const [key, files] of missing) {
      const job = jobFor(order, files[0] as string);
      if (job) keys.set(job, key);
      else for (const file of files) facts.set(file, { fault: { message: TOO_LARGE } });
    }
    const doubted: string[] = [];
    let done = 0;
    await this.#parsers.run([...keys.keys()], (job, result) => {
      const key = keys.get(job) as string;
      const [first, ...twins] = missing.get(key) as [string, ...string[]];
      if (result.lasting) order.cache.set(key, result.facts);
      else doubted.push(...twins);
      for (const file of [first, ...twins]) facts.set(file, result.facts);
      this.#progress?.(++done, keys.size);
    });
    // What went wrong with one file, or changed in it, says nothing of the files that had the same content.
    if (doubted.length > 0) await this.#parse(order, new Map(doubted.map((file) => [file, [file]])), facts);
  }
}

function jobFor({ tree, focusAt }: Order, file: string): Job | undefined {
  const focus = focusAt(file);
  const path = tree.pathOnDisk(file);
  if (path !== undefined) return { file, focus, path, id: tree.idOf(file), startedAt: performance.timeOrigin };
  const text = tree.read(file) ?? "";
  return Buffer.byteLength(text) > MAX_FILE_BYTES ? undefined : { file, focus, text };
}
