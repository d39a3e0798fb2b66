import { spawn, spawnSync } from "node:child_process";
import { Refusal } from "../../refusal.js";

export interface GitResult {
  /** Null where git could not be started, or was killed. */
  status: number | null;
  stdout: string;
  stderr: string;
}

// With these a change to a file always shows in its stat data, whatever the user has configured for speed.
const SETTINGS = ["-c", "core.trustctime=true", "-c", "core.checkStat=default"];

function environment(): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = { ...process.env, LC_ALL: "C", GIT_OPTIONAL_LOCKS: "0", GIT_LITERAL_PATHSPECS: "1" };
  // Hooks in a worktree get GIT_DIR alone, which would make git take our folder for the top of the working tree.
  if (env.GIT_WORK_TREE === undefined) delete env.GIT_DIR;
  return env;
}

export function tryGit(cwd: string, args: readonly string[]): Promise<GitResult> {
  return new Promise((resolve) => {
    const child = spawn("git", [...SETTINGS, ...args], { cwd, env: environment(), stdio: ["ignore", "pipe", "pipe"] });
    const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
    child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
    child.on("error", (error) => resolve({ status: null, stdout: "", stderr: error.message }));
    child.on("close", (status) => {
      resolve({ status, stdout: Buffer.concat(stdout).toString(), stderr: Buffer.concat(stderr).toString() });
    });
  });
}

export function outputOf({ status, stdout, stderr }: GitResult, command: string): string {
  if (status === 0) return stdout;
  throw failure(command, stderr);
}

export async function git(cwd: string, args: readonly string[]): Promise<string> {
  return outputOf(await tryGit(cwd, args), args[0] ?? "");
}

/** Synchronous, because ts-morph reads through it. */
export function gitWithInput(cwd: string, args: readonly string[], input: string): Buffer {
  const { status, stdout, stderr, error } = spawnSync("git", args, {
    cwd,
    env: environment(),
    input,
    maxBuffer: Infinity,
  });
  if (status !== 0) throw failure(args[0] ?? "", error?.message ?? stderr.toString());
  return stdout;
}

function failure(command: string, stderr: string): Refusal {
  return new Refusal(`git ${command} failed: ${stderr.trim() || "it was killed"}\nRepair the checkout, and run again.`);
}
