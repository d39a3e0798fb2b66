// Makes the same five changes under ESLint's bulk suppressions and under ratchetlint, and prints what each says.
// Usage: node bench/linters-suppressions.js
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { ROOT } from "../scripts/build-id.js";
import { git, RATCHETLINT } from "./corpus.js";
import { ENV } from "./measure.js";

const ESLINT = [process.execPath, path.join(ROOT, "node_modules/eslint/bin/eslint.js")];
const FROM = ["--from", "eslint=../eslint.json"];

function logging(name, logs, word = name) {
  const steps = [1, 2, 3, 4].map((step) => `  ${word}Step${step}(order.${word}Part${step});\n`).join("");
  return `export function ${name}(order) {\n${steps}${"  console.log(order);\n".repeat(logs)}}\n`;
}

const FILES = {
  "eslint.config.mjs": 'export default [{ rules: { "no-console": "error" } }];\n',
  "a.js": logging("load", 2) + logging("save", 1),
};

/** Each gives the files that it writes, from a way to read them. */
const CHANGES = {
  "Lines shift": () => ({ "a.js": `// Orders.\n\n${FILES["a.js"]}` }),
  "One function loses a finding, and another gains one": () => ({ "a.js": logging("load", 1) + logging("save", 2) }),
  "A function is renamed and moved to another file": () => ({
    "a.js": logging("load", 2),
    "b.js": logging("store", 1, "save"),
  }),
  "The file is renamed": () => ({ "a.js": null, "orders.js": FILES["a.js"] }),
  "A finding is added, and the stored count is raised": (read) => ({
    "a.js": logging("load", 2) + logging("save", 2),
    "eslint-suppressions.json": read("eslint-suppressions.json").replace("3", "4"),
    ".ratchets/eslint.tsv": read(".ratchets/eslint.tsv").replace("no-console\t1", "no-console\t2"),
  }),
};

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "ratchetlint-bench-")));
const cwd = path.join(scratch, "project");
const run = ([program, ...args]) => spawnSync(program, args, { cwd, env: ENV, encoding: "utf8" });
const read = (file) => fs.readFileSync(path.join(cwd, file), "utf8");

function write(files) {
  for (const [file, text] of Object.entries(files)) {
    if (text === null) fs.rmSync(path.join(cwd, file));
    else fs.writeFileSync(path.join(cwd, file), text);
  }
  // The report for ratchetlint is made with an empty list of suppressions.
  run([...ESLINT, "--suppressions-location", "../none.json", "--format", "json", "--output-file", "../eslint.json"]);
}

function verdict({ status, stdout, stderr }) {
  if (status > 1) throw new Error(stderr + stdout);
  return status === 0 ? "passes" : "fails";
}

try {
  fs.mkdirSync(cwd);
  fs.writeFileSync(path.join(scratch, "none.json"), "{}");
  git(cwd, "init", "-q", "-b", "main");
  write(FILES);
  verdict(run([...RATCHETLINT, "init", ...FROM]));
  verdict(run([...ESLINT, "--suppress-all"]));
  git(cwd, "add", "-A");
  git(cwd, "commit", "-q", "-m", "Freeze");

  console.log("| Change | Bulk suppressions | ratchetlint |\n| --- | --- | --- |");
  for (const [name, change] of Object.entries(CHANGES)) {
    write(change(read));
    // Each tool may first record what it takes for a gain.
    const theirs = verdict(run([...ESLINT, "--prune-suppressions"]));
    const ours = verdict(run([...RATCHETLINT, "--update", "--base", "main", ...FROM]));
    console.log(`| ${name} | ${theirs} | ${ours} |`);
    git(cwd, "reset", "-q", "--hard");
    git(cwd, "clean", "-qfd");
  }
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
