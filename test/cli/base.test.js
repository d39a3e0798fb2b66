import { describe, expect, test } from "vitest";
import { callback, dispatcher, func, lines } from "../support/code.js";
import { adopted, project } from "../support/project.js";

const BASE = "--base main";
const sized = (count) => ({ "src/rates.ts": lines("rate", count) });

describe("loosening", () => {
  test("is caught when the baselines are frozen again, and passes with consent", () => {
    const repo = adopted().write({
      ...sized(950),
      "src/server.ts": dispatcher("create_order", "list_orders", "x"),
      ".ratchets": null,
    });
    repo.succeeds("init");
    expect(repo.errors(BASE)).toEqual([
      "loosened module-size src/rates.ts 900>950",
      "loosened inline-cases src/server.ts x",
    ]);
    expect(repo.succeeds(`${BASE} --allow-loosening`)).toMatch(/note {2}module-size\n.*up from 900 at the base/);
  });

  test("by slack planted for later is an error, whatever the settings", () => {
    const repo = adopted().edit(".ratchets/complexity.tsv", (text) => `${text}src/later.ts\tlater\t40\n`);
    expect(repo.errors(`${BASE} --stale warn --allow-loosening`)).toEqual(["stale complexity src/later.ts later 40>"]);
  });

  test("by slack planted in a list of names is an error too", () => {
    const repo = adopted(undefined, { stale: "warn", rules: { "inline-cases": { baseline: "cases.json" } } });
    expect(repo.edit("cases.json", (text) => text.replace("[", '["later",')).errors(BASE)).toEqual([
      "stale inline-cases cases.json later",
    ]);
  });

  test("by a nested config, or by deleting a strict one, is caught", () => {
    const repo = adopted(undefined, { rules: { complexity: { max: 10 } } }).write({
      "src/hidden/a.ts": func("a", 40),
      "src/hidden/ratchetlint.config.json": "{}",
    });
    expect(repo.errors(BASE)).toEqual(["loosened config src/hidden/ratchetlint.config.json"]);
    repo.write({ "src/hidden": null, "ratchetlint.config.json": null });
    expect(repo.errors(BASE)).toContain("loosened config ratchetlint.config.json");
  });

  test("by trading one callback's debt for another's is caught", () => {
    const repo = adopted({ "a.ts": callback("old", 20) + callback("fresh", 2) }).write({
      "a.ts": callback("old", 2) + callback("fresh", 19),
    });
    repo.succeeds("--update");
    expect(repo.errors(BASE)).toEqual(["loosened complexity a.ts forEach() >19"]);
  });

  test("does not take a file across the hard cap", () => {
    const repo = adopted().write(sized(1001));
    expect(repo.run("accept src --reason why")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("hard cap"),
    });
    expect(repo.git("status --porcelain .ratchets")).toBe("");
    repo.edit(".ratchets/module-size.tsv", (text) => text.replace("900", "1001"));
    expect(repo.errors(`${BASE} --allow-loosening`)).toEqual(["loosened module-size src/rates.ts 900>1001"]);
  });
});

describe("what main left", () => {
  test("is inherited, also through a rename, until it gets worse or loses its entry", () => {
    const repo = adopted().write(sized(910)).land().move("src/rates.ts", "src/tariffs.ts");
    expect(repo.findings("note", BASE)).toEqual(["inherited module-size src/tariffs.ts 910>910"]);
    repo.move("src/tariffs.ts", "src/rates.ts").write(sized(911));
    expect(repo.errors(BASE)).toEqual(["grew module-size src/rates.ts 900>911"]);
    repo.write({ ...sized(910), ".ratchets/module-size.tsv": "" });
    expect(repo.errors(BASE)).toEqual(["new module-size src/rates.ts >910"]);
  });

  test("stale is a note, until this change gains on top", () => {
    const repo = adopted()
      .write(sized(850))
      .land()
      .edit("src/rates.ts", (text) => text.replace("* 1;", "* 2;"));
    expect(repo.findings("note", BASE)).toEqual(["stale module-size src/rates.ts 900>850"]);
    expect(repo.write(sized(840)).errors(BASE)).toEqual(["stale module-size src/rates.ts 900>840"]);
  });

  test("broken is no obstacle to the change that mends it", () => {
    const repo = adopted();
    const sound = {
      ".ratchets/complexity.tsv": repo.read(".ratchets/complexity.tsv"),
      "src/billing.ts": repo.read("src/billing.ts"),
    };
    repo.write({ ".ratchets/complexity.tsv": "<<<<<<< HEAD\nnonsense\n", "src/billing.ts": "(" }).land();
    expect(repo.write(sound).errors(BASE)).toEqual([]);
  });

  test("is not this change's doing while it is being merged in", () => {
    const repo = adopted()
      .write({ "src/mine.ts": func("mine", 2) })
      .commit();
    repo.git("checkout -q main");
    repo.write(sized(950)).succeeds("accept src --reason theirs");
    repo.commit().git("checkout -q change");
    repo.git("merge -q --no-commit main");
    expect(repo.errors(BASE)).toEqual([]);
  });
});

test("a configured dispatcher's file can be renamed, but the reference cannot be pointed at other code", () => {
  const naming = (file) => ({ rules: { "inline-cases": { dispatchers: [`${file}#route`] } } });
  const repo = adopted({ "a.ts": 'function route(op) { switch (op) { case "x": } }' }, naming("a.ts"));
  repo.move("a.ts", "b.ts").config(naming("b.ts")).succeeds("--update");
  expect(repo.errors(BASE)).toEqual([]);
  repo.write({ "a.ts": "function route() {}" });
  expect(repo.errors(BASE)).toContain("loosened config ratchetlint.config.json");
});

describe("a pattern", () => {
  const under = (folder) => ({
    include: [`${folder}/**`],
    exclude: [`${folder}/made`],
    overrides: [{ files: [`${folder}/b.ts`], rules: { complexity: { max: 25 } } }],
  });
  const start = (folder) =>
    adopted(
      { [`${folder}/a.ts`]: func("a", 20), [`${folder}/b.ts`]: func("b", 24), [`${folder}/made/c.ts`]: func("c", 40) },
      under(folder),
    );
  const relaxations = (repo) => {
    repo.run("--update");
    return repo
      .report("--base main")
      .findings.flatMap(({ severity, detail, subject }) => (severity === "error" ? (detail ?? subject) : []));
  };

  test.each(["src", "app/(admin)"])("may follow %s when that is renamed", (folder) => {
    const repo = start(folder).move(folder, "lib").config(under("lib"));
    expect(relaxations(repo.edit("lib/b.ts", (text) => `import "./a.js";\n${text}`))).toEqual([]);
  });

  test("cannot hand its room to other code", () => {
    const repo = start("src").move("src", "lib").config(under("lib"));
    repo.write({ "lib/b.ts": func("other", 24), "lib/made/d.ts": func("d", 40) });
    expect(relaxations(repo)).toEqual(
      expect.arrayContaining(['"exclude" gained "lib/made"', '"max" of complexity went from 15 to 25 for "lib/b.ts"']),
    );
  });

  test("that needs consent still lets the debts move", () => {
    const repo = adopted({ "src/a.ts": func("a", 20) }, { include: ["src/**"] }).move("src/a.ts", "lib/deep/b.ts");
    expect(relaxations(repo.config({ include: ["lib/**"] }))).toEqual(['"include" no longer covers "src/**"']);
  });

  test("for files that are never checked is no loosening, unless it hides some that are", () => {
    const repo = adopted().config({ exclude: ["**/*.py"] });
    expect(relaxations(repo)).toEqual([]);
    expect(relaxations(repo.write({ "x.py/a.ts": func("a", 20) }))).toEqual(['"exclude" gained "**/*.py"']);
  });
});

describe("layouts", () => {
  test("a root below git's, in a worktree with a detached head, also from a hook", () => {
    const repo = project({ "packages/api/a.ts": func("a", 20), "other.ts": func("other", 30) }).commit();
    repo.succeeds("init packages/api");
    repo.commit().git("worktree add -q --detach ../linked");
    const api = repo.at("../linked/packages/api").write({ "a.ts": func("a", 21) });
    expect(api.errors(BASE)).toEqual(["grew complexity a.ts a 20>21"]);
    const hook = { GIT_DIR: api.git("rev-parse --absolute-git-dir").trim() };
    expect(api.run(`${BASE} --format github`, hook).stdout).toMatch(/^::error file=packages\/api\/a\.ts,line=1,/);
  });

  test("a project that moves as a whole is compared with where it was", () => {
    const repo = project({ "api/a.ts": func("a", 20) }).commit();
    repo.succeeds("init api");
    repo.commit().git("checkout -q -b change");
    const moved = repo.move("api", "services/api").at("services/api");
    expect(moved.errors(BASE)).toEqual([]);
    expect(
      moved
        .write({ "a.ts": func("a", 21) })
        .config({ stale: "warn" })
        .errors(BASE),
    ).toHaveLength(2);
  });

  test("the command in a refusal fetches what a shallow clone lacks", () => {
    const repo = adopted().write({ "src/clean.ts": "" }).commit();
    repo.git(["clone", "-q", "--depth=1", "--branch=change", `file://${repo.dir}`, "../shallow"]);
    const clone = repo.at("../shallow");
    clone.git(/git (fetch .*)/.exec(clone.refusal("--base origin/main"))[1]);
    expect(clone.errors("--base origin/main")).toEqual([]);
  });

  test("a missing git, repository or common history is refused", () => {
    const repo = adopted();
    expect(repo.refusal(BASE, { PATH: "" })).toMatch(/needs git/);
    expect(repo.refusal("--base=--all")).toMatch(/needs a branch/);
    expect(project({ "a.ts": "" }).refusal(BASE)).toMatch(/needs a git repository/);
    repo.git("checkout -q --orphan alone");
    expect(repo.commit().write({ "b.ts": "" }).commit().refusal(BASE)).toMatch(/no commit in common/);
  });
});

test.each([true, false])("one update repairs a merge (with merge=union: %s)", (union) => {
  const repo = adopted()
    .write(union ? {} : { ".gitattributes": null })
    .land();
  const tighten = (charge, refund) => {
    repo.write({ "src/billing.ts": func("charge", charge) + func("refund", refund) }).succeeds("--update");
    repo.commit();
  };
  tighten(2, 17);
  repo.git("checkout -q main");
  tighten(20, 16);
  expect(repo.spawn("git", ["merge", "-q", "--no-edit", "change"]).status).toBe(union ? 0 : 1);
  repo.succeeds("--update");
  expect(repo.entries("complexity")).toEqual(["src/billing.ts\trefund\t16"]);
});

test("accept records only the named files and rules, and a later gain keeps the reason", () => {
  const repo = adopted().write({
    ...sized(950),
    "src/a.ts": func("a", 30) + lines("a", 800),
    "src/b.ts": func("b", 30),
  });
  repo.succeeds(["accept", "src/a.ts", "src/rates.ts", "--rule", "module-size", "--reason", "split\tplanned"]);
  expect(repo.errors()).toEqual(["new complexity src/a.ts a >30", "new complexity src/b.ts b >30"]);
  repo.write(sized(940)).run("--update");
  expect(repo.entries("module-size")).toEqual([
    "src/a.ts\t831\t# split\\tplanned",
    "src/rates.ts\t940\t# split\\tplanned",
  ]);
});
