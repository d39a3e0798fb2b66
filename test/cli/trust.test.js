import { describe, expect, test } from "vitest";
import { branches, dispatcher, func, lines, statements, toolClass } from "../support/code.js";
import { adopted } from "../support/project.js";

const BASE = "--base main";

describe("frozen code that goes on living unmeasured is not paid off", () => {
  const config = {
    version: 2,
    exclude: ["old"],
    overrides: [{ files: ["lax"], rules: { complexity: { level: "off" } } }],
  };
  const start = () => adopted({ "a.ts": func("a", 20), "b.ts": func("b", 3), "old/x.ts": func("x", 30) }, config);

  test.each(["vendor/a.ts", "dist/a.js", "old/a.ts", "lax/a.ts", "a.min.js", "a.astro"])("in %s", (file) => {
    const repo = start().write({ "a.ts": null, [file]: func("a", 25) });
    expect(repo.errors(`--update ${BASE}`)).toEqual(["loosened complexity a.ts a 20>"]);
  });

  test("under a header that calls it generated, until a reviewer agrees", () => {
    const repo = start().edit("a.ts", (text) => `// @generated\n${text}`);
    expect(repo.errors(`--update ${BASE}`)).toEqual(["loosened complexity a.ts a 20>"]);
    expect(repo.succeeds(`${BASE} --allow-loosening`)).toContain("its header says that it is generated");
  });

  test("under an attribute that does", () => {
    const repo = start().edit(".gitattributes", (text) => `${text}a.ts linguist-generated\n`);
    expect(repo.errors(`--update ${BASE}`)).toEqual(["loosened complexity a.ts a 20>"]);
  });

  test("in part", () => {
    const repo = adopted({ "a.ts": lines("kept", 900) + lines("gone", 600) });
    repo.write({ "a.ts": lines("kept", 900), "vendor/a.ts": lines("gone", 600) });
    expect(repo.errors(`--update ${BASE}`)).toEqual(["loosened module-size a.ts 1500>"]);
  });

  test("as a dispatcher among the tests", () => {
    const repo = adopted({ "a.ts": dispatcher("one"), "b.ts": "" }).move("a.ts", "tests/a.ts");
    expect(repo.errors(`--update ${BASE}`)).toEqual(["loosened inline-cases a.ts one"]);
  });

  test("but a split is, beside a new bundle of it, and so is a deletion beside other code", () => {
    const split = `function a(order) {\n${branches("a", 10)}}\nfunction rest(order) {\n${branches("a", 19).slice(branches("a", 10).length)}}\n`;
    const repo = start().write({ "a.ts": split, "dist/all.js": split });
    const notices = [expect.stringMatching(/^The new code in dist\/all.js is not checked, because it is in a dist/)];
    expect(repo.report(`--update ${BASE}`)).toMatchObject({ ok: true, notices });
    expect(repo.write({ "a.ts": null, "dist/all.js": func("other", 20) }).errors(BASE)).toEqual([]);
  });
});

describe("a handler that is no longer recognised", () => {
  const start = () => adopted({ "a.ts": toolClass("ExportTool", 25) }, { version: 1, stale: "warn" });
  const hidden = (name, size) =>
    `export class ${name} {\n  async work(order) {\n${statements("exporttool", size)}  }\n}\n`;

  test("keeps its entry while it stands under its name", () => {
    const repo = adopted({ "a.ts": toolClass("Export", 25) }, { version: 1, stale: "warn" });
    repo.edit("a.ts", (text) => text.replace("BaseTool", "BaseAction"));
    expect(repo.errors("--update")).toEqual(["stale thin-execute a.ts Export.execute 25>"]);
    expect(repo.entries("thin-execute")).toEqual(["a.ts\tExport.execute\t25"]);
    expect(repo.write({ ".ratchets/thin-execute.tsv": "" }).errors(BASE)).toEqual([
      "loosened thin-execute a.ts Export.execute 25>",
    ]);
  });

  test("is found by its text under --base, unless it is smaller", () => {
    const repo = start().write({ "a.ts": null, "b.ts": hidden("Exporter", 40) });
    expect(repo.errors(`--update ${BASE}`)).toEqual(["loosened thin-execute a.ts ExportTool.execute 25>"]);
    expect(repo.write({ "b.ts": hidden("Exporter", 24) }).errors(BASE)).toEqual([]);
  });

  test("is paid off where it became a named step of a thin one", () => {
    const thin = `server.registerTool("export", {}, async (input) => { const order = parse(input); const rows = await work(order); return show(rows); });\n`;
    const repo = start().write({ "a.ts": `${thin}async function work(order) {\n${statements("exporttool", 25)}}\n` });
    expect(repo.errors(`--update ${BASE}`)).toEqual([]);
  });
});

describe("one of two dispatchers", () => {
  const second = (...names) => dispatcher(...names).replace("executeTool", "executeOtherTool");
  const disguised = (...names) =>
    dispatcher(...names)
      .replace("executeTool(name", "route(op")
      .replace("switch (name", "switch (op");
  const start = () => adopted({ "a.ts": dispatcher("one", "two", "three") + second("four", "five") }, { version: 1 });

  test("cannot drop out of sight", () => {
    const repo = start().write({ "a.ts": dispatcher("one", "two", "three") + disguised("four", "five", "six") });
    expect(repo.refusal("--update")).toContain('Add "a.ts#<function>"');
    repo.edit(".ratchets/inline-cases.tsv", (text) => text.replace(/.*\tf\w+\n/g, ""));
    expect(repo.errors(BASE)).toEqual(["loosened inline-cases a.ts five", "loosened inline-cases a.ts four"]);
  });

  test("can go", () => {
    expect(
      start()
        .write({ "a.ts": dispatcher("one", "two", "three") })
        .errors(`--update ${BASE}`),
    ).toEqual([]);
  });
});

test("a copy is no piece of a split, even where it would fit", () => {
  const part = (name, body) => `function ${name}(order) {\n${body}}\n`;
  const repo = adopted({ "a.ts": part("f", branches("head", 20) + branches("tail", 30)) });
  repo.write({ "a.ts": part("f", branches("head", 20)) + part("g", branches("head", 20)) });
  expect(repo.report().findings).toMatchObject([
    { status: "stale", subject: "f" },
    { status: "new", subject: "g", message: expect.stringContaining("a copy is new") },
  ]);
});

test("a file that did not parse at the base answers to the base's entries", () => {
  const repo = adopted({ "a.ts": func("a", 20) })
    .edit("a.ts", (text) => `${text}(`)
    .land();
  expect(repo.write({ "a.ts": func("a", 20) }).errors(BASE)).toEqual([]);
  repo.write({ "a.ts": func("a", 30) + func("b", 16) }).succeeds("accept a.ts --reason why");
  expect(repo.errors(BASE)).toEqual(["loosened complexity a.ts a 20>30", "loosened complexity a.ts b >16"]);
});

test("a debt that the base left uncovered is inherited when it moves, unless it had more cover before", () => {
  const repo = adopted({ "a.ts": func("a", 20), "b.ts": func("b", 20) });
  repo.write({ "a.ts": func("a", 22), "b.ts": func("b", 22) }).land();
  repo.move("a.ts", "moved.ts").write({ ".ratchets/complexity.tsv": "" });
  expect(repo.report(BASE).findings).toMatchObject([
    { status: "new", file: "b.ts" },
    { status: "inherited", file: "moved.ts" },
  ]);
});

test("a move that the base left unrecorded is inherited, and one that this change makes is not", () => {
  const repo = adopted({ "a.ts": func("a", 20) })
    .move("a.ts", "b.ts")
    .land();
  repo
    .edit("b.ts", (text) => `// A remark.\n${text}`)
    .edit(".ratchets/complexity.tsv", (text) => text.replace("\t20", "\t20\t# why"));
  expect(repo.findings("note", BASE)).toEqual(["inherited complexity b.ts a 20>20"]);
  expect(repo.move("b.ts", "c.ts").errors(BASE)).toEqual(["moved complexity c.ts a 20>20"]);
});

describe("no entry is lost", () => {
  test("in a rebase of an accept over a rename", () => {
    const repo = adopted({ "a.ts": func("a", 17) }).write({ "a.ts": func("a", 19) });
    repo.succeeds("accept a.ts --reason hotfix");
    repo.commit().git("checkout -q main");
    repo.move("a.ts", "b.ts").succeeds("--update");
    repo.commit().git("rebase -q main change");
    repo.succeeds("--update");
    expect(repo.entries("complexity")).toEqual(["b.ts\ta\t19\t# hotfix"]);
  });

  test("when a move is recorded after other changes to the baseline and to both files", () => {
    const repo = adopted({ "a.ts": func("a", 20) + lines("a", 900), "c.ts": func("c", 20) + lines("c", 900) });
    repo.write({ "b.ts": repo.read("a.ts"), "a.ts": "" }).commit();
    for (const size of [19, 18]) {
      repo.write({ "a.ts": lines("stub", size), "c.ts": func("c", size) + lines("c", 900) }).run("--update c.ts");
      repo.commit();
    }
    expect(repo.errors()).toEqual(["moved module-size b.ts 921>921", "moved complexity b.ts a 20>20"]);
  });
});
