import path from "node:path";
import { GitTree, type Checkout } from "../git/git-tree.js";
import type { Index } from "../git/output.js";
import { INDEX, leftOutOfCheckout, liesElsewhere } from "../git/stored.js";
import { Attributes } from "./attributes.js";
import { decode } from "./decode.js";
import { blobId, isOlderThan, readIfPresent, readSource } from "./disk.js";
import type { FileListing } from "./listing.js";
import type { Tree } from "./tree.js";

/** A project's files as they are on the disk. What a sparse checkout leaves out is read from the index. */
export class WorkingTree implements Checkout {
  readonly paths: readonly string[];
  readonly links: readonly string[];
  readonly attributes: Attributes;
  readonly departures: readonly string[];
  readonly index: Index;
  readonly #root: string;
  readonly #listing: FileListing;
  readonly #hashed = new Map<string, string>();
  #indexTree: Tree | undefined;

  constructor(root: string, listing: FileListing) {
    const { repository, index, changed, absent, links } = listing;
    this.#root = root;
    this.#listing = listing;
    this.index = index;
    const tracked = absent.size === 0 ? [...index.ids.keys()] : [...index.ids.keys()].filter((file) => this.has(file));
    this.paths = tracked.concat([...changed].filter((file) => !index.ids.has(file)));
    this.links = links;
    this.departures = [...changed, ...absent.keys()];
    const read = (file: string): string | undefined =>
      this.has(file) ? this.read(file) : readIfPresent(path.join(root, file));
    this.attributes = new Attributes({ paths: this.paths, read }, repository);
  }

  has(file: string): boolean {
    const { changed, absent } = this.#listing;
    return this.index.ids.has(file) ? absent.get(file) !== "deleted" : changed.has(file);
  }

  /** Undefined also for a file that cannot be read. */
  idOf(file: string): string | undefined {
    const { repository, changed, absent } = this.#listing;
    if (absent.has(file)) return this.#sparseTreeOf(file)?.idOf(file);
    // What a filter makes of a blob depends on the clone, so such a file goes by the id of what is on the disk.
    if (!changed.has(file) && !this.attributes.isConverted(file)) return this.index.ids.get(file);
    const bytes = this.#hashed.has(file) ? undefined : this.#bytesOf(file);
    if (bytes) this.#hashed.set(file, blobId(bytes, repository?.hash ?? "sha1"));
    return this.#hashed.get(file);
  }

  pathOnDisk(file: string): string | undefined {
    return this.#sparseTreeOf(file) ? undefined : path.join(this.#root, file);
  }

  preload(files: readonly string[]): void {
    const sparse = files.filter((file) => this.#sparseTreeOf(file));
    if (sparse.length > 0) this.#indexTree?.preload(sparse);
  }

  read(file: string): string | undefined {
    const sparse = this.#sparseTreeOf(file);
    if (sparse) return sparse.read(file);
    const bytes = this.#bytesOf(file);
    return bytes && decode(bytes);
  }

  stored(file: string): string | undefined {
    const text = readIfPresent(path.join(this.#root, file));
    const { repository } = this.#listing;
    if (text !== undefined || !repository) return text;
    if (!liesElsewhere(file, this.index)) return this.#sparseTreeOf(file)?.read(file);
    return leftOutOfCheckout(repository, file);
  }

  holds(file: string, id: string): boolean {
    const { changed, absent } = this.#listing;
    return this.index.ids.get(file) === id && !changed.has(file) && !absent.has(file);
  }

  isUntouched(file: string): boolean {
    return isOlderThan(path.join(this.#root, file), this.#listing.time);
  }

  /** The index, if it has to stand in for this file. */
  #sparseTreeOf(file: string): Tree | undefined {
    const { repository, absent } = this.#listing;
    if (!repository || absent.get(file) !== "sparse") return undefined;
    return (this.#indexTree ??= new GitTree(repository, INDEX, this.index));
  }

  #bytesOf(file: string): Buffer | undefined {
    const bytes = this.has(file) ? readSource(path.join(this.#root, file)) : undefined;
    return Buffer.isBuffer(bytes) ? bytes : undefined;
  }
}
