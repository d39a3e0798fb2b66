import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

export const ROOT = path.join(import.meta.dirname, "..");

/** A digest of everything that goes into dist. */
export function buildId() {
  const inFolder = (folder) =>
    readdirSync(path.join(ROOT, folder), { recursive: true })
      .filter((name) => /\.\w+$/.test(name))
      .map((name) => path.join(folder, name));
  const hash = createHash("sha1");
  for (const file of ["package.json", ...inFolder("src"), ...inFolder("scripts")].sort()) {
    hash.update(file).update(readFileSync(path.join(ROOT, file)));
  }
  return hash.digest("hex");
}
