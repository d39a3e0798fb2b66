import path from "node:path";
import { decode } from "./decode.js";
import { CommitTree } from "../git/commit-tree.js";
import { blobId, readIfPresent, readSource, type HashName } from "./disk.js";
import type { Listing } from "./listing.js";
import type { Tree } from "./tree.js";

/** A project's files as they are on the disk. */
export class WorkingTree implements Tree {
  readonly paths: readonly string[];
  readonly #root: string;
  readonly #hash: HashName;
  readonly #ids: Listing["ids"];
  readonly #sparse: CommitTree;

  constructor(root: string, { repository, ids, sparse }: Listing) {
    this.#root = root;
    this.#hash = repository?.hash ?? "sha1";
    this.#ids = ids;
    this.#sparse = new CommitTree(root, sparse);
    this.paths = [...ids.keys()];
  }

  has(file: string): boolean {
    return this.#ids.has(file);
  }

  /** Undefined also for a file that cannot be read. */
  idOf(file: string): string | undefined {
    let id = this.#ids.get(file);
    const bytes = id === undefined ? this.#bytesOf(file) : undefined;
    if (bytes) this.#ids.set(file, (id = blobId(bytes, this.#hash)));
    return id;
  }

  pathOnDisk(file: string): string | undefined {
    return this.#sparse.has(file) ? undefined : path.join(this.#root, file);
  }

  preload(files: readonly string[]): void {
    this.#sparse.preload(files);
  }

  read(file: string): string | undefined {
    if (this.#sparse.has(file)) return this.#sparse.read(file);
    const bytes = this.#bytesOf(file);
    return bytes && decode(bytes);
  }

  stored(file: string): string | undefined {
    return readIfPresent(path.join(this.#root, file));
  }

  #bytesOf(file: string): Buffer | undefined {
    const bytes = this.has(file) ? readSource(path.join(this.#root, file)) : undefined;
    return Buffer.isBuffer(bytes) ? bytes : undefined;
  }
}
