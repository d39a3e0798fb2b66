import { describe, expect, test } from "vitest";
import { branches, dispatcher, func, indebted, lines } from "../support/code.js";
import { adopted, project } from "../support/project.js";
import { reportOf, stepsOf, trendOf } from "./report.js";

const commitEach = (repository, file, texts) => texts.forEach((text) => repository.write({ [file]: text }).commit());

describe("the burn-down", () => {
  test("follows the commits of a baseline, and ends at the working tree", () => {
    const repository = adopted();
    repository.write({ "src/billing.ts": func("charge", 18) + func("refund", 17) }).succeeds("--update");
    repository
      .commit()
      .write({ "src/billing.ts": func("charge", 18) })
      .succeeds("--update");
    expect(stepsOf(trendOf(repository, "complexity"))).toEqual(["2/7", "2/5", "1/3*"]);
  });

  test("leaves out a broken version, and counts a merge's duplicates once", () => {
    const repository = adopted();
    const texts = [
      "<<<<<<< a\nx.ts\t900\n=======\n>>>>>>> b\n",
      "oops\n",
      "src/rates.ts\t950\r\nsrc/rates.ts\t850\r\n",
    ];
    commitEach(repository, ".ratchets/module-size.tsv", texts);
    const trend = trendOf(repository, "module-size");
    expect({ steps: stepsOf(trend), unreadable: trend.unreadable }).toEqual({
      steps: ["1/100", "1/50"],
      unreadable: 2,
    });
  });

  test("reaches back into home-grown baselines, through the config or a rename", () => {
    const repository = project(indebted());
    const sizes = (size) =>
      `# sizes\n${["a", "b", "c"].map((name) => `src/${name}.ts 801\n`).join("")}src/rates.ts ${size}\n`;
    commitEach(repository, "sizes.txt", [sizes(990), sizes(900)]);
    commitEach(repository, "tools.json", ['["a", "b", "c"]', '["a", "b"]']);
    repository.config({ rules: { "inline-cases": { baseline: "tools.json" } } }).commit();
    repository.move("sizes.txt", ".ratchets/module-size.tsv").commit();
    repository.config({}).write({ ".ratchets/inline-cases.tsv": "src/server.ts\ta\n" }).commit();
    expect(stepsOf(trendOf(repository, "module-size"))).toEqual(["4/193", "4/103"]);
    expect(stepsOf(trendOf(repository, "inline-cases"))).toEqual(["3/3", "2/2", "1/1"]);
  });

  test("takes a merged branch as one step, whatever git is configured to print", () => {
    const repository = adopted();
    commitEach(repository, ".ratchets/module-size.tsv", ["src/rates.ts\t890\n", "src/rates.ts\t880\n"]);
    repository.git("checkout -q main");
    repository.git("merge -q --no-ff change -m merge");
    const config =
      "[log]\nfollow\nshowRoot=false\ndecorate=full\ndiffMerges=combined\n[color]\nui=always\n[diff]\nrenames=copies\n";
    repository.edit(".git/config", (text) => text + config);
    expect(stepsOf(trendOf(repository, "module-size"))).toEqual(["1/100", "1/80"]);
  });

  test("says where history is missing or cut short", () => {
    const fresh = project(indebted());
    expect(reportOf(fresh)).toMatchObject({ history: "none", head: null });
    fresh.git("init -q");
    expect(reportOf(fresh)).toMatchObject({ history: "none", head: null });
    const clone = project();
    clone.git(["clone", "-q", "--depth=1", `file://${adopted().dir}`, "."]);
    expect(reportOf(clone).history).toBe("shallow");
  });
});

test("below the git root, files have their own paths and their changes, through a rename too", () => {
  const top = project({ "a.ts": "" });
  const app = top
    .at("app")
    .config({})
    .write({ "calm.ts": func("calm", 20) });
  top.commit();
  app.succeeds("init");
  commitEach(
    app,
    "old.ts",
    [1, 2, 3].map((size) => lines("a", size)),
  );
  app.move("old.ts", "busy é.ts").commit();
  const { files, rules } = reportOf(app);
  expect(files).toMatchObject([
    { path: "busy é.ts", lines: 3, changes: 3 },
    { path: "calm.ts", lines: 21, changes: 1 },
  ]);
  expect(stepsOf(rules.find(({ name }) => name === "complexity"))).toEqual(["1/5"]);
});

test("debts have their status and weight, and accepted ones their reason", () => {
  const repository = adopted({ "a.ts": func("a", 18) }).write({ "b.ts": func("b", 30), "c.ts": "function (" });
  repository.succeeds("accept b.ts --reason hotfix");
  const { debts, accepted } = reportOf(repository);
  expect(debts.map(({ file, status, weight }) => `${file} ${status} ${weight}`)).toEqual([
    "a.ts frozen 1.2",
    "b.ts frozen 2",
    "c.ts new 1",
  ]);
  expect(accepted).toMatchObject([{ rule: "complexity", file: "b.ts", subject: "b", allowed: 30, reason: "hotfix" }]);
});

test("of two debts with one name only the accepted one is listed, with its growth, until it is paid off", () => {
  const callbacks = (...values) =>
    values.map((value) => `rows.map((order) => {\n${branches(`c${value}`, value - 1)}});\n`).join("");
  const repository = adopted({ "a.ts": callbacks(25) }).write({ "a.ts": callbacks(25, 19) });
  const accepted = () => reportOf(repository).accepted.map(({ status, allowed, value }) => [status, allowed, value]);
  repository.succeeds("accept a.ts --reason hotfix");
  expect(accepted()).toEqual([["frozen", 19, 19]]);
  repository.commit().write({ "a.ts": callbacks(25, 21) });
  expect(accepted()).toEqual([["grew", 19, 21]]);
  repository.write({ "a.ts": callbacks(25) }).succeeds("--update");
  expect(accepted()).toEqual([]);
});

test("the debts of a file that stops parsing stay in the count", () => {
  const repository = adopted({ "a.ts": func("a", 30) + dispatcher("x", "y") }).edit(
    "a.ts",
    (text) => `${text}function (`,
  );
  const { debts, rules, tools } = reportOf(repository);
  expect(tools).toEqual({ inline: 2, total: 2 });
  expect(debts).toContainEqual(expect.objectContaining({ subject: "a", status: "unmeasured", value: 30, weight: 2 }));
  expect(rules.find(({ name }) => name === "complexity").debts).toBe(1);
});

test("a file has the package and the owners that the repository gives it, below the git root too", () => {
  const top = project({ ".github/CODEOWNERS": "\uFEFF* @all\r\n/app/api/ @api\r\n", CODEOWNERS: "* @unread\n" });
  const app = top
    .at("app")
    .write({ "a.ts": "", "api/package.json": "{}", "api/src/b.ts": "", "cmd/x/c.go": "package x\n" });
  top.commit();
  expect(reportOf(app).files.map((file) => [file.package, ...file.owners])).toEqual([
    [".", "@all"],
    ["api", "@api"],
    ["cmd/x", "@all"],
  ]);
});

test("tools are counted only where there are some", () => {
  const registered = 'server.registerTool("ping", { description: "Answers." }, () => "pong");\n';
  expect(reportOf(project({ "a.ts": dispatcher("a", "b"), "b.ts": registered })).tools).toEqual({
    inline: 2,
    total: 3,
  });
  expect(reportOf(project({ "a.ts": func("a", 2) })).tools).toBeNull();
});

test("nothing is written where the check could not run", () => {
  const repository = adopted();
  expect(repository.refusal("report")).toContain("--output");
  expect(repository.refusal("report --output src")).toContain("it is a folder");
  expect(repository.write({ ".ratchets/complexity.tsv": "oops" }).refusal("report --output a.html")).toContain(
    "complexity.tsv:1",
  );
  expect(repository.has("a.html")).toBe(false);
});

test("a linter's entries are debts that weigh as many as their findings", () => {
  const repository = project({ "a.ts": func("a", 2), "b.py": "" }).config({ linters: { all: { format: "sarif" } } });
  commitEach(repository, ".ratchets/all.tsv", [
    "a.ts\ta\teqeqeq\t2\nb.py\t<module>\tE501\t3\n",
    "b.py\t<module>\tE501\t3\n",
  ]);
  const { debts, files, rules } = reportOf(repository);
  expect(debts).toMatchObject([{ rule: "all/E501", file: "b.py", status: "unmeasured", value: 3, weight: 3 }]);
  expect(files.map(({ path }) => path)).toEqual(["a.ts", "b.py"]);
  expect(rules.at(-1).points.at(-1)).toMatchObject({ debts: 1, excess: 3, byCode: { debts: -1, excess: -2 } });
});
