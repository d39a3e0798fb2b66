// node bench/fix.js <checkout> [package]: `fix` beside `tsc --noEmit` on one package of a repository with its
// dependencies installed. Every run is a dry one, so the checkout stays as it is.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { ROOT } from "../scripts/build-id.js";
import { RATCHETLINT } from "./corpus.js";
import { race } from "./measure.js";

const ROUNDS = Number(process.env.ROUNDS ?? 3);

const [checkout, folder = "."] = process.argv.slice(2);
if (checkout === undefined) throw new Error("Name a checkout, and perhaps a package in it.");

const cwd = path.resolve(checkout);
const scratch = fs.mkdtempSync(path.join(tmpdir(), "ratchetlint-bench-"));
const ratchetlint = (...args) => [...RATCHETLINT, ...args, "--format", "json", "--cache-dir", scratch];

/** The checkout's own compiler, where it has one. */
function compiler() {
  const candidates = [cwd, ROOT].map((home) => path.join(home, "node_modules/typescript/bin/tsc"));
  return [process.execPath, "--max-old-space-size=8192", candidates.find(fs.existsSync)];
}

function run([program, ...args]) {
  return spawnSync(program, args, { cwd, encoding: "utf8", maxBuffer: Infinity });
}

const fixedSomething = ({ status, stdout }) => status !== null && status < 2 && JSON.parse(stdout).fixes.length > 0;

const fix = (name, ...args) => ({
  name,
  cwd,
  command: ratchetlint("--fix", "--all", "--dry-run", ...args),
  ran: fixedSomething,
});

/** The fix of a file with a single function that is too complex: the middle one by size, or the next that is not skipped. */
function typicalFix() {
  const { findings } = JSON.parse(run(ratchetlint("check", folder)).stdout);
  const files = findings
    .filter(({ rule, file }) => rule === "complexity" && !/\.test\./.test(file))
    .map(({ file }) => file);
  const sizeOf = (file) => fs.statSync(path.join(cwd, file)).size;
  const lone = files
    .filter((file) => files.indexOf(file) === files.lastIndexOf(file))
    .sort((a, b) => sizeOf(a) - sizeOf(b));
  const fixes = lone.slice(lone.length >> 1).map((file) => fix(`fix ${file}`, "--rule", "complexity", file));
  return fixes.find(({ command }) => fixedSomething(run(command))) ?? [];
}

try {
  const tsc = {
    name: "tsc --noEmit",
    cwd,
    command: [...compiler(), "--project", folder, "--noEmit", "--incremental", "false", "--composite", "false"],
    // Type errors are a result. An error in the config is not.
    ran: ({ status, stdout }) => status !== null && status < 3 && !/error TS5\d{3}\b/.test(stdout),
  };
  const contenders = [tsc, typicalFix(), fix("fix --all", folder)].flat();
  race(
    `Fixing ${folder} of ${path.basename(cwd)}`,
    contenders.map((contender) => ({ ...contender, rounds: ROUNDS })),
    ROUNDS,
    scratch,
  );
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
