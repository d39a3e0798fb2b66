// The ways in which git keeps a project other than as plain files on the disk.
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { watchedBaseline, watchedConfig } from "../../src/project/editor/watched.js";
import { complexity } from "../../src/rules/complexity.js";
import { func, lines } from "../support/code.js";
import { adopted, project } from "../support/project.js";

const small = () => ({ "src/a.ts": func("a", 20), "src/b.ts": func("b", 17) });

test("files behind a filter are read as checked out, also after a run without the filter", () => {
  const repo = project({ ".gitattributes": "*.ts filter=wrap\n" }).commit();
  const setFilter = () => {
    repo.git(["config", "filter.wrap.clean", "sed s/^/%%/"]);
    repo.git(["config", "filter.wrap.smudge", "sed s/^%%//"]);
  };
  const checkOutAgain = () => {
    repo.write({ src: null }).git("checkout -- src");
    // Once git has seen them settled, it vouches for the files under their blobs' ids.
    for (const file of Object.keys(small())) fs.utimesSync(repo.path(file), 1, 1);
    repo.git("update-index --refresh");
  };
  setFilter();
  repo.write(small()).commit().git("config --remove-section filter.wrap");
  checkOutAgain();
  expect(repo.errors()).toEqual(["new parse-error src/a.ts", "new parse-error src/b.ts"]);

  setFilter();
  checkOutAgain();
  expect(repo.errors()).toEqual(["new complexity src/a.ts a >20", "new complexity src/b.ts b >17"]);
  repo.write({ "src/a.ts": func("a", 21), "src/b.ts": func("b", 18) }).git("add src/a.ts");
  expect(repo.errors("--base main")).toEqual(["grew complexity src/a.ts a 20>21", "grew complexity src/b.ts b 17>18"]);
  expect(repo.errors("--staged")).toEqual(["grew complexity src/a.ts a 20>21"]);
});

test("what a sparse checkout leaves out is read from git, and written back whole", () => {
  const repo = project({ "shared/base.json": '{ "rules": { "complexity": { "max": 16 } } }' });
  const app = repo.at("app").write(small()).config({ extends: "../shared/base.json" });
  repo.commit();
  app.succeeds("init");
  repo.commit().git("sparse-checkout set --no-cone /app/src/a.ts");
  expect(app.has("ratchetlint.config.json")).toBe(false);

  expect(app.succeeds("init")).toContain("nothing was frozen");
  const { settings } = watchedConfig(app.dir);
  expect(settings.at("src/a.ts").of(complexity).max).toBe(16);
  expect(watchedBaseline(app.dir, complexity, settings)("src/a.ts").entries).toHaveLength(1);
  app.write({ "src/a.ts": func("a", 19) }).succeeds("--update");
  expect(app.entries("complexity")).toEqual(["src/a.ts\ta\t19", "src/b.ts\tb\t17"]);
});

test("a partial clone fetches the blobs of the base in one request", () => {
  const files = (size) => Object.fromEntries(["a", "b", "c", "d"].map((name) => [`${name}.ts`, func(name, size)]));
  const origin = project(files(20)).commit().write(files(21)).commit();
  origin.git("config uploadpack.allowFilter true");
  const clone = project();
  clone.git(["clone", "-q", "--filter=blob:none", pathToFileURL(origin.dir).href, "."]);
  const packs = () => fs.readdirSync(clone.path(".git/objects/pack")).filter((name) => name.endsWith(".pack")).length;
  const before = packs();
  expect(clone.errors("--base HEAD^")).toHaveLength(4);
  expect(packs()).toBe(before + 1);
});

test("a row finds its file however the accents are composed", () => {
  const repo = project({ "caf\u00e9.ts": lines("a", 801), "sizes.txt": "# Sizes.\n\n# why\ncafe\u0301.ts 802\n" });
  repo.config({ rules: { "module-size": { baseline: "sizes.txt" } } }).succeeds("--update");
  expect(repo.read("sizes.txt")).toBe("# Sizes.\n\n# why\ncaf\u00e9.ts 801\n");
});

test("a .git file that points at nothing is named", () => {
  const copy = project({ "a.ts": func("a", 2), ".git": "gitdir: ../gone/.git/worktrees/copy\n" });
  expect(copy.report()).toMatchObject({ ok: true, notices: [expect.stringContaining("the .git file points at")] });
  expect(copy.refusal("--base main")).toContain("worktrees/copy, which is no repository");
});

test("each tree says for itself what is generated", () => {
  const repo = adopted({ ...small(), ".gitattributes": "src/b.ts linguist-generated\n" }, { version: 2 });
  expect(repo.entries("complexity")).toEqual(["src/a.ts\ta\t20"]);
  repo.write({ ".gitattributes": "src/a.ts linguist-generated\n" });
  expect(watchedConfig(repo.dir).whyOut("src/a.ts")).toMatchObject({ kind: "generated" });
  repo.run("--update");
  expect(repo.report("--base main").findings).toContainEqual(
    expect.objectContaining({ file: "src/a.ts", status: "loosened", severity: "error" }),
  );
});

describe("--staged", () => {
  test("reads sources, baselines and config from the index that git names", () => {
    const repo = adopted(small(), { version: 1 });
    const hookIndex = { GIT_INDEX_FILE: ".git/next-index" };
    fs.copyFileSync(repo.path(".git/index"), repo.path(".git/next-index"));
    repo.write({ "src/b.ts": func("b", 18) }).config({ stale: "warn" });
    repo.edit(".ratchets/complexity.tsv", (text) => text.replace("b\t17", "b\t18"));
    repo.spawn("git", ["add", "-A"], hookIndex);
    repo.write({ "ratchetlint.config.json": "{ broken", ".ratchets": null, src: null });

    expect(repo.errors("--staged")).toEqual([]);
    expect(repo.report("--staged", hookIndex).findings.filter(({ status }) => status === "loosened")).toMatchObject([
      { rule: "config" },
      { rule: "complexity", value: 18 },
    ]);
  });

  test("judges a first commit by its baselines", () => {
    const repo = project(small());
    expect(repo.refusal("--staged")).toContain("needs a git repository");
    repo.git("init -q");
    repo.succeeds("init");
    repo.git("add src/a.ts");
    expect(repo.errors("--staged")).toEqual(["new complexity src/a.ts a >20"]);
    repo.git("add -A");
    expect(repo.errors("--staged")).toEqual([]);
  });

  test("blames a merge only for what neither parent had", () => {
    const repo = adopted(small(), { version: 1 });
    repo
      .write({ "src/c.ts": func("ours", 2) })
      .commit()
      .git("checkout -q main");
    repo.write({ "src/c.ts": func("theirs", 2), "src/b.ts": func("b", 19) }).config({ stale: "warn" });
    repo.succeeds("accept src/b.ts --reason agreed");
    repo.commit().git("checkout -q change");
    repo.spawn("git", ["merge", "main"]);
    expect(repo.refusal("--staged")).toContain("src/c.ts has conflicts");

    repo.write({ "src/c.ts": func("both", 2) }).git("add -A");
    expect(repo.errors("--staged")).toEqual([]);
    repo.write({ "src/c.ts": func("both", 16) }).git("add -A");
    expect(repo.errors("--staged")).toEqual(["new complexity src/c.ts both >16"]);
  });
});
