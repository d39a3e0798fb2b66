import { isUtf8 } from "node:buffer";
import path from "node:path";
import { diffArrays } from "diff";
import { readSource } from "../../../project/files/disk.js";
import { exists } from "../../../project/files/root.js";
import type { Project } from "../../../project/project.js";

const BOM = "\uFEFF";

/** A file as it is on the disk, with its BOM and its line ends. Undefined where there is none. */
export function rawText({ root }: Project, file: string): string | undefined {
  const bytes = readSource(path.join(root, file));
  return Buffer.isBuffer(bytes) ? bytes.toString() : undefined;
}

/** Why a file cannot be edited, or made, without losing something. */
export function whyUnwritable({ root, tree }: Project, file: string): string | undefined {
  if (!tree.has(file)) return exists(path.join(root, file)) ? `${file} is in the way, and git ignores it.` : undefined;
  const place = tree.pathOnDisk(file);
  const bytes = place === undefined ? undefined : readSource(place);
  if (!Buffer.isBuffer(bytes)) return `${file} is not on the disk, or cannot be read.`;
  return isUtf8(bytes) ? undefined : `${file} is not UTF-8, so its other lines could not stay as they are.`;
}

/** Decoded text as `raw` would hold it: each line that stays keeps its own end, and the others get the usual one. */
export function respelled(raw: string, text: string): string {
  const mark = raw.startsWith(BOM) ? BOM : "";
  if (!raw.includes("\r\n")) return mark + text;
  const ends = raw.match(/\r?\n/g) ?? [];
  const usual = usualLineEnd(raw);
  if (ends.every((end) => end === usual)) return mark + text.replaceAll("\n", usual);
  const parts = diffArrays(linesOf(raw.slice(mark.length).replaceAll("\r\n", "\n")), linesOf(text));
  let oldLine = 0;
  let result = mark;
  for (const { value: lines, added, removed } of parts) {
    for (const line of lines) {
      const end = added ? usual : (ends[oldLine++] ?? usual);
      if (!removed) result += line.replace("\n", end);
    }
  }
  return result;
}

export function usualLineEnd(raw: string): string {
  return (raw.match(/\r\n/g)?.length ?? 0) * 2 > (raw.match(/\n/g)?.length ?? 0) ? "\r\n" : "\n";
}

const linesOf = (text: string): string[] => text.split(/(?<=\n)/);
