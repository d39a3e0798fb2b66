import path from "node:path";
import type { BaselineFile } from "../../project/baselines/files.js";
import { ATTRIBUTES_FILE } from "../../project/files/attributes.js";
import { appendTo, type Write } from "../../project/files/write.js";
import type { Project } from "../../project/project.js";

/** Union merges keep two branches that tighten neighbouring lines from conflicting. They would break JSON. */
export function unionMerges({ root, tree }: Project, baselines: readonly BaselineFile[]): Write[] {
  const file = path.join(root, ATTRIBUTES_FILE);
  const text = tree.stored(ATTRIBUTES_FILE) ?? "";
  const inLines = baselines.filter(({ shape }) => shape.name === "lines" || shape.name === "size list");
  const present = text.split("\n").filter((line) => line.includes("merge="));
  const isPresent = (pattern: string): boolean =>
    present.some((line) => line.replace(/\s+/g, " ").startsWith(`${pattern} `));
  const patterns = [...new Set(inLines.map((baseline) => attributePattern(baseline.path)))].filter(
    (each) => !isPresent(each),
  );
  if (patterns.length === 0) return [];
  const lines = patterns.map((pattern) => `${pattern} merge=union\n`).join("");
  return [appendTo(file, text, /(^|\n)$/.test(text) ? lines : `\n${lines}`)];
}

export function attributePattern(baseline: string): string {
  if (/^\.ratchets\/[^/]+\.tsv$/.test(baseline)) return ".ratchets/*.tsv";
  const literal = `/${baseline.replace(/[*?[]/g, "\\$&")}`;
  return /[\s"]/.test(literal) ? JSON.stringify(literal) : literal;
}
