import { memoize } from "../../collections.js";
import { Attributes, isAttributesFile } from "../files/attributes.js";
import { decode } from "../files/decode.js";
import { blobId } from "../files/disk.js";
import type { Tree } from "../files/tree.js";
import { fetchMissing, missingBlob, readBlobs, readConverted } from "./blobs.js";
import type { Contents } from "./output.js";
import type { Repository } from "./repository.js";
import { liesElsewhere, storedIn, type Revision } from "./stored.js";

/** The disk, as far as it spares a tree from asking git. */
export interface Checkout extends Tree {
  /** Whether the file on the disk is this blob, checked out, by what git said when the run began. */
  holds(file: string, id: string): boolean;
  /** Whether it has surely not been written since, by this run or by anyone. */
  isUntouched(file: string): boolean;
}

/** A project's files as they are in a commit or in the index, each read as it would be checked out. */
export class GitTree implements Tree {
  readonly paths: readonly string[];
  readonly links: readonly string[];
  readonly attributes: Attributes;
  readonly departures: readonly string[] | undefined;
  readonly #repository: Repository;
  readonly #revision: Revision;
  readonly #contents: Contents;
  readonly #checkout: Checkout | undefined;
  readonly #loaded = new Map<string, { text: string; id: string }>();

  /** `differences` are the paths at which the contents differ from the index, where that is known. */
  constructor(
    repository: Repository,
    revision: Revision,
    contents: Contents,
    checkout?: Checkout,
    differences?: readonly string[],
  ) {
    this.#repository = repository;
    this.#revision = revision;
    this.#contents = contents;
    this.#checkout = checkout;
    this.paths = [...contents.ids.keys()];
    this.links = [...contents.links.keys()];
    this.departures = differences && checkout?.departures?.concat(differences);
    const read = (file: string): string | undefined => this.stored(file);
    this.attributes = new Attributes({ paths: this.paths, read }, repository);
  }

  has(file: string): boolean {
    return this.#contents.ids.has(file);
  }

  /** What a filter makes of a blob depends on the clone, so such a file goes by the id of what comes out. */
  idOf(file: string): string | undefined {
    const id = this.#contents.ids.get(file);
    if (id === undefined) return undefined;
    if (this.#checkout?.holds(file, id)) return this.#checkout.idOf(file);
    if (!this.#isConverted(file)) return id;
    this.preload([file]);
    return this.#loaded.get(file)?.id;
  }

  pathOnDisk(file: string): string | undefined {
    return this.#isOnDisk(file) ? this.#checkout?.pathOnDisk(file) : undefined;
  }

  preload(files: readonly string[]): void {
    const wanted = [...new Set(files)].filter((file) => this.has(file) && !this.#isOnDisk(file));
    const converted = new Set(wanted.filter((file) => this.#isConverted(file)));
    const absent = wanted.filter((file) => !this.#loaded.has(file));
    this.#loadPlain(absent.filter((file) => !converted.has(file)));
    this.#loadConverted(absent.filter((file) => converted.has(file)));
  }

  read(file: string): string | undefined {
    if (this.#isOnDisk(file)) return this.#checkout?.read(file);
    this.preload([file]);
    return this.#loaded.get(file)?.text;
  }

  stored(file: string): string | undefined {
    if (this.has(file)) return this.read(file);
    return liesElsewhere(file, this.#contents) ? this.#storedElsewhere(file) : undefined;
  }

  readonly #storedElsewhere = memoize((file: string) => storedIn(this.#repository, this.#revision, file));

  #blobOf(file: string): string {
    return this.#contents.ids.get(file) ?? "";
  }

  #isOnDisk(file: string): boolean {
    return this.#checkout?.holds(file, this.#blobOf(file)) === true && this.#checkout.isUntouched(file);
  }

  #isConverted(file: string): boolean {
    return !isAttributesFile(file) && this.attributes.isConverted(file);
  }

  #loadPlain(files: readonly string[]): void {
    const ids = files.map((file) => this.#blobOf(file));
    const blobs = readBlobs(this.#repository.top, ids);
    for (const [index, file] of files.entries()) {
      const blob = blobs[index];
      if (!blob) throw missingBlob(file);
      this.#loaded.set(file, { text: decode(blob), id: this.#blobOf(file) });
    }
  }

  #loadConverted(files: readonly string[]): void {
    const { top, prefix, hash } = this.#repository;
    const blobs = files.map((file) => ({ id: this.#blobOf(file), path: prefix + file }));
    const ids = blobs.map(({ id }) => id);
    if (ids.length > 1) fetchMissing(top, ids);
    for (const [index, bytes] of readConverted(top, blobs).entries()) {
      this.#loaded.set(files[index] as string, { text: decode(bytes), id: blobId(bytes, hash) });
    }
  }
}
