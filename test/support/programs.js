import { spawnSync } from "node:child_process";

/** Whether a program is on the PATH. It says so where it is not, since the tests that need it are then skipped. */
export function isInstalled(program) {
  const isThere = spawnSync(program, ["--version"]).status === 0;
  if (!isThere) process.stderr.write(`Skipping a test: there is no ${program} on the PATH.\n`);
  return isThere;
}
