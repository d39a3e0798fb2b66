import { describe, expect, test } from "vitest";
import { branches, func, lines, statements, toolClass } from "../support/code.js";
import { adopted } from "../support/project.js";

const BASE = "--base main";
const V2 = { version: 2 };
const repeat = (times, line) => Array.from({ length: times }, (_, index) => line(index)).join("");
const calls = (gap) => repeat(100, (i) => `enrol(${gap}"name${i}",${gap || " "}value${i}${gap && ","}${gap});\n`);

/** The change needs nothing but --update, and then passes both kinds of check. */
function expectRecorded(repo, ...errors) {
  expect(repo.errors()).toEqual(errors);
  repo.succeeds("--update");
  expect(repo.commit().errors(BASE)).toEqual([]);
}

describe("a file that has more lines and no more code", () => {
  const file = (gap, more = "") => ({ "a.ts": lines("a", 750) + calls(gap) + more });

  test("is reshaped, across the hard cap too", () => {
    const repo = adopted(file(""), V2).write(file("\n"));
    expectRecorded(repo, "reshaped module-size a.ts 850>1150");
    expect(repo.entries("module-size")).toEqual(["a.ts\t1150"]);
  });

  test("is reshaped across the limit, also some commits later", () => {
    const repo = adopted({ "a.ts": lines("a", 650) + calls("") }, V2);
    repo.write({ "a.ts": lines("a", 650) + calls("\n") }).commit();
    repo.edit("a.ts", (text) => `// A remark.\n${text}`).commit();
    expectRecorded(repo, "reshaped module-size a.ts >1050");
  });

  test("hides neither a token nor a branch", () => {
    const repo = adopted(file("", "go(a << b);\n"), V2);
    for (const more of ["go(a << b, c);\n", "go(a && b);\n"]) {
      expect(repo.write(file("\n", more)).errors("--update")).toEqual(["grew module-size a.ts 851>1151"]);
    }
  });

  test("is growth under version 1", () => {
    expect(adopted(file(""), { version: 1 }).write(file("\n")).errors()).toEqual(["grew module-size a.ts 850>1150"]);
  });

  test("is no licence to raise the entry further", () => {
    const repo = adopted(file(""), V2).write(file("\n"));
    repo.edit(".ratchets/module-size.tsv", (text) => text.replace("850", "1160"));
    expect(repo.errors(`${BASE} --stale warn`)).toEqual(["stale module-size a.ts 1160>1150"]);
  });
});

describe("a function that is cut out of a long file", () => {
  const head = branches("head", 6);
  const tail = branches("tail", 6);
  const file = (body, rest = "") => ({ "a.ts": `${lines("a", 900)}function whole(order) {\n${body}}\n${rest}` });
  const cut = (more) => file(`${head}  finish(order);\n`, `function finish(order) {\n${tail}${more}}\n`);

  test("may cost it four lines, and no more", () => {
    const repo = adopted(file(head + tail), V2);
    expect(repo.write(cut(statements("more", 2))).errors()).toEqual(["grew module-size a.ts 914>919"]);
    expectRecorded(repo.write(cut("  return order;\n")), "reshaped module-size a.ts 914>918");
  });

  const growth = {
    "a new one": file(head + tail, `function fresh(order) {\n${statements("fresh", 1)}}\n`),
    "a copy": file(head + tail, `function copy(order) {\n${branches("tail", 2)}}\n`),
    "a new name": { "a.ts": file(head + tail + statements("more", 3))["a.ts"].replace("whole", "entire") },
  };

  test.each(Object.keys(growth))("is not %s", (kind) => {
    expect(
      adopted(file(head + tail), V2)
        .write(growth[kind])
        .errors(),
    ).toEqual([expect.stringMatching(/^grew module-size/)]);
  });
});

describe("headroom", () => {
  const config = {
    version: 2,
    stale: "warn",
    rules: { "module-size": { headroom: 10, hardCap: 905 }, complexity: { headroom: 2 } },
  };
  const sized = (complexity, file = "a.ts") => ({ [file]: func("a", complexity) });

  test("warns, is never recorded, and is counted from the entry", () => {
    const repo = adopted(sized(20), config).write(sized(22));
    expect(repo.findings("warning", `--update ${BASE}`)).toEqual(["grew complexity a.ts a 20>22"]);
    expect(repo.land().write(sized(23)).errors(BASE)).toEqual(["grew complexity a.ts a 20>23"]);
  });

  test("cannot be had twice by raising the entry", () => {
    const repo = adopted(sized(20), config).write(sized(22)).land();
    repo.edit(".ratchets/complexity.tsv", (text) => text.replace("\t20", "\t22"));
    expect(repo.errors(BASE)).toEqual(["loosened complexity a.ts a 22>22"]);
    expect(repo.write(sized(23)).errors(BASE)).toEqual(["loosened complexity a.ts a 22>23"]);
  });

  test("moves with the code, and the entry stays as low", () => {
    const repo = adopted(sized(20), config).write({ "a.ts": null, ...sized(22, "b.ts") });
    expect(repo.errors(`--update ${BASE}`)).toEqual([]);
    expect(repo.entries("complexity")).toEqual(["b.ts\ta\t20"]);
  });

  test("is not for a debt without an entry, nor for slack, nor across the hard cap", () => {
    const repo = adopted({ ...sized(20), "big.ts": lines("big", 900) }, config);
    repo.write({ ...sized(16), "b.ts": func("b", 16) }).land();
    repo.write({ ...sized(19), "b.ts": func("b", 17), "big.ts": lines("big", 906) });
    expect(repo.errors(BASE)).toEqual([
      "loosened complexity a.ts a 16>19",
      "grew complexity b.ts b 16>17",
      "grew module-size big.ts 900>906",
    ]);
  });

  test("that was used stays used when the file is reshaped", () => {
    const roomy = { version: 2, rules: { "module-size": { headroom: 10 } } };
    const repo = adopted({ "a.ts": lines("a", 750) + calls("") }, roomy);
    repo.write({ "a.ts": lines("a", 758) + calls("") }).land();
    expect(repo.write({ "a.ts": lines("a", 758) + calls("\n") }).errors(`--update ${BASE}`)).toEqual([]);
    expect(repo.entries("module-size")).toEqual(["a.ts\t1150"]);
  });
});

describe("debt survives", () => {
  test("a method becoming a function, and an edit on the way", () => {
    const body = (self) => repeat(19, (i) => `  if (${self}has${i}) ${self}sum += ${self}fee${i};\n`);
    const repo = adopted({ "a.ts": `export class Cart {\n total() {\n${body("this.")} }\n}\n` });
    repo.write({ "a.ts": `export function totalOf(cart) {\n  log(cart);\n${body("cart.")}}\n` });
    expectRecorded(repo, "moved complexity a.ts totalOf 20>20");
  });

  test("JavaScript gaining types, but not a branch with them", () => {
    const body = (type) =>
      repeat(19, (i) => `  const v${i}${type(`: Map<string, Row${i}[]>`)} = a${type(` as Is<Row${i}>`)} ? b : c;\n`);
    const typed = (more) => ({ "a.ts": `function load(a: unknown, b: B, c: C): void {\n${body(String)}${more}}\n` });
    const repo = adopted({ "a.js": `function load(a, b, c) {\n${body(() => "")}}\n` }).write({ "a.js": null });
    expect(repo.write(typed("if (a) go();")).errors()).toEqual(["grew complexity a.ts load 20>21"]);
    expectRecorded(repo.write(typed("")), "moved complexity a.ts load 20>20");
  });

  test("a handler changing its form", () => {
    const body = (from) => repeat(25, (i) => `  put(${from}.key${i}, ${from}.value${i});\n`);
    const repo = adopted({ "a.ts": toolClass("PutTool", 0).replace("  }\n", `${body("this.params")}  }\n`) });
    repo.write({
      "a.ts": `server.registerTool("put", { description: "Puts." }, async (args) => {\n${body("args")}});\n`,
    });
    expectRecorded(repo, 'moved thin-execute a.ts registerTool("put") 25>25');
  });

  describe("two files merging", () => {
    const apart = () => adopted({ "one.ts": lines("one", 900), "two.ts": lines("two", 850) }).write({ "two.ts": null });

    test.each(["one.ts", "both.ts"])("into %s", (file) => {
      const repo = apart().write({ "one.ts": null, [file]: lines("one", 900) + lines("two", 850) });
      expectRecorded(repo, `moved module-size ${file} 1750>1750`);
      expect(repo.entries("module-size")).toEqual([`${file}\t1750`]);
    });

    test("but not growing, and both entries wait for that to be undone", () => {
      const repo = apart().write({ "one.ts": lines("one", 900) + lines("two", 851) });
      expect(repo.errors("--update")).toEqual(["grew module-size one.ts 1750>1751"]);
      expect(repo.entries("module-size")).toEqual(["one.ts\t900", "two.ts\t850"]);
    });

    test("and a deleted file pays for no other code", () => {
      const repo = apart().write({ "one.ts": lines("one", 900) + lines("other", 850) });
      expect(repo.errors("--update")).toEqual(["grew module-size one.ts 900>1750"]);
    });
  });
});

test("generated files are counted in one notice", () => {
  const repo = adopted({ "a.ts": "", ".gitattributes": "sdk/** linguist-generated\n" }, V2);
  repo.write({ "api.ts": `// @generated\n${func("api", 30)}`, "sdk/client.ts": func("call", 30) });
  expect(repo.report(BASE)).toMatchObject({ ok: true, notices: ["Left out 2 generated files: api.ts and more."] });
});

test("an entry for one of Yarn's files is a note until the next update", () => {
  const repo = adopted({ "a.ts": "", ".pnp.cjs": func("pnp", 30) });
  repo.edit(".ratchets/complexity.tsv", (text) => `${text}.pnp.cjs\tpnp\t30\n`);
  expect(repo.findings("note")).toEqual(["stale complexity .pnp.cjs pnp 30>"]);
  repo.succeeds("--update");
  expect(repo.entries("complexity")).toEqual([]);
});
