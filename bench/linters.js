// Times a check with a linter's report of 100,000 findings, and of ten times as many, beside a check without one.
// Usage: node bench/linters.js <repository> [rounds]
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { copiesOf, frozenRepository, git, RATCHETLINT } from "./corpus.js";
import { ENV, race } from "./measure.js";

const FINDINGS = 100_000;
const IDS = 20;
const MESSAGE = "This expression has a type that the rule does not allow.";

/** Spreads `total` findings evenly over the lines of all files. A few ids have most of them, as in real reports. */
function spread(sources, total) {
  const files = sources.map(([file, text]) => ({ file, text, lines: text.split("\n").length }));
  const step = files.reduce((sum, { lines }) => sum + lines, 0) / total;
  let made = 0;
  let start = 0;
  return files.map(({ file, text, lines }) => {
    const findings = [];
    for (; made < total && made * step < start + lines; made++) {
      const id = Math.floor(IDS * ((made * 0.618) % 1) ** 3);
      findings.push({ id, line: Math.floor(made * step) - start + 1, column: 5 + (made % 8) });
    }
    start += lines;
    return { file, text, findings };
  });
}

const WRITERS = {
  eslint: (files, root) =>
    JSON.stringify(
      files.map(({ file, text, findings }) => ({
        filePath: path.join(root, file),
        messages: findings.map(({ id, line, column }) => {
          const range = { line, column, endLine: line, endColumn: column + 3 };
          return { ruleId: `plugin/rule-${id}`, severity: 1, message: MESSAGE, ...range, messageId: "unsafe" };
        }),
        suppressedMessages: [],
        source: text,
      })),
    ),
  tsc: (files) =>
    files
      .flatMap(({ file, findings }) =>
        findings.map(({ id, line, column }) => `${file}(${line},${column}): error TS${7000 + id}: ${MESSAGE}\n`),
      )
      .join(""),
  sarif: (files) => {
    const results = files.flatMap(({ file, findings }) =>
      findings.map(({ id, line, column }) => {
        const region = { startLine: line, startColumn: column };
        const locations = [{ physicalLocation: { artifactLocation: { uri: encodeURI(file) }, region } }];
        return { ruleId: `rule-${id}`, level: "warning", message: { text: MESSAGE }, locations };
      }),
    );
    return JSON.stringify({ version: "2.1.0", runs: [{ tool: { driver: { name: "bench" } }, results }] });
  },
};

/** A clone of `origin` in which such a report is frozen, and the flag that gives the report. */
function withReport(origin, sources, format, total) {
  const cwd = `${origin}-${format}-${total}`;
  git(origin, "clone", "-q", ".", cwd);
  fs.writeFileSync(`${cwd}.report`, WRITERS[format](spread(sources, total), cwd));
  const from = ["--from", `${format}=${cwd}.report`];
  execFileSync(RATCHETLINT[0], [RATCHETLINT[1], "init", ...from], { cwd, env: ENV });
  git(cwd, "add", "-A");
  git(cwd, "commit", "-q", "-m", "Freeze the findings");
  return { cwd, from };
}

const [repository, rounds = "3"] = process.argv.slice(2);
if (!repository) throw new Error("Usage: node bench/linters.js <repository> [rounds]");
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "ratchetlint-bench-")));
try {
  const sources = [...copiesOf(path.resolve(repository), 1)];
  const origin = frozenRepository(path.join(scratch, "project"), sources);
  const ran = ({ status, stdout }) => status === 0 && !/has no report|out of date|does not cover/.test(stdout);
  const contender = (format, total) => {
    const { cwd, from } = withReport(origin, sources, format, total);
    const name = `${format}, ${total.toLocaleString("en")} findings`;
    return { name, command: [...RATCHETLINT, "--no-cache", ...from], cwd, ran };
  };
  const contenders = [
    { name: "no linter", command: [...RATCHETLINT, "--no-cache"], cwd: origin, ran },
    ...Object.keys(WRITERS).map((format) => contender(format, FINDINGS)),
    { ...contender("eslint", FINDINGS * 10), rounds: 1 },
  ];
  race("A check with no cache, and a linter's report", contenders, Number(rounds), scratch);
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
