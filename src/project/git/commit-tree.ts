import { decode } from "../files/decode.js";
import type { Tree } from "../files/tree.js";
import { parseTree } from "./output.js";
import { Attributes } from "../files/attributes.js";
import { missingBlob, readBlobs } from "./blobs.js";
import { git } from "./run.js";

/** A project's files as they are in one commit. */
export class CommitTree implements Tree {
  readonly paths: readonly string[];
  readonly links = [];
  readonly attributes = new Attributes(() => undefined, undefined);
  readonly #root: string;
  readonly #ids: ReadonlyMap<string, string>;
  readonly #texts = new Map<string, string>();

  constructor(root: string, ids: ReadonlyMap<string, string>) {
    this.#root = root;
    this.#ids = ids;
    this.paths = [...ids.keys()];
  }

  /** The commit's files under `root`, or under `prefix` (from the repository's top) where the project stood elsewhere. */
  static async open(root: string, commit: string, prefix?: string): Promise<CommitTree> {
    const what = prefix === undefined ? [commit] : ["--full-tree", `${commit}:${prefix}`];
    return new CommitTree(root, parseTree(await git(root, ["ls-tree", "-r", "-z", ...what])).ids);
  }

  has(file: string): boolean {
    return this.#ids.has(file);
  }

  idOf(file: string): string | undefined {
    return this.#ids.get(file);
  }

  stored(file: string): string | undefined {
    return this.read(file);
  }

  pathOnDisk(): undefined {
    return undefined;
  }

  preload(files: readonly string[]): void {
    const wanted = [...new Set(files)].filter((file) => this.has(file) && !this.#texts.has(file));
    const blobs = readBlobs(
      this.#root,
      wanted.map((file) => this.#ids.get(file) ?? ""),
    );
    for (const [index, file] of wanted.entries()) {
      const blob = blobs[index];
      if (!blob) throw missingBlob(file);
      this.#texts.set(file, decode(blob));
    }
  }

  read(file: string): string | undefined {
    this.preload([file]);
    return this.#texts.get(file);
  }
}
