// Runs the commands of docs/ci.md as they stand there, on checkouts like those that the services make.
import fs from "node:fs";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { func, lines } from "../support/code.js";
import { adopted, BIN, project, ROOT } from "../support/project.js";
import { isInstalled } from "../support/programs.js";

const blocks = [...fs.readFileSync(`${ROOT}/docs/ci.md`, "utf8").matchAll(/```\w+\n([^]*?)```/g)].map(
  ([, text]) => text,
);
const [github, gitlab, lintStaged, preCommit, tighten] = blocks.map((text) => parse(text));
const stepOf = ({ jobs }, name) => Object.values(jobs)[0].steps.find((step) => step.name === name).run;

function cloneOf(remote, name, branch, depth) {
  remote.git([
    "clone",
    "-q",
    `--branch=${branch}`,
    ...(depth ? [`--depth=${depth}`] : []),
    `file://${remote.dir}`,
    `../${name}`,
  ]);
  const clone = remote.at(`../${name}`).write({ ".git/info/exclude": "node_modules\n" });
  fs.symlinkSync(BIN, clone.at("node_modules/.bin").path("ratchetlint"));
  return clone;
}

/** Stands in for `npx --no --`, which takes longer to start than a check does to run. */
const QUICK_NPX = 'npx() { shift 2; "node_modules/.bin/$@"; }';

const run = (clone, script, env = {}) => clone.spawn("bash", ["-e", "-c", `${QUICK_NPX}\n${script}`], env);

/** A pull request that moves one function and accepts growth, while main goes on. */
function pullRequest() {
  const remote = adopted()
    .move("src/billing.ts", "src/payments.ts")
    .write({ "src/rates.ts": lines("rate", 950) });
  remote.succeeds("accept src --reason planned");
  remote.succeeds("--update");
  const base = remote.commit().commit().commit().git("rev-parse main").trim();
  remote.git("checkout -q main");
  remote.write({ "src/theirs.ts": func("theirs", 30) }).commit();
  remote.git("checkout -q -b merged");
  remote.git("merge -q --no-ff --no-edit change");
  return { remote, base };
}

test("the project's own workflow is the recipe", () => {
  expect(fs.readFileSync(`${ROOT}/.github/workflows/ratchetlint.yml`, "utf8")).toBe(blocks[0]);
});

/** What GitHub makes of an expression that depends on the event's name alone. */
function depthFor(event) {
  const expression = github.jobs.ratchetlint.steps[0].with["fetch-depth"].slice(3, -2);
  return Number(runInNewContext(expression, { github: { event_name: event } }));
}

test("GitHub judges a pull request, and the label allows its loosening", () => {
  const clone = cloneOf(pullRequest().remote, "runner", "merged", depthFor("pull_request"));
  const { status, stdout } = run(clone, stepOf(github, "Judge the change"), { CONSENT: "" });
  expect([status, stdout.match(/^::\w+ file=[^,]+/gm)]).toEqual([1, ["::error file=src/rates.ts"]]);
  expect(run(clone, `unset -f npx; ${stepOf(github, "Judge the change")}`, { CONSENT: "yes" }).status).toBe(0);
});

test("a merge queue passes what its pull requests were allowed, and stops what they make worse together", () => {
  const { remote, base } = pullRequest();
  const job = (name) => {
    const clone = cloneOf(remote, name, "change", depthFor("merge_group"));
    return run(clone, stepOf(github, "Judge the queue"), { BASE: base }).status;
  };
  expect(github.on).toHaveProperty("merge_group");
  expect(job("first")).toBe(0);
  remote.git("checkout -q change");
  remote.write({ "src/rates.ts": lines("rate", 960) }).commit();
  expect(job("second")).toBe(1);
});

test.runIf(isInstalled("actionlint"))("actionlint accepts both workflows", () => {
  const workflows = project({ "check.yml": blocks[0], "tighten.yml": blocks[4] });
  expect(workflows.spawn("actionlint", ["check.yml", "tighten.yml"])).toMatchObject({ status: 0, stdout: "" });
});

test("main stays green when two pull requests shrank one file, and the bot records the gain though main moves on", () => {
  const remote = adopted();
  const shrink = (keep) => {
    remote.edit("src/rates.ts", (text) => text.split("\n").filter(keep).join("\n")).succeeds("--update");
    remote.commit();
  };
  shrink((_, at) => at >= 10);
  remote.git("checkout -q main");
  shrink((_, at) => at < 500 || at >= 510);
  remote.git("merge -q --no-edit change");
  remote.git("checkout -q --detach");
  expect(run(cloneOf(remote, "runner", "main", 2), stepOf(github, "Check main"))).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^::warning/),
  });

  // Somebody else pushes while the bot commits.
  const bot = cloneOf(remote, "bot", "main");
  const overtake = `#!/bin/sh\nunset GIT_DIR GIT_INDEX_FILE; git -C "${remote.dir}" branch -f main HEAD; rm "$0"\n`;
  fs.writeFileSync(bot.path(".git/hooks/post-commit"), overtake, { mode: 0o755 });
  remote.write({ "src/rates.ts": lines("rate", 870) }).commit();
  expect(run(bot, stepOf(tighten, "Record the gains"))).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("rejected"),
  });
  expect(remote.git("show main:.ratchets/module-size.tsv")).toContain("src/rates.ts\t870");
});

test("GitLab judges a merge request, and the label allows its loosening", () => {
  const { remote, base } = pullRequest();
  const clone = cloneOf(remote, "runner", "change", gitlab.ratchetlint.variables.GIT_DEPTH);
  const job = (env) => run(clone, gitlab.ratchetlint.script.at(-1), env).status;
  expect(job({ CI_MERGE_REQUEST_DIFF_BASE_SHA: base, CI_MERGE_REQUEST_LABELS: "bug" })).toBe(1);
  expect(JSON.parse(clone.read(gitlab.ratchetlint.artifacts.reports.codequality))).toHaveLength(1);
  expect(job({ CI_MERGE_REQUEST_DIFF_BASE_SHA: base, CI_MERGE_REQUEST_LABELS: "bug,allow-loosening" })).toBe(0);
  expect(job({})).toBe(0);
});

test("the commit hooks stop growth that is staged, and pass it once it is accepted", () => {
  const clone = cloneOf(adopted(), "laptop", "main");
  const shipped = parse(fs.readFileSync(`${ROOT}/.pre-commit-hooks.yaml`, "utf8"));
  const scripts = [
    `${Object.values(lintStaged["lint-staged"])[0]} "$PWD/src/billing.ts" "$PWD/.ratchets/complexity.tsv"`,
    preCommit.repos[0].hooks[0].entry,
    shipped.find(({ id }) => id === "ratchetlint-staged").entry,
  ];
  const env = { PATH: `${clone.path("node_modules/.bin")}:${process.env.PATH}` };
  const statuses = () => scripts.map((script) => run(clone, script, env).status);
  clone.write({ "src/billing.ts": func("charge", 21) + func("refund", 17) });
  expect(statuses()).toEqual([0, 0, 0]);
  clone.git("add -A");
  expect(statuses()).toEqual([1, 1, 1]);
  clone.succeeds("accept src --reason hotfix");
  clone.git("add -A");
  expect(statuses()).toEqual([0, 0, 0]);
});
