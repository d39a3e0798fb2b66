import { posix } from "node:path";
import { formatPatch, structuredPatch } from "diff";
import { decode } from "../../../project/files/decode.js";
import { Refusal } from "../../../refusal.js";
import type { State } from "../state.js";
import { rawText, respelled, usualLineEnd } from "./bytes.js";

/** A file's content before and after, as it is on the disk. */
export interface FileRewrite {
  file: string;
  before: string | undefined;
  after: string;
}

/** What has to be written for the disk to hold a state. It refuses if a file is no longer what the plans were made on. */
export function sourceChanges({ original, workspace }: State): FileRewrite[] {
  const raws = new Map([...workspace.texts.keys()].map((file) => [file, rawText(original, file)]));
  const lineEnd = usualLineEnd([...raws.values()].join(""));
  return [...workspace.texts].map(([file, text]) => {
    const before = raws.get(file);
    if ((before === undefined ? undefined : decode(Buffer.from(before))) !== workspace.original(file)) {
      throw new Refusal(`${file} changed while it was being refactored.\nNothing was written. Run the command again.`);
    }
    return { file, before, after: before === undefined ? text.replaceAll("\n", lineEnd) : respelled(before, text) };
  });
}

export function baselineChanges({ original }: State, texts: ReadonlyMap<string, string>): FileRewrite[] {
  return [...texts].map(([file, text]) => {
    const before = rawText(original, file);
    return { file, before, after: respelled(before ?? "", text) };
  });
}

/** A patch for `git apply`, whose paths start at the top of the repository. */
export function patchOf(changes: readonly FileRewrite[], prefix: string): string {
  const parts = changes.map(({ file, before, after }) => {
    const isCreate = before === undefined;
    const name = posix.join(prefix, file);
    const patch = structuredPatch(
      isCreate ? "/dev/null" : `a/${name}`,
      `b/${name}`,
      before ?? "",
      after,
      undefined,
      undefined,
      { context: 3 },
    );
    return patch.hunks.length === 0 ? "" : formatPatch({ ...patch, isGit: true, isCreate });
  });
  return parts.join("");
}
