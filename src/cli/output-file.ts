import { accessSync, appendFileSync, constants, mkdirSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { exists } from "../project/files/root.js";
import { messageOf, Refusal } from "../refusal.js";

function attempt(file: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw new Refusal(
      `Cannot write ${file}: ${messageOf(error)}.\nName a file in a folder that this user may write to.`,
    );
  }
}

/** Refuses a hopeless `--output` before the run has changed anything. */
export function requireWritable(file: string): void {
  if (file === "") throw new Refusal("--output is empty.\nName the file to write.");
  attempt(file, () => {
    let existing = path.resolve(file);
    while (!exists(existing)) existing = path.dirname(existing);
    const isTarget = existing === path.resolve(file);
    if (statSync(existing).isDirectory() === isTarget)
      throw new Error(isTarget ? "it is a folder" : `${existing} is not a folder`);
    accessSync(existing, constants.W_OK);
  });
}

export function writeOutput(file: string, content: string): void {
  attempt(file, () => {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content);
  });
}

export function appendOutput(file: string, content: string): void {
  attempt(file, () => appendFileSync(file, content));
}
