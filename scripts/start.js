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

/** An ordinary function that is over the limit, beside the server. */
const URGENCY = `import type { Issue } from "./tracker.js";

export function urgencyOf(issue: Issue): number {
  if (issue.state === "closed") return 0;

  // Score the labels
  let score = 0;
  for (const label of issue.labels) {
    if (label === "crash" || label === "security") score += 5;
    else if (label === "bug" || label === "regression") score += 2;
    else if (label === "question" && score > 0) score -= 1;
  }

  if (issue.priority === "high") score += issue.assignee ? 3 : 6;
  if (issue.priority === "low" && score > 2) score -= 2;
  if (issue.comments.length > 10 || issue.title.includes("!")) score += 1;
  return Math.min(score, issue.assignee ? 10 : 20);
}
`;
const NEW_BRANCH = '  if (issue.body === "") score -= 1;\n';
const NEW_CASE = '      case "count_issues":\n        return answer(tracker.issues.size);\n';

function tour(copy) {
  cpSync(path.join(ROOT, "fixtures/legacy-server"), copy, { recursive: true });
  // The server's types come from the MCP SDK.
  symlinkSync(path.join(ROOT, "node_modules"), path.join(copy, "node_modules"), "junction");
  writeFileSync(path.join(copy, ".gitignore"), "node_modules\n");
  writeFileSync(path.join(copy, "src/urgency.ts"), URGENCY);
  const insert = (file, text, before) => {
    const original = readFileSync(path.join(copy, file), "utf8");
    writeFileSync(path.join(copy, file), original.replace(before, text + before));
  };
  const step = (story, args, expected) => {
    console.log(`\n# ${story}\n$ ${["ratchetlint", ...args].join(" ")}`);
    const status = ratchetlint(copy, args);
    if (status !== expected) throw new Error(`The tour expected exit ${expected} here, but got ${status}.`);
  };

  step("An MCP server keeps all its tools in one switch. Freeze it as it is.", ["init"], 0);
  commit(copy);
  step("Nothing got worse, so the check passes.", [], 0);

  insert("src/urgency.ts", NEW_BRANCH, "  return Math.min");
  step("Somebody adds one more branch to a frozen function.", [], 1);
  step("Let ratchetlint do what the finding asks for.", ["fix"], 0);
  console.log(`\n# The function now reads:\n${readFileSync(path.join(copy, "src/urgency.ts"), "utf8").trimEnd()}`);

  insert("src/server.ts", NEW_CASE, '      case "create_label":');
  step("Somebody adds one more inline case.", [], 1);
  step("The new tool goes into a pack of its own.", ["fix"], 0);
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
