import type { Project } from "../../project/project.js";
import type { Finding } from "../../ratchets/finding.js";
import type { Debt } from "../../rules/rule.js";
import type { Span } from "../../syntax/facts.js";
import type { Edit } from "./text/edits.js";
import type { Diagnostic } from "./workspace/diagnostics.js";
import type { Workspace } from "./workspace/workspace.js";

/** A debt that is to be paid off. Its positions are those of the workspace's text. */
export interface Target {
  rule: string;
  debt: Debt;
  /** The highest value that will do: the entry for a debt that grew, else the limit. Null for a rule without values. */
  goal: number | null;
}

/** What one refactoring is asked to do. */
export interface Task {
  file: string;
  /** One debt, or for a refactoring that takes them `together`, all that were chosen in the file. */
  targets: [Target, ...Target[]];
  workspace: Workspace;
  settings: Project["settings"];
  /** The file that `--to` names, relative to the root. */
  to: string | undefined;
}

/** A function, a method or a module that a plan adds. A module's name is null. */
export interface Created {
  file: string;
  name: string | null;
  /** Whether the code offered no good name. */
  isGuess?: boolean;
  /** Whether it was only made for want of a better cut. */
  isRough?: boolean;
  /** The text that it is cut from, as it stands before the plan. */
  span?: Span;
  /** Likewise, for a module that gathers several stretches. */
  spans?: Span[];
}

/** One way to do a task. It is only data: the pipeline applies it, verifies it and writes it. */
export interface Plan {
  /** Edits to a file, or its whole text. All text has LF and no BOM: a file gets its own back when it is written. */
  changes: ReadonlyMap<string, readonly Edit[] | string>;
  /** The targets that reach their goal. */
  fixes: { target: Target; created: Created[] }[];
  /** Targets that it cannot take. Those that it lists neither here nor in `fixes` are offered again. */
  skipped?: { target: Target; reason: string }[];
  /** Printed after the fixes, as they are. */
  hints?: string[];
}

/** Why a plan was not kept. */
export interface Rejection {
  reason: string;
  /** Those that the plan would add, at their positions in its new texts. */
  diagnostics: Diagnostic[];
  /** Likewise, the findings that it would add or raise. */
  findings?: Finding[];
  /** Where the only fault is that the task's file has become too long: the task of shortening it, after the plan. */
  lengthened?: Task;
}

/**
 * Yields plans, best first. It is resumed only when the last one was rejected. What it returns is the reason for the
 * skip: a sentence that names the construct and its line. With none, the first rejection is the reason. A task of several
 * targets may return a reason for each; those that it does not list are offered again.
 */
export type Plans = Generator<Plan, string | Plan["skipped"], Rejection>;

/** One kind of refactoring. */
export interface Refactoring {
  /** The rules whose debts it pays off. */
  rules: readonly string[];
  /** Whether one task holds all the debts of a file. */
  together?: boolean;
  /** How many files a round takes, where the usual number would cost too much memory. */
  filesPerRound?: number;
  /** Whether its plans move imports. Each proves the order of loading alone, so the files of a cycle take turns. */
  movesImports?: boolean;
  plans(task: Task): Plans;
}
