import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { dispatcher, func, indebted, lines, toolClass } from "../support/code.js";
import { adopted, brief, fixture, project, ROOT } from "../support/project.js";

test("the legacy server has exactly these debts", () => {
  const { files, findings } = fixture("legacy-server").report();
  const cases = "get_issue search_issues comment_on_issue close_issue delete_issue list_labels create_label".split(" ");
  expect(files).toBe(3);
  expect(findings.map(brief)).toEqual([
    "new complexity src/server.ts createServer.setRequestHandler() >31",
    "new inline-cases src/server.ts create_issue",
    "new thin-execute src/server.ts create_issue >23",
    ...cases.map((name) => `new inline-cases src/server.ts ${name}`),
  ]);
});

describe("init", () => {
  test("freezes every debt, and then neither a check nor an update changes a file", () => {
    const repo = adopted();
    expect(repo.entries("complexity")).toEqual(["src/billing.ts\tcharge\t20", "src/billing.ts\trefund\t17"]);
    expect(repo.entries("thin-execute")).toEqual(["src/tools.ts\tExportTool.execute\t25"]);
    expect(repo.entries("parse-error")).toEqual([]);
    expect(repo.succeeds()).toBe("5 files checked: no errors, 6 frozen debts.\n");
    repo.succeeds("--update");
    expect(repo.git("status --porcelain")).toBe("");
  });

  test("freezes only rules without a baseline, and keeps the config and attributes that are there", () => {
    const repo = project({ ...indebted(), ".gitattributes": "*.png binary" }).config({});
    repo.succeeds("init --rule complexity");
    expect(fs.readdirSync(repo.path(".ratchets"))).toEqual(["complexity.tsv"]);
    repo.write({ "src/late.ts": func("late", 30) }).succeeds("init");
    expect(repo.errors()).toEqual(["new complexity src/late.ts late >30"]);
    expect(repo.read(".gitattributes")).toBe("*.png binary\n.ratchets/*.tsv merge=union\n");
    expect(repo.read("ratchetlint.config.json")).toBe("{}");
  });

  test("makes a named folder a project of its own", () => {
    const repo = adopted().write({ "api/a.ts": func("inner", 30) });
    repo.succeeds("init api");
    expect(repo.at("api").entries("complexity")).toEqual(["a.ts\tinner\t30"]);
    expect(repo.report()).toMatchObject({ ok: true, notices: ["api/ is a project of its own, and was left out."] });
    expect(repo.refusal("src api --format json")).toMatch(/different projects/);
  });
});

describe("the ratchet", () => {
  test("fails each kind of growth, and allows a value at the limit", () => {
    const repo = adopted().write({
      "src/billing.ts": func("charge", 21) + func("refund", 17) + func("exact", 15),
      "src/rates.ts": lines("rate", 901),
      "src/tools.ts": toolClass("ExportTool", 25) + toolClass("ImportTool", 21),
      "src/server.ts": dispatcher("create_order", "list_orders", "drop_order"),
    });
    expect(repo.errors()).toEqual([
      "grew complexity src/billing.ts charge 20>21",
      "grew module-size src/rates.ts 900>901",
      "new inline-cases src/server.ts drop_order",
      "new thin-execute src/tools.ts ImportTool.execute >21",
    ]);
  });

  test("records gains even while errors remain, and never growth", () => {
    const repo = adopted().write({ "src/billing.ts": func("charge", 16) + func("refund", 18), "src/rates.ts": null });
    expect(repo.errors("--update")).toEqual(["grew complexity src/billing.ts refund 17>18"]);
    expect(repo.entries("complexity")).toEqual(["src/billing.ts\tcharge\t16", "src/billing.ts\trefund\t17"]);
    expect(repo.entries("module-size")).toEqual([]);
  });

  test("updates only the named files", () => {
    const repo = adopted().write({ "src/billing.ts": func("charge", 20), "src/rates.ts": lines("rate", 850) });
    repo.at("src").succeeds("--update billing.ts");
    expect(repo.errors()).toEqual(["stale module-size src/rates.ts 900>850"]);
    expect(repo.findings("warning", "--stale warn")).toHaveLength(1);
  });

  test("leaves the entries of a file that does not parse, but still measures its size", () => {
    const repo = adopted({ "a.ts": func("big", 20) + lines("a", 900) }).edit("a.ts", (text) => `${text}(\n`);
    expect(repo.errors("--update")).toEqual(["grew module-size a.ts 921>922", "new parse-error a.ts"]);
    expect(repo.entries("complexity")).toEqual(["a.ts\tbig\t20"]);
  });

  test("skips tests for the rules about tools only", () => {
    const repo = project({ "test/fake.ts": toolClass("FakeTool", 30) + dispatcher("a") + func("setUp", 16) });
    expect(repo.errors()).toEqual(["new complexity test/fake.ts setUp >16"]);
  });
});

describe("inline cases", () => {
  const disguise = (text) => text.replace("executeTool(name", "route(op").replace("switch (name", "switch (op");

  test("a dispatcher that is no longer detected keeps its entries", () => {
    const repo = adopted().edit("src/server.ts", disguise);
    expect(repo.refusal("--update")).toMatch(/Add "src\/server.ts#<function>" to "dispatchers"/);
    expect(repo.entries("inline-cases")).toHaveLength(2);
    expect(repo.config({ rules: { "inline-cases": { dispatchers: ["src/server.ts#route"] } } }).errors()).toEqual([]);
  });

  test("it fails even where gains only warn, and is not reported as paid off", () => {
    const repo = adopted().edit("src/server.ts", disguise);
    for (const mode of ["", "--base main"]) {
      expect(repo.errors(`--stale warn ${mode}`)).toHaveLength(2);
      expect(repo.run(`--format markdown ${mode}`).stdout).not.toMatch(/paid off/i);
    }
  });

  test("it is noticed in the file that it has moved to, also some commits later", () => {
    const repo = adopted().edit("src/server.ts", disguise).move("src/server.ts", "src/route.ts");
    expect(repo.refusal("--update")).toContain('Add "src/route.ts#<function>"');
    expect(repo.commit().commit().refusal("--update")).toContain('Add "src/route.ts#<function>"');
    expect(repo.run("doctor").status).toBe(1);
    repo.config({ rules: { "inline-cases": { dispatchers: ["src/route.ts#route"] } } }).succeeds("--update");
    expect(repo.entries("inline-cases")).toEqual(["src/route.ts\tcreate_order", "src/route.ts\tlist_orders"]);
  });

  test("an old switch for labels does not keep the last cases from being paid off", () => {
    const labels = 'function iconOf(tool) { switch (tool) { case "one": return 1; case "two": return 2; } }';
    const repo = adopted({ "server.ts": dispatcher("one", "two"), "icons.ts": labels }).write({ "server.ts": null });
    repo.succeeds("--update");
    expect(repo.entries("inline-cases")).toEqual([]);
  });

  test("a JSON list holds for all files, keeps its layout, and goes stale only in a whole run", () => {
    const repo = project({
      "a.ts": dispatcher("one"),
      "b.ts": dispatcher("two"),
      "cases.json": '[\n\t"gone",\n\t"one",\n\t"two"\n]\n',
    });
    repo.config({ rules: { "inline-cases": { baseline: "cases.json" } } });
    expect(repo.errors("--update a.ts")).toEqual([]);
    expect(repo.errors()).toEqual(["stale inline-cases cases.json gone"]);
    repo.succeeds("--update");
    expect(repo.read("cases.json")).toBe('[\n\t"one",\n\t"two"\n]\n');
    repo
      .edit("a.ts", disguise)
      .edit("b.ts", disguise)
      .write({ "a.ts": disguise(dispatcher("one", "two")) });
    expect(repo.refusal("--update")).toMatch(/dispatchers/);
  });
});

describe("files", () => {
  test("git's ignores hold, links are not followed, and a file that git does not watch is still read", () => {
    const repo = project({ ".gitignore": "out\n", "out/a.ts": func("out", 20), "a.ts": func("a", 2) }).commit();
    fs.symlinkSync("out/a.ts", repo.path("link.ts"));
    repo.succeeds();
    repo.git("update-index --assume-unchanged a.ts");
    expect(repo.write({ "a.ts": func("a", 20) }).errors()).toEqual(["new complexity a.ts a >20"]);
    expect(repo.errors("out/a.ts")).toEqual([]);
    expect(repo.at("out").errors()).toEqual(["new complexity a.ts out >20"]);
  });

  test("a sparse checkout loses no entry", () => {
    const repo = adopted({ "kept/a.ts": func("a", 20), "absent/b.ts": func("b", 20) });
    repo.git("sparse-checkout set kept");
    repo.git("sparse-checkout add .ratchets");
    expect(repo.has("absent/b.ts")).toBe(false);
    expect(repo.report("--update")).toMatchObject({ ok: true, files: 2 });
    expect(repo.entries("complexity")).toHaveLength(2);
  });

  test("the way that a file is saved changes nothing", () => {
    const repo = adopted();
    const expected = repo.report();
    const files = [...Object.keys(indebted()), "ratchetlint.config.json", ".ratchets/complexity.tsv"];
    const originals = files.map((file) => [file, `\uFEFF${repo.read(file).replaceAll("\n", "\r\n")}`]);
    for (const encode of [
      (text) => Buffer.from(text),
      (text) => Buffer.from(text, "utf16le"),
      (text) => Buffer.from(text, "utf16le").swap16(),
    ]) {
      repo.write(Object.fromEntries(originals.map(([file, text]) => [file, encode(text)])));
      expect(repo.report()).toEqual(expected);
    }
  });
});

test("what cannot run is refused with its cause, and changes nothing", () => {
  const repo = adopted().write({ "src/billing.ts": func("charge", 16) });
  const refusals = {
    "--update --formt json": /Did you mean --format/,
    "--update --format xml": /text, compact, json/,
    "--update --allow-loosening": /Add --base/,
    "--update --base nowhere": /nowhere/,
    "--update --output src": /it is a folder/,
    "--update src/*.tsx": /paths, not patterns/,
    "init --rule complexty": /Did you mean "complexity"/,
    "init src/clean.ts": /is a file/,
    "accept src": /--reason/,
    inti: /Did you mean "init"/,
  };
  for (const [args, cause] of Object.entries(refusals)) expect(repo.refusal(args)).toMatch(cause);
  expect(repo.git("status --porcelain")).toBe(" M src/billing.ts\n");
  expect(repo.config({ include: ["src", "lib"] }).refusal()).toMatch(/"lib" matches no file/);
  expect(project({ "notes.md": "" }).refusal()).toMatch(/no file to check/);
});

test("there is help for every command, and a version", () => {
  const repo = project();
  const commands = [
    ...repo
      .succeeds("--help")
      .split("Commands:")[1]
      .split("\n\n")[0]
      .matchAll(/^ {2}(\w+)/gm),
  ].map(([, name]) => name);
  expect(commands).toEqual(expect.arrayContaining(["check", "init", "accept"]));
  for (const name of commands.filter((each) => each !== "help"))
    expect(repo.succeeds(`${name} --help`)).toContain(`Usage: ratchetlint ${name}`);
  expect(repo.succeeds("--version")).toBe(`${JSON.parse(fs.readFileSync(`${ROOT}/package.json`)).version}\n`);
});

test("what version 1 of the formats stored opens whole", () => {
  const stored = fixture("stored-v1").commit();
  expect(stored.report("--update").findings.map(({ status }) => status)).toEqual(Array(6).fill("frozen"));
  expect(stored.git("status --porcelain")).toBe("");
});

describe("the next step", () => {
  test("is not accept where that would be refused, or would hide a file", () => {
    const repo = adopted()
      .edit("src/rates.ts", (text) => text + lines("more", 120))
      .write({ "src/a.ts": "function (" });
    const { stdout } = repo.run();
    expect(stdout).toContain('"hardCap" of 1000');
    expect(stdout).not.toContain("ratchetlint accept");
    expect(repo.write({ "src/b.ts": func("b", 16) }).run().stdout).toContain("ratchetlint accept src/b.ts --reason");
  });

  test("is the flag, for a flag without its dashes", () => {
    expect(project().refusal("update")).toContain('Did you mean "--update"?');
  });

  test("is no fetch where there is no remote", () => {
    expect(adopted().refusal("--base origin/main")).toContain('"git branch"');
  });
});

test("a file whose parse error is frozen is named in every run that leaves it unchecked", () => {
  const repo = adopted({ "a.ts": "function broken( {{ never closed", "b.ts": "" }).edit(
    "a.ts",
    (text) => `${text} at all`,
  );
  const notices = ["The code in a.ts is not checked until it parses."];
  for (const mode of ["", "--base main"]) expect(repo.report(mode)).toMatchObject({ ok: true, notices });
  expect(repo.report("b.ts").notices).toEqual([]);
});
