import { spawn, spawnSync } from "node:child_process";
import { Refusal } from "../../refusal.js";

export interface GitResult<Output = string> {
  /** Null where git could not be started, or was killed. */
  status: number | null;
  stdout: Output;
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
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
    child.on("error", (error) => resolve({ status: null, stdout: "", stderr: error.message }));
    child.on("close", (status) => {
      resolve({ status, stdout: Buffer.concat(stdout).toString(), stderr: Buffer.concat(stderr).toString() });
    });
  });
}

export async function git(cwd: string, args: readonly string[]): Promise<string> {
  return outputOf(await tryGit(cwd, args), args[0] ?? "");
}

/** For reading a tree, which has to be synchronous because ts-morph reads through it. */
export function tryGitSync(
  cwd: string,
  args: readonly string[],
  input = "",
  env: NodeJS.ProcessEnv = {},
): GitResult<Buffer> {
  const result = spawnSync("git", args, { cwd, env: { ...environment(), ...env }, input, maxBuffer: Infinity });
  if (result.error) return { status: null, stdout: Buffer.alloc(0), stderr: result.error.message };
  return { status: result.status, stdout: result.stdout, stderr: result.stderr.toString() };
}

export function gitSync(cwd: string, args: readonly string[], input = ""): Buffer {
  return outputOf(tryGitSync(cwd, args, input), args[0] ?? "");
}

export function outputOf<Output>({ status, stdout, stderr }: GitResult<Output>, command: string): Output {
  if (status === 0) return stdout;
  throw new Refusal(`git ${command} failed: ${stderr.trim() || "it was killed"}\nRepair the checkout, and run again.`);
}
