import { posix } from "node:path";
import * as v from "valibot";

/** The file ends at the first `#` after an extension, since a name may hold one too, as in `src/a.ts#Server.#route`. */
const REFERENCE = /^(.+?\.\w+)#(.+)$/;

/** Splits a config's `file#name`. The name is empty where the text is no such reference. */
export function splitReference(reference: string): [file: string, name: string] {
  const [, file, name] = REFERENCE.exec(reference) ?? [];
  return file === undefined || name === undefined ? [reference, ""] : [posix.normalize(file), name];
}

/** The config's schema for a reference. */
export function referenceSchema(message: string): v.GenericSchema<string> {
  return v.pipe(v.string(), v.regex(REFERENCE, message));
}
