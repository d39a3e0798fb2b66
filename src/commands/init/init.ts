import { readFileSync } from "node:fs";
import path from "node:path";
import { allowanceFor, entriesOf } from "../../ratchets/allowances.js";
import { Refusal } from "../../refusal.js";
import { formatBaseline, readBaselines, type BaselineFile } from "../../project/baselines/files.js";
import { CONFIG_FILE } from "../../project/config/schema.js";
import { starterConfig } from "./starter.js";
import { verifyDispatchers } from "../../check/dispatchers.js";
import { readIfPresent } from "../../project/files/disk.js";
import { exists } from "../../project/files/root.js";
import { writeAll, type Write } from "../../project/files/write.js";
import { scopeNotices } from "../../check/notices.js";
import type { Project } from "../../project/project.js";
import { suggestRegistries } from "./suggest-registry.js";
import { countFiles, survey, unparsedFiles } from "../../check/survey.js";

export interface Initialised {
  files: number;
  /** `debts` is null for a baseline that was there already, and has been left alone. */
  baselines: { rule: string; path: string; debts: number | null }[];
  /** The files that were written beside the baselines. */
  others: string[];
  /** Frozen files that could not be analysed, so that nothing else in them is checked. */
  unparsed: string[];
  notices: string[];
}

/** Writes a config if there is none, and freezes each of `rules` (or every rule) that has no baseline file yet. */
export async function init(project: Project, rules: readonly string[]): Promise<Initialised> {
  const { root } = project;
  requireEnabled(project, rules);
  const baselines = readBaselines(project, { missing: true }).filter(
    ({ rule }) => rules.length === 0 || rules.includes(rule.name),
  );
  const found = await survey(project, project, { whole: true, has: () => true, registries: true });
  verifyDispatchers(found);
  const fresh = baselines.filter(({ text }) => text === undefined);
  const frozen = fresh.map((baseline) => {
    const allowances = found.debtsOf(baseline.rule).map((debt) => allowanceFor(debt));
    return { path: path.join(root, baseline.path), content: formatBaseline(baseline, entriesOf(allowances)) };
  });
  const others = [...(await configFor(project)), ...attributesFor(root, baselines)];
  writeAll([...frozen, ...others]);
  return {
    files: countFiles(found, () => true),
    baselines: baselines.map(({ rule, path, text }) => ({
      rule: rule.name,
      path,
      debts: text === undefined ? found.debtsOf(rule).length : null,
    })),
    others: others.map((write) => path.basename(write.path)),
    unparsed: unparsedFiles(found),
    notices: scopeNotices(project),
  };
}

export function requireEnabled({ settings }: Project, rules: readonly string[]): void {
  const off = rules.find((name) => !settings.rules.some((rule) => rule.name === name));
  if (off)
    throw new Refusal(`The rule ${off} is off, or lacks the key that it needs.\nEnable it in ${CONFIG_FILE} first.`);
}

async function configFor(project: Project): Promise<Write[]> {
  const file = path.join(project.root, CONFIG_FILE);
  if (exists(file)) return [];
  return [{ path: file, content: starterConfig(project.root, await suggestRegistries(project)) }];
}

/** Union merges keep two branches that tighten neighbouring lines from conflicting. */
function attributesFor(root: string, baselines: readonly BaselineFile[]): Write[] {
  const file = path.join(root, ".gitattributes");
  const text = readIfPresent(file);
  const patterns = new Set(
    baselines.filter(({ isNameList }) => !isNameList).map((baseline) => attributePattern(baseline.path)),
  );
  const present = text?.split("\n").filter((line) => line.includes("merge=")) ?? [];
  const lines = [...patterns].filter(
    (pattern) => !present.some((line) => line.replace(/\s+/g, " ").startsWith(`${pattern} `)),
  );
  if (lines.length === 0) return [];
  const bytes = text === undefined ? Buffer.alloc(0) : readFileSync(file);
  const end = bytes.includes("\r\n") ? "\r\n" : "\n";
  const added =
    (text && !text.endsWith("\n") ? end : "") + lines.map((pattern) => `${pattern} merge=union${end}`).join("");
  return [{ path: file, content: Buffer.concat([bytes, Buffer.from(added)]) }];
}

export function attributePattern(baseline: string): string {
  if (/^\.ratchets\/[^/]+\.tsv$/.test(baseline)) return ".ratchets/*.tsv";
  const literal = `/${baseline.replace(/[*?[]/g, "\\$&")}`;
  return /[\s"]/.test(literal) ? JSON.stringify(literal) : literal;
}
