import type { ConfigVersion } from "../version.js";
import { readerOf } from "./languages.js";

/**
 * Picks files by their text alone: those that have a word, or without one, those that may hold tools.
 * It is kept apart from reading, because a file that does not pass has no bearing on the model.
 */
export type Sift = (files: readonly string[], word?: string) => string[];

export function createSift(read: (file: string) => string | undefined, version: ConfigVersion): Sift {
  return (files, word) => {
    const pattern = word === undefined ? undefined : new RegExp(`(?<![\\w$])${word.replace(/[^\w ]/g, ".")}(?![\\w$])`);
    return files.filter((file) => {
      const text = read(file) ?? "";
      return pattern ? pattern.test(text) : readerOf(file)?.mayHoldTools(text, version);
    });
  };
}
