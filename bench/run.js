// npm run bench -- [folder] [--copies 10] [--rounds 9] [--only checks,eslint,plugin,moves]. The method is in docs/performance.md.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../scripts/build-id.js";
import { commitEdits, copiesOf, frozenRepository, git, RATCHETLINT, sourcesIn } from "./corpus.js";
import { race } from "./measure.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    copies: { type: "string", default: "1" },
    rounds: { type: "string", default: "9" },
    only: { type: "string", default: "checks,eslint,moves" },
  },
});
const copies = Number(values.copies);
const rounds = Number(values.rounds);
const parts = values.only.split(",");
const source = positionals[0]
  ? path.resolve(process.env.INIT_CWD ?? ".", positionals[0])
  : path.join(ROOT, "node_modules/eslint/lib");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "ratchetlint-bench-"));

const tool = (name) => [process.execPath, fs.realpathSync(path.join(ROOT, "node_modules/.bin", name))];
const isInstalled = (program) => !spawnSync(program, ["--help"]).error;
const finished = ({ status }) => status === 0 || status === 1;
const ours = (name, cwd, ...args) => ({
  name,
  cwd,
  command: [...RATCHETLINT, ...args],
  ran: ({ status }) => status === 0,
});

function eslint(name, cwd, mode) {
  const flags = ["--no-inline-config", "--quiet", "--config", path.join(ROOT, "bench/eslint-setup.js")];
  return {
    name,
    cwd,
    command: ["env", `BENCH_ESLINT=${mode}`, ...tool("eslint"), ...flags, "."],
    ran: finished,
    rounds,
  };
}

/** The first is the yardstick. */
function peers(cwd, files) {
  if (files.filter((file) => file.endsWith(".go")).length * 2 > files.length) {
    return isInstalled("gocyclo")
      ? [{ name: "gocyclo", cwd, command: ["gocyclo", "-over", "15", "."], ran: finished }]
      : [];
  }
  const config = path.join(scratch, "oxlint.json");
  const rules = { complexity: ["warn", 15], "max-lines": ["warn", 800] };
  fs.writeFileSync(config, JSON.stringify({ plugins: [], categories: { correctness: "off" }, rules }));
  const oxlint = {
    name: "oxlint",
    cwd,
    command: [...tool("oxlint"), "--config", config, "--silent", "."],
    ran: finished,
  };
  const fallow = {
    name: "fallow",
    cwd,
    command: ["fallow", "health", "--complexity", "--no-cache", "--quiet"],
    ran: finished,
  };
  return isInstalled("fallow") ? [oxlint, fallow] : [oxlint];
}

function raceOnProject() {
  const cwd = frozenRepository(path.join(scratch, "project"), copiesOf(source, copies));
  commitEdits(cwd, 10);
  const files = sourcesIn(cwd);
  const checks = [
    ours("Everything, no cache", cwd, "--no-cache"),
    ours("Everything, warm cache", cwd),
    ours("`--base`, 10 changed files, no cache", cwd, "--base", "HEAD^", "--no-cache"),
  ];
  const others = peers(cwd, files);
  const withEslint =
    parts.includes("eslint") && others[0]?.name === "oxlint" ? [{ ...eslint("ESLint", cwd, "rules"), rounds: 1 }] : [];
  if (parts.includes("checks"))
    race(`${files.length} source files`, [...others, ...checks, ...withEslint], rounds, scratch);
  if (parts.includes("plugin")) {
    race(
      "The plugin",
      [eslint("ESLint, parsing only", cwd, "parse"), eslint("With the plugin", cwd, "plugin")],
      rounds,
      scratch,
    );
  }
}

/** Renames a folder of 1,000 files that all have debts, and edits an import in each, as a real rename would. */
function raceMoves() {
  const text = (file, up) => {
    const branches = Array.from(
      { length: 20 },
      (_, i) => `  if (row.field${i} > limit${file}) report(row, "${file}.${i}");\n`,
    );
    const constants = Array.from({ length: 800 }, (_, i) => `export const rate${i} = base${file} * ${i};\n`);
    return `import { report } from "${up}/report.js";\nexport function check(row) {\n${branches.join("")}}\n${constants.join("")}`;
  };
  const inFolder = (folder, up) => Array.from({ length: 1000 }, (_, file) => [`${folder}/m${file}.ts`, text(file, up)]);
  const still = frozenRepository(path.join(scratch, "still"), inFolder("old", ".."));
  const moved = frozenRepository(path.join(scratch, "moved"), inFolder("old", ".."));
  fs.mkdirSync(path.join(moved, "src"));
  git(moved, "mv", "old", "src/new");
  for (const [file, content] of inFolder("src/new", "../..")) fs.writeFileSync(path.join(moved, file), content);
  const before = () => git(moved, "checkout", "-q", "HEAD", "--", ".ratchets");
  const contenders = [
    ours("Cold check", still, "--no-cache"),
    { ...ours("`--update` after the rename", moved, "--update", "--no-cache"), before },
  ];
  race("A renamed folder", contenders, Math.min(rounds, 5), scratch);
}

try {
  console.log(`${os.availableParallelism()} cores (${os.cpus()[0].model}), Node ${process.version}`);
  if (parts.includes("checks") || parts.includes("plugin")) raceOnProject();
  if (parts.includes("moves")) raceMoves();
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
