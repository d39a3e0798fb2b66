import { describe, expect, test } from "vitest";
import { statements } from "../support/code.js";
import { FROM, frozen, lint, noisy } from "./linted.js";

const BASELINE = ".ratchets/eslint.tsv";

describe("a debt", () => {
  test("belongs to the nearest named function", async () => {
    const repository = await frozen({
      "a.js": `console.log(1);
        export const outer = (rows) => { const all = rows.map((row) => console.log(row)); function inner() { debugger; } debugger; };
        export class Cart { get size() { debugger; } set size(n) { debugger; } }
        const Row = memo(() => { debugger; });
        [].map(() => console.log(2));`,
    });
    expect(repository.entries("eslint")).toEqual([
      "a.js\t<module>\tno-console\t2",
      "a.js\tCart.size\tno-debugger\t2",
      "a.js\tRow\tno-debugger\t1",
      "a.js\touter\tno-console\t1",
      "a.js\touter\tno-debugger\t1",
      "a.js\touter.inner\tno-debugger\t1",
    ]);
  });

  test("that grew shows each finding, the one on a changed line first", async () => {
    const repository = await frozen();
    await lint(repository.edit("b.js", (text) => text.replace(/}\n$/, "  console.warn(1);\n}\n")));
    expect(repository.run(FROM).stdout).toMatchInlineSnapshot(`
      "b.js:9:3  error  eslint/no-console
        send has 2 findings of no-console, up from 1.
        9 | console.warn(1);
          | ^
        b.js:9:3  Unexpected console statement.
        b.js:8:3  Unexpected console statement.
        help: Fix what eslint reports.

      If this debt is deliberate, record it: ratchetlint accept b.js --from eslint=<report> --reason "<why>"

      2 files checked: 1 error, 2 frozen debts.
      "
    `);
  });

  test("is accepted by its id, and then needs consent", async () => {
    const repository = await lint((await frozen()).write({ "c.js": "console.log(1);\ndebugger;\n" }));
    repository.succeeds(`accept c.js --rule eslint/no-console --reason tracing ${FROM}`);
    expect(repository.errors(FROM)).toEqual(["new eslint/no-debugger c.js <module> >1"]);
    expect(repository.errors("--base main")).toEqual(["loosened eslint/no-console c.js <module> >1"]);
    repository.succeeds("--base main --allow-loosening");
  });

  test("that was accepted until a date expires, and a later date needs consent", async () => {
    const repository = await lint((await frozen()).write({ "b.js": noisy("send", 2) }));
    repository.succeeds(`accept b.js --reason tracing --until 2999-01-01 ${FROM}`);
    repository.edit(BASELINE, (text) => text.replace("2999", "2001")).land();
    expect(repository.errors(FROM)).toEqual(["expired eslint/no-console b.js send 2>2"]);
    expect(repository.errors(`--base main ${FROM}`)).toEqual([]);
    repository.edit(BASELINE, (text) => text.replace("2001", "2999"));
    expect(repository.errors("--base main")).toEqual(["loosened eslint/no-console b.js send 2>2"]);
  });

  test("may use its headroom, and the entry stays", async () => {
    const repository = await frozen(undefined, { linters: { eslint: { format: "eslint", headroom: 1 } } });
    await lint(repository.write({ "b.js": noisy("send", 2) }));
    expect(repository.findings("warning", `--update --base main ${FROM}`)).toEqual([
      "grew eslint/no-console b.js send 1>2",
    ]);
    expect(repository.entries("eslint")).toContain("b.js\tsend\tno-console\t1");
  });
});

describe("moved code", () => {
  const split = (logs) =>
    `export function load(order) {\n${statements("head", 6)}  console.log(order);\n  finish(order);\n}\n` +
    `function finish(order) {\n${statements("tail", 6)}${"  console.log(order);\n".repeat(logs)}}\n`;
  const whole = split(1).replace("  finish(order);\n}\nfunction finish(order) {\n", "");

  test("shares its findings among the pieces of a split, and gains none", async () => {
    const repository = await lint((await frozen({ "a.js": whole })).write({ "a.js": split(2) }));
    expect(repository.errors(FROM)).toContain("new eslint/no-console a.js finish >2");
    await lint(repository.write({ "a.js": split(1) }));
    repository.succeeds(`--update --base main ${FROM}`);
    expect(repository.entries("eslint")).toEqual(["a.js\tfinish\tno-console\t1", "a.js\tload\tno-console\t1"]);
    repository.commit().succeeds("--base main");
  });

  test("does not trade one id for another", async () => {
    const traded = noisy("deliver", 1, "send").replace("console.log(order)", "debugger");
    const repository = await lint((await frozen()).write({ "b.js": traded }));
    expect(repository.errors(`--update ${FROM}`)).toEqual(["new eslint/no-debugger b.js deliver >1"]);
  });

  test("is not a look-alike that was there before", async () => {
    const pair = (first, second) => ({ "a.js": noisy("load", first, "same") + noisy("save", second, "same") });
    const repository = await lint((await frozen(pair(1, 0))).write(pair(0, 1)));
    expect(repository.errors(`--update ${FROM}`)).toEqual(["new eslint/no-console a.js save >1"]);
  });

  test("keeps its entry while the file that it went to is not linted", async () => {
    const repository = await lint((await frozen()).move("b.js", "c.js"), ["a.js"]);
    expect(repository.report(`--update ${FROM}`).notices).toEqual([expect.stringContaining("Entries of b.js stay")]);
    (await lint(repository)).succeeds(`--update ${FROM}`);
    expect(repository.entries("eslint")).toContain("c.js\tsend\tno-console\t1");
  });

  test("is paid off with a file that was deleted", async () => {
    const repository = await lint((await frozen()).write({ "b.js": null }));
    expect(repository.errors(FROM)).toEqual(["stale eslint/no-console b.js send 1>"]);
  });
});

describe("under --base", () => {
  test("a linter may be added, but not relaxed or removed", async () => {
    const repository = await frozen();
    repository.succeeds(`--base main~ ${FROM}`);
    for (const eslint of [{ format: "eslint", ignore: ["no-*"] }, { format: "eslint", cwd: "x" }, undefined]) {
      repository.config({ version: 2, linters: { eslint } });
      expect(repository.errors("--base main")).toEqual(["loosened config ratchetlint.config.json"]);
    }
  });

  test("an entry cannot be handed to other code, or raised by a duplicate", async () => {
    const repository = await frozen();
    repository.edit(BASELINE, (text) => `${text.replace("a.js\tsave", "b.js\tlater")}b.js\tsend\tno-console\t5\t# x\n`);
    expect(repository.errors("--base main")).toEqual([
      "loosened eslint/no-console b.js later >1",
      "loosened eslint/no-console b.js send 1>5",
    ]);
  });

  test("an id that is no longer ignored may be frozen", async () => {
    const config = (ignore) => ({ version: 2, linters: { eslint: { format: "eslint", ignore } } });
    const repository = await frozen(undefined, config(["*console"]));
    expect(repository.entries("eslint")).toEqual([]);
    repository.config(config([])).succeeds(`accept . --reason legacy ${FROM}`);
    repository.succeeds(`--base main ${FROM}`);
  });
});

test("two branches that tighten neighbouring entries merge", async () => {
  const repository = await frozen();
  (await lint(repository.write({ "b.js": noisy("send", 0) }))).succeeds(`--update ${FROM}`);
  repository.commit().git("checkout -q main");
  (await lint(repository.write({ "a.js": noisy("load", 1) + noisy("save", 0) }))).succeeds(`--update ${FROM}`);
  repository.commit().git("merge -q change -m merge");
  (await lint(repository)).succeeds(`--update ${FROM}`);
  expect(repository.entries("eslint")).toEqual(["a.js\tload\tno-console\t1"]);
});

test("suppressed findings count where the config says so", async () => {
  const files = { "a.js": "// eslint-disable-next-line no-debugger\ndebugger;\n" };
  const repository = await frozen(files);
  expect(repository.errors(FROM)).toEqual([]);
  repository.config({ linters: { eslint: { format: "eslint", countSuppressed: true } } });
  expect(repository.errors(FROM)).toEqual(["new eslint/no-debugger a.js <module> >1"]);
});
