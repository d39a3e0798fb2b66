import { describe, expect, test } from "vitest";
import { dispatcher, func, lines } from "../support/code.js";
import { adopted, project } from "../support/project.js";

const BASE = "--base main";

describe("debt that is accepted until a day", () => {
  const sized = (complexity) => ({ "a.ts": func("a", complexity) });
  const redate = (repo, from, to) => repo.edit(".ratchets/complexity.tsv", (text) => text.replace(from, to));

  function accepted() {
    const repo = adopted({ ...sized(17), "b.ts": "" }).write(sized(20));
    repo.succeeds("accept a.ts --reason hotfix --until 2999-01-31 --owner @pay");
    return repo.land();
  }

  const expired = () => redate(accepted(), "2999", "2001").land();

  test("keeps its terms in the reason, and shows them apart", () => {
    const repo = accepted();
    expect(repo.entries("complexity")).toEqual(["a.ts\ta\t20\t# hotfix [owner @pay] [until 2999-01-31] [was 17]"]);
    expect(repo.report().findings).toMatchObject([
      { status: "frozen", reason: "hotfix", until: "2999-01-31", owner: "@pay" },
    ]);
  });

  test("holds on that day", () => {
    const repo = redate(accepted(), "2999-01-31", new Date(Date.now() + 60_000).toISOString().slice(0, 10));
    expect(repo.errors()).toEqual([]);
  });

  test("then fails, under --base only for a change to its file", () => {
    const repo = expired().write({ "b.ts": func("b", 2) });
    expect(repo.errors()).toEqual(["expired complexity a.ts a 20>20"]);
    expect(repo.findings("note", BASE)).toEqual(["expired complexity a.ts a 20>20"]);
    expect(repo.edit("a.ts", (text) => `\n${text}`).errors(BASE)).toEqual(["expired complexity a.ts a 20>20"]);
  });

  test("is paid once it is back where it was, and not before", () => {
    const repo = expired();
    expect(repo.write(sized(18)).errors("--update")).toEqual(["expired complexity a.ts a 18>18"]);
    expect(repo.write(sized(17)).errors(`--update ${BASE}`)).toEqual([]);
    expect(repo.entries("complexity")).toEqual(["a.ts\ta\t17"]);
  });

  test("gets a later day, or none, only with consent", () => {
    const repo = expired();
    repo.succeeds("accept a.ts --reason again --until 2999-12-31");
    expect(repo.entries("complexity")).toEqual(["a.ts\ta\t20\t# again [until 2999-12-31] [was 17]"]);
    expect(repo.errors(BASE)).toEqual(["loosened complexity a.ts a 20>20"]);
    repo.succeeds(`${BASE} --allow-loosening`);
    expect(redate(repo, /\t#.*/, "").errors(BASE)).toEqual(["loosened complexity a.ts a 20>20"]);
  });

  test("needs a day that exists and is to come, and a place to keep it", () => {
    const repo = adopted({ "a.ts": dispatcher("one") }, { rules: { "inline-cases": { baseline: "cases.json" } } });
    const refusal = (day) =>
      repo.write({ "a.ts": dispatcher("one", "two") }).refusal(`accept . --reason why --until ${day}`);
    for (const day of ["01/02/2999", "2999-02-30", "soon"]) expect(refusal(day)).toContain("YYYY-MM-DD");
    expect(refusal("2001-01-01")).toContain("in the past");
    expect(refusal("2999-01-01")).toContain("cases.json has no place for a date");
  });
});

test("where the hard cap stops accept, it says how to record the rest", () => {
  const repo = adopted().write({ "src/rates.ts": lines("rate", 1100), "src/new.ts": func("fresh", 16) });
  expect(repo.run("accept src --reason why").stdout).toContain("To record the rest, add --rule complexity.");
  repo.succeeds("accept src --reason why --rule complexity");
});

describe("compact output", () => {
  test("is a line for each error, and then fix", () => {
    const repo = adopted().write({ "src/billing.ts": func("charge", 21) + func("refund", 17) });
    expect(repo.run(`${BASE} --format compact`).stdout).toBe(
      "src/billing.ts:1:17: complexity: charge has complexity 21, up from 20 (limit 15).\n" +
        "Next: ratchetlint fix --base main src/billing.ts\n",
    );
  });

  test("leads to --update for a gain, and is empty when all is well", () => {
    const repo = adopted().write({ "src/rates.ts": null });
    expect(repo.run("--format compact").stdout).toMatch(
      /^src\/rates.ts:1:1: module-size: .*\nNext: ratchetlint --update\n$/,
    );
    expect(repo.succeeds("--format compact --update")).toBe("");
  });
});

describe("files of several projects", () => {
  function monorepo() {
    const repo = project();
    repo
      .at("api")
      .config({ rules: { complexity: { max: 10 } } })
      .write({ "a.ts": func("api", 12) });
    repo
      .at("web")
      .config({})
      .write({ "a.ts": func("web", 12) + func("page", 16) });
    return repo.commit();
  }

  test("are each checked under their own config", () => {
    expect(monorepo().run("check api/a.ts web/a.ts --format compact")).toMatchObject({
      status: 1,
      stdout:
        "api/a.ts:1:17: complexity: api has complexity 12 (limit 10).\n" +
        "web/a.ts:14:17: complexity: page has complexity 16 (limit 15).\n" +
        "Next: ratchetlint init api\nNext: ratchetlint init web\n",
    });
  });

  test("give one document for a CI service, and no JSON", () => {
    const repo = monorepo();
    const items = JSON.parse(repo.at("api").run("check a.ts ../web --format gitlab").stdout);
    expect(items.map(({ location }) => location.path)).toEqual(["api/a.ts", "web/a.ts"]);
    expect(repo.refusal("check api web --format json")).toContain("different projects");
  });
});
