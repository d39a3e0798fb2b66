// `npm start` gives a tour on a copy of the legacy server. `npm start -- <arguments>` runs the command line itself.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { ROOT } from "./build-id.js";

function ratchetlint(cwd, args) {
  const bin = path.join(ROOT, "bin/ratchetlint.js");
  return spawnSync(process.execPath, [bin, ...args], { cwd, stdio: "inherit" }).status ?? 2;
}

const LIST_LABELS = '      case "list_labels":\n        return answer([...tracker.labels].sort());\n';
const NEW_CASE = '      case "count_issues":\n        return answer(tracker.issues.size);\n';
const PACK = `import type { Tracker } from "./tracker.js";

export const labelHandlers = new Map([["list_labels", (tracker: Tracker) => [...tracker.labels].sort()]]);
`;
const LOOK_UP = `    const handler = labelHandlers.get(name);
    if (handler) return answer(handler(tracker));
    switch (name) {`;

function tour(copy) {
  cpSync(path.join(ROOT, "fixtures/legacy-server"), copy, { recursive: true });
  const server = path.join(copy, "src/server.ts");
  const original = readFileSync(server, "utf8").replaceAll("\r\n", "\n");
  const step = (story, args, expected) => {
    console.log(`\n# ${story}\n$ ${["ratchetlint", ...args].join(" ")}`);
    const status = ratchetlint(copy, args);
    if (status !== expected) throw new Error(`The tour expected exit ${expected} here, but got ${status}.`);
  };

  step("An MCP server keeps all its tools in one switch. Freeze it as it is.", ["init"], 0);
  step("Nothing got worse, so the check passes.", [], 0);

  writeFileSync(server, original.replace(LIST_LABELS, LIST_LABELS + NEW_CASE));
  step("Somebody adds one more inline case.", [], 1);

  writeFileSync(path.join(copy, "src/labels.ts"), PACK);
  const extracted = original.replace(LIST_LABELS, "").replace("    switch (name) {", LOOK_UP);
  writeFileSync(server, `import { labelHandlers } from "./labels.js";\n${extracted}`);
  step("They take it back, and move list_labels out of the switch instead. The gain must be recorded.", [], 1);
  step("Tighten the baselines, so that the case cannot come back.", ["--update"], 0);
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
