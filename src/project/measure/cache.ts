import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

/**
 * Values that follow from content alone, kept between runs in one file. It never holds a verdict.
 * A file that is missing, damaged, read-only or from another build is only a miss.
 */
export class Cache<Value> {
  readonly #file: string | undefined;
  readonly #capacity: number;
  #stored: Map<string, Value> | undefined;
  /** What this run has asked for or added, and so keeps first. */
  readonly #used: string[] = [];
  #changed = false;

  /** Without a `file`, it lasts for this run. */
  constructor(file: string | undefined, capacity: number) {
    this.#file = file;
    this.#capacity = capacity;
  }

  get(key: string): Value | undefined {
    this.#used.push(key);
    return this.#values().get(key);
  }

  set(key: string, value: Value): void {
    this.#used.push(key);
    this.#values().set(key, value);
    this.#changed = true;
  }

  save(): void {
    if (!this.#changed || this.#file === undefined) return;
    this.#changed = false;
    const values = this.#values();
    const keys = [...new Set([...this.#used, ...values.keys()])].filter((key) => values.has(key));
    const body = Buffer.from(JSON.stringify(keys.slice(0, this.#capacity).map((key) => [key, values.get(key)])));
    const draft = `${this.#file}.draft`;
    try {
      mkdirSync(path.dirname(this.#file), { recursive: true });
      // Two runs may share the draft. What they garble fails its seal, and a killed run leaves one draft, not many.
      writeFileSync(draft, Buffer.concat([Buffer.from(`${sealOf(body)}\n`), body]));
      renameSync(draft, this.#file);
    } catch {
      discard(draft);
    }
  }

  #values(): Map<string, Value> {
    return (this.#stored ??= new Map(this.#file === undefined ? [] : load<Value>(this.#file)));
  }
}

function sealOf(body: Buffer): string {
  return createHash("sha1").update(BUILD_ID).update(body).digest("hex");
}

function load<Value>(file: string): [string, Value][] {
  try {
    const bytes = readFileSync(file);
    const end = bytes.indexOf("\n");
    const body = bytes.subarray(end + 1);
    return bytes.toString("latin1", 0, end) === sealOf(body) ? (JSON.parse(body.toString()) as [string, Value][]) : [];
  } catch {
    return [];
  }
}

function discard(draft: string): void {
  try {
    rmSync(draft, { force: true });
  } catch {
    // A folder that takes no draft may not give one up either.
  }
}

/** A short name for any text, to build keys and file names from. */
export function digestOf(text: string): string {
  return createHash("sha1").update(text).digest("hex").slice(0, 12);
}
