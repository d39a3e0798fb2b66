import { describe, expect, test } from "vitest";
import { branches, func, lines } from "../support/code.js";
import { adopted, project } from "../support/project.js";

/** The refactor needs nothing but --update, and then passes both kinds of check. */
function expectCarried(repo, ...errors) {
  expect(repo.errors()).toEqual(errors);
  repo.succeeds("--update");
  expect(repo.commit().errors("--base main")).toEqual([]);
}

const halves = (second) =>
  `function whole(order) {\n${branches("first", 30)}  rest(order);\n}\nfunction rest(order) {\n${branches("second", 25)}${second}}\n`;
const WHOLE = `function whole(order) {\n${branches("first", 30)}${branches("second", 25)}}\n`;

test("a renamed folder keeps every kind of debt", () => {
  const repo = adopted({
    "old/a.ts": func("a", 20) + lines("a", 900),
    "old/broken.ts": "function broken( {{ never closed",
  });
  repo.move("old", "new").edit("new/a.ts", (text) => text.replace("aRate1 ", "renamed "));
  expectCarried(
    repo,
    "moved module-size new/a.ts 921>921",
    "moved complexity new/a.ts a 20>20",
    "moved parse-error new/broken.ts",
  );
});

test("a move that was committed some time ago is still followed", () => {
  const repo = adopted({ "a.ts": func("a", 20) })
    .write({ "a.ts": func("b", 19, "a") })
    .commit()
    .commit();
  expectCarried(repo, "moved complexity a.ts b 20>19");
});

describe.each([
  ["ts", (f, o, t, field) => `export function ${f}(${o}: Order) {\n  let ${t} = 0;\n${field(o, t)}  return ${t};\n}\n`],
  ["go", (f, o, t, field) => `package p\nfunc ${f}(${o} Order) int {\n  ${t} := 0\n${field(o, t)}  return ${t}\n}\n`],
])("a %s function whose variables are renamed with it", (extension, code) => {
  const file = `a.${extension}`;
  const sums = (key) => (o, t) =>
    Array.from({ length: 18 }, (_, i) => `  if (${o}.${key}${i} > ${t}) { ${t} += ${o}.${key}${i} }\n`).join("");
  const renamed = (key) =>
    adopted({ [file]: code("p", "o", "t", sums("fee")) }).write({ [file]: code("price", "order", "total", sums(key)) });

  test("keeps its debt", () => expectCarried(renamed("fee"), `moved complexity ${file} price 19>19`));

  test("is not confused with other code of that shape", () => {
    expect(renamed("weight").errors()).toContain(`new complexity ${file} price >19`);
  });
});

test("two functions that trade names keep their own debts", () => {
  const repo = adopted({ "a.ts": func("a", 30) + func("b", 20) }).write({
    "a.ts": func("b", 30, "a") + func("a", 20, "b"),
  });
  expectCarried(repo, "moved complexity a.ts b 30>30", "moved complexity a.ts a 20>20");
});

test("identical functions each find an entry", () => {
  const twins = (folder) =>
    Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`${folder}/${i}.ts`, func("same", 20) + folder]));
  const repo = adopted(twins("old")).write({ old: null, ...twins("fresh") });
  expect(repo.report().findings.map(({ file, from }) => file.replace("fresh", "old") === from?.file)).toEqual(
    Array(20).fill(true),
  );
});

test("the pieces of a split must fit in the entry together, with a little room", () => {
  const repo = adopted({ "a.ts": WHOLE }).write({ "a.ts": halves(branches("extra", 3)) });
  const [, piece] = repo.report().findings;
  expect(piece).toMatchObject({
    status: "new",
    message: expect.stringMatching(/comes from whole, but together .* 56/),
  });
  repo.write({ "a.ts": halves(branches("extra", 2)) });
  expectCarried(repo, "stale complexity a.ts whole 56>31", "moved complexity a.ts rest 56>28");
});

test("of a move and a copy only one is carried", () => {
  const repo = adopted({ "a.ts": func("a", 20) }).write({ "a.ts": "", "b.ts": func("a", 20), "c.ts": func("a", 20) });
  expect(repo.errors("--update")).toEqual(["new complexity c.ts a >20"]);
});

test("a move that grew keeps its entry until the growth is undone", () => {
  const repo = adopted({ "a.ts": func("a", 20) }).write({ "a.ts": null, "b.ts": func("a", 22) });
  expect(repo.errors("--update")).toEqual(["grew complexity b.ts a 20>22"]);
  expectCarried(repo.write({ "b.ts": func("a", 20) }), "moved complexity b.ts a 20>20");
});

test("a move into a file that does not parse yet loses no entry", () => {
  const repo = adopted({ "a.ts": func("a", 20), "other.ts": func("other", 20) }).write({
    "a.ts": null,
    "b.ts": `${func("a", 20)}(`,
    "other.ts": "",
  });
  expect(repo.errors("--update")).toEqual(["new parse-error b.ts"]);
  expect(repo.entries("complexity")).toEqual(["a.ts\ta\t20"]);
  expectCarried(repo.write({ "b.ts": func("a", 20) }), "moved complexity b.ts a 20>20");
});

test("a move is recorded by naming where it ends, and not undone by naming where it starts", () => {
  const repo = adopted({ "a.ts": func("a", 20) }).write({ "a.ts": "", "b.ts": func("a", 20) });
  repo.succeeds("--update a.ts");
  expect(repo.entries("complexity")).toEqual(["a.ts\ta\t20"]);
  repo.succeeds("--update b.ts");
  expect(repo.entries("complexity")).toEqual(["b.ts\ta\t20"]);
});

test("without git the help says why a move is not followed", () => {
  const folder = project({ "a.ts": func("a", 20) });
  folder.succeeds("init");
  const [, finding] = folder.move("a.ts", "b.ts").report().findings;
  expect(finding).toMatchObject({ status: "new", help: expect.stringContaining("not in git") });
});
