import { posix } from "node:path";

/** The file ends at the first `#` after an extension, since a name may hold one too, as in `src/a.ts#Server.#route`. */
const REFERENCE = /^(.+?\.\w+)#(.+)$/s;

/** Splits a config's `file#name`. The name is empty where the text is no such reference. */
export function splitReference(reference: string): [file: string, name: string] {
  const [, file, name] = REFERENCE.exec(reference) ?? [];
  return file === undefined || name === undefined ? [reference, ""] : [posix.normalize(file), name];
}
