// Runs the commands of docs/ci.md as they stand there, on checkouts like those that the services make.
import fs from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { func, lines } from "../support/code.js";
import { adopted, BIN, ROOT } from "../support/project.js";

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

const run = (clone, script, env = {}) => clone.spawn("bash", ["-e", "-c", script], env);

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

test("GitHub judges a pull request, and the label allows its loosening", () => {
  const depth = github.jobs.ratchetlint.steps[0].with["fetch-depth"];
  const clone = cloneOf(pullRequest().remote, "runner", "merged", depth);
  const { status, stdout } = run(clone, stepOf(github, "Judge the change"), { CONSENT: "" });
  expect([status, stdout.match(/^::\w+ file=[^,]+/gm)]).toEqual([1, ["::error file=src/rates.ts"]]);
  expect(run(clone, stepOf(github, "Judge the change"), { CONSENT: "yes" }).status).toBe(0);
});

test("main stays green when two pull requests shrank one file, and the bot records the gain", () => {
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
  expect(run(cloneOf(remote, "bot", "main"), stepOf(tighten, "Record the gains")).status).toBe(0);
  expect(remote.git("show main:.ratchets/module-size.tsv")).toContain("src/rates.ts\t880");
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

test("the commit hooks pass frozen code and stop growth", () => {
  const clone = cloneOf(adopted(), "laptop", "main");
  const [shipped] = parse(fs.readFileSync(`${ROOT}/.pre-commit-hooks.yaml`, "utf8"));
  const staged = `${Object.values(lintStaged["lint-staged"])[0]} "$PWD/src/billing.ts"`;
  const env = { PATH: `${clone.path("node_modules/.bin")}:${process.env.PATH}` };
  const statuses = () =>
    [staged, preCommit.repos[0].hooks[0].entry, shipped.entry].map((script) => run(clone, script, env).status);
  expect(statuses()).toEqual([0, 0, 0]);
  clone.write({ "src/billing.ts": func("charge", 21) + func("refund", 17) });
  expect(statuses()).toEqual([1, 1, 1]);
});
