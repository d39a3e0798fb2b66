// Times `ratchetlint report` on a clone of a repository that has been given 1,000 more commits of its baselines.
// Usage: node bench/report.js <repository>
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { copiesOf, git, RATCHETLINT } from "./corpus.js";
import { ENV, race } from "./measure.js";

const COMMITS = 1000;
const BASELINES = ["complexity", "module-size", "thin-execute"].map((rule) => `.ratchets/${rule}.tsv`);

function frozenClone(repository, folder) {
  git(repository, "clone", "-q", "--shared", "--no-checkout", ".", folder);
  git(folder, "reset", "-q");
  for (const [file, text] of copiesOf(repository, 1)) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), text);
  }
  execFileSync(RATCHETLINT[0], [RATCHETLINT[1], "init", "--no-cache"], { cwd: folder, env: ENV });
  return folder;
}

/** A baseline as it might have been `age` commits ago: that many values are higher by 1. */
function loosened(text, age) {
  const [header, ...entries] = text.trimEnd().split("\n");
  const raised = entries.map((entry, at) =>
    entry.replace(/\d+$/, (value) => Number(value) + Math.ceil(Math.max(0, age - at) / entries.length)),
  );
  return [header, ...raised, ""].join("\n");
}

/** Every commit tightens every baseline, and the last leaves them as they are on the disk. */
function commitHistory(folder) {
  const [head, start] = git(folder, "log", "-1", "--format=%H %ct").trim().split(" ");
  const texts = BASELINES.map((file) => [file, fs.readFileSync(path.join(folder, file), "utf8")]);
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commits = Array.from({ length: COMMITS }, (_, at) => [
    `commit refs/heads/tightened\ncommitter bench <bench@example.invalid> ${Number(start) + at * 3600} +0000\n`,
    data("Tighten") + (at === 0 ? `from ${head}\n` : ""),
    ...texts.map(([file, text]) => `M 100644 inline ${file}\n${data(loosened(text, COMMITS - 1 - at))}`),
  ]);
  execFileSync("git", ["fast-import", "--quiet"], { cwd: folder, input: commits.flat().join("") });
  git(folder, "symbolic-ref", "HEAD", "refs/heads/tightened");
  git(folder, "reset", "-q");
}

const [repository] = process.argv.slice(2);
if (!repository) throw new Error("Usage: node bench/report.js <repository>");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "ratchetlint-bench-"));
try {
  const cwd = frozenClone(path.resolve(repository), path.join(scratch, "project"));
  commitHistory(cwd);
  const output = path.join(scratch, "report.html");
  const command = [...RATCHETLINT, "report", "--output", output];
  const ran = ({ status }) => status === 0;
  const contenders = [
    { name: "no cache", command: [...command, "--no-cache"], cwd, ran },
    { name: "warm cache", command, cwd, ran },
  ];
  race(`The report, with ${COMMITS} baseline commits`, contenders, 3, scratch);
  console.log(`The page has ${fs.statSync(output).size} bytes.`);
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
