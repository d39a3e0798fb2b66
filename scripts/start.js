// `npm start` gives a tour on a copy of the legacy server. `npm start -- <arguments>` runs the command line itself.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { ROOT } from "./build-id.js";

function ratchetlint(cwd, args) {
  const bin = path.join(ROOT, "bin/ratchetlint.js");
  return spawnSync(process.execPath, [bin, ...args], { cwd, stdio: "inherit" }).status ?? 2;
}

/** It is git that shows a debt to have moved. */
function commit(cwd) {
  const settings = ["user.name=tour", "user.email=tour@example.invalid", "commit.gpgSign=false", "core.hooksPath="];
  const git = (...args) =>
    execFileSync("git", [...settings.flatMap((each) => ["-c", each]), ...args], { cwd, stdio: "ignore" });
  git("init");
  git("add", "--all");
  git("commit", "--message", "Tour");
}

const LIST_LABELS = '      case "list_labels":\n        return answer([...tracker.labels].sort());\n';
const NEW_CASE = '      case "count_issues":\n        return answer(tracker.issues.size);\n';

function tour(copy) {
  cpSync(path.join(ROOT, "fixtures/legacy-server"), copy, { recursive: true });
  // The server's types come from the MCP SDK.
  symlinkSync(path.join(ROOT, "node_modules"), path.join(copy, "node_modules"), "junction");
  writeFileSync(path.join(copy, ".gitignore"), "node_modules\n");
  const server = path.join(copy, "src/server.ts");
  const original = readFileSync(server, "utf8").replaceAll("\r\n", "\n");
  const step = (story, args, expected) => {
    console.log(`\n# ${story}\n$ ${["ratchetlint", ...args].join(" ")}`);
    const status = ratchetlint(copy, args);
    if (status !== expected) throw new Error(`The tour expected exit ${expected} here, but got ${status}.`);
  };

  step("An MCP server keeps all its tools in one switch. Freeze it as it is.", ["init"], 0);
  commit(copy);
  step("Nothing got worse, so the check passes.", [], 0);

  writeFileSync(server, original.replace(LIST_LABELS, LIST_LABELS + NEW_CASE));
  step("Somebody adds one more inline case.", [], 1);
  step("Let ratchetlint do what the finding asks for. The frozen cases stay where they are.", ["fix"], 0);
  step("One day there is time to pay off the rest.", ["fix", "--all"], 0);
  console.log("\nTry it on your own code: npm start -- <folder>");
}

const args = process.argv.slice(2);
if (args.length > 0) {
  // npm runs scripts in the package's folder, and tells them where it was called.
  process.exitCode = ratchetlint(process.env.INIT_CWD ?? process.cwd(), args);
} else {
  const copy = mkdtempSync(path.join(tmpdir(), "ratchetlint-tour-"));
  try {
    tour(copy);
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}
