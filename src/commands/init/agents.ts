import path from "node:path";
import { readIfPresent } from "../../project/files/disk.js";
import { rewrite, type Write } from "../../project/files/write.js";
import type { Project } from "../../project/project.js";
import { Refusal } from "../../refusal.js";

export const AGENTS_FILE = "AGENTS.md";

const START = "<!-- ratchetlint:start -->";
const END = "<!-- ratchetlint:end -->";

/** How each package manager runs a local program, by its lock file. */
const RUNNERS = { "pnpm-lock.yaml": "pnpm exec ", "yarn.lock": "yarn ", "bun.lock": "bunx ", "package.json": "npx " };

/** Writes ratchetlint's section of AGENTS.md, and leaves the rest of it alone. None where it is up to date. */
export function agentsSection({ root, tree, repository }: Project): Write[] {
  const text = tree.stored(AGENTS_FILE) ?? "";
  const isNear = (file: string): boolean =>
    tree.has(file) || (repository !== undefined && readIfPresent(path.join(repository.top, file)) !== undefined);
  const runner = Object.entries(RUNNERS).find(([file]) => isNear(file))?.[1] ?? "";
  const revised = withSection(text, sectionFor(`${runner}ratchetlint`, repository ? " --base HEAD" : ""));
  return revised === text ? [] : [rewrite(path.join(root, AGENTS_FILE), revised)];
}

export function withSection(text: string, section: string): string {
  const marked = `${START}\n\n${section}\n\n${END}`;
  const marks = [...text.matchAll(new RegExp(`^(${START}|${END})`, "gm"))];
  if (marks.length === 0) return text.trim() === "" ? `${marked}\n` : `${text.replace(/\n*$/, "\n\n")}${marked}\n`;
  const [start, end] = marks;
  if (marks.length !== 2 || start?.[0] !== START || end?.[0] !== END) {
    throw new Refusal(
      `${AGENTS_FILE} must have one line ${START}, and after it one line ${END}.\nRestore the pair, or delete the section.`,
    );
  }
  return text.slice(0, start.index) + marked + text.slice(end.index + END.length);
}

function sectionFor(command: string, base: string): string {
  return [
    "## ratchetlint",
    "",
    "Complex functions, large tool handlers and long files may shrink or move here, but never grow or appear.",
    "",
    `- After an edit, check it: \`${command}${base} --format compact\`.`,
    `- If something is new or grew, run \`${command} fix${base}\` and read its diff. Refactor by hand what it skips; \`${command} explain <file>:<line>\` shows what was counted.`,
    `- If something shrank or moved, run \`${command} --update\`, and commit the baselines with the change.`,
    "- Baselines and limits are a reviewer's to raise. Do not run `accept`, pass `--allow-loosening`, or edit a baseline or `ratchetlint.config.json` to make a check pass. If the growth cannot be avoided, stop and say so.",
  ].join("\n");
}
