import path from "node:path";
import { Refusal } from "../../refusal.js";
import { readIfPresent } from "../files/disk.js";
import { exists } from "../files/root.js";
import { parseConfig } from "./parse.js";
import { CONFIG_FILE, type Config } from "./schema.js";

/** Undefined where the root has no config. */
export function readConfig(root: string): Config | undefined {
  const file = path.join(root, CONFIG_FILE);
  const text = readIfPresent(file);
  if (text !== undefined) return parseConfig(text, CONFIG_FILE);
  if (exists(file))
    throw new Refusal(`${file} is a link to a file that does not exist.\nRepair the link, or delete it.`);
  return undefined;
}
