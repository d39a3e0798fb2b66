import { memoize } from "../../collections.js";
import type { Attributes } from "./attributes.js";
import { decode } from "./decode.js";
import { blobId, type HashName } from "./disk.js";
import type { Tree } from "./tree.js";

/** Each file's new content, or null where it is deleted. */
export type Edits = ReadonlyMap<string, string | null>;

/** A tree as it would be after some edits, which stay in memory. */
export class EditedTree implements Tree {
  readonly paths: readonly string[];
  readonly links: readonly string[];
  readonly attributes: Attributes;
  readonly departures: readonly string[] | undefined;
  readonly #under: Tree;
  readonly #edits: Edits;
  readonly #hash: HashName;

  constructor(under: Tree, edits: Edits, hash: HashName) {
    this.#under = under;
    this.#edits = new Map(edits);
    this.#hash = hash;
    this.links = under.links;
    this.attributes = under.attributes;
    this.departures = under.departures?.concat([...edits.keys()]);
    this.paths = [...new Set([...under.paths, ...edits.keys()])].filter((file) => this.has(file));
  }

  has(file: string): boolean {
    return this.#edits.has(file) ? this.#edits.get(file) !== null : this.#under.has(file);
  }

  idOf(file: string): string | undefined {
    return this.#edits.has(file) ? this.#edited(file)?.id : this.#under.idOf(file);
  }

  read(file: string): string | undefined {
    return this.#edits.has(file) ? this.#edited(file)?.text : this.#under.read(file);
  }

  stored(file: string): string | undefined {
    return this.#edits.has(file) ? this.read(file) : this.#under.stored(file);
  }

  pathOnDisk(file: string): string | undefined {
    return this.#edits.has(file) ? undefined : this.#under.pathOnDisk(file);
  }

  preload(files: readonly string[]): void {
    this.#under.preload(files.filter((file) => !this.#edits.has(file)));
  }

  readonly #edited = memoize((file: string): { id: string; text: string } | undefined => {
    const content = this.#edits.get(file);
    if (typeof content !== "string") return undefined;
    const bytes = Buffer.from(content);
    return { id: blobId(bytes, this.#hash), text: decode(bytes) };
  });
}
