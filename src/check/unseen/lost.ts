import type { BaselineFile } from "../../project/baselines/files.js";
import type { Project } from "../../project/project.js";
import type { Match } from "../../ratchets/compare.js";
import type { Allowance } from "../../ratchets/entry.js";
import type { Past } from "../moves/carried.js";
import type { Survey } from "../survey.js";

/** Why an allowance only seems paid off. */
export interface Lost {
  noun: "case" | "handler" | "code";
  cause: string;
  remedy: string;
}

export interface LostSearch {
  project: Project;
  baseline: BaselineFile;
  matches: readonly Match[];
  found: Survey;
  past: Past;
}

/** Handlers and dispatchers are found by heuristics, which must not stop finding one without anybody noticing. */
export async function lostAmong(search: LostSearch): Promise<Map<Allowance, Lost>> {
  const { rule } = search.baseline;
  if (rule.kind !== "file" || !rule.unrecognised || search.matches.every(({ debt }) => debt)) return new Map();
  return rule.unrecognised === "label"
    ? (await import("./labels.js")).lostLabels(search)
    : (await import("./handlers.js")).lostHandlers(search, rule);
}
