import { describe, expect, test } from "vitest";
import { filler, split } from "./split.js";

/** A class of which only the body of `total` could leave. `uses` is an expression in it. */
function till({ head = "", members = "", uses = "this.rate", modifier = "", above = "" }) {
  return `${above}export class Till ${head}{
  private readonly rate: number = 2;
  private count = 0;
  ${members}
  open() {
    this.count++;
${filler(25)}    return this.total();
  }
  ${modifier}total(other?: Till) {
    const trace = [];
${filler(10)}    return [trace, ${uses}];
  }
}
`;
}

const splitTill = (parts, others) => split({ "till.ts": till(parts), ...others }, "till.ts");

test("a method is given the field that it reads, and goes altogether if it is private", () => {
  expect(splitTill({})["till.ts"]).toContain("return total(this.rate, other);");
  expect(splitTill({ modifier: "private " })["till.ts"]).not.toContain("private total");
});

describe("a method stays whole", () => {
  const base = {
    "base.ts": "export abstract class Base {\n  constructor() { this.open(); }\n  abstract open(): void;\n}\n",
  };
  test.each([
    ["with another instance's #field", { members: "#id = 1;", uses: "other.#id" }],
    ["with a test for a #field", { members: "#id = 1;", uses: "#id in other" }],
    ["with a static namesake of a field", { members: "static rate = 3;", uses: "Till.rate" }],
    ["with a field that no parameter can be named after", { members: "#package = 1;", uses: "this.#package" }],
    ["with a field that is called through a cast", { uses: "(this.rate as any)()" }],
    ["with a field that is changed through a cast", { members: "raise() { (<any>this.rate)++; }" }],
    [
      "with a field that another file forces",
      {},
      { "main.ts": 'import { Till } from "./till";\nnew Till()["rate"] = 3;\n' },
    ],
    [
      "with a field that a subclass declares again",
      { members: "protected readonly step: number = 1;", uses: "this.step" },
      { "big.ts": "class Big extends Till {\n  protected override readonly step = 9;\n}\n" },
    ],
    [
      "if a base class's constructor reaches it",
      { above: 'import { Base } from "./base";\n', head: "extends Base " },
      base,
    ],
    ["if the constructor hands the instance out", { members: "constructor() { register(this); }" }],
    [
      "if another file passes it on alone",
      {},
      { "main.ts": 'import { Till } from "./till";\n[1].map(new Till().total);\n' },
    ],
    ["if it is async and is handed on", { modifier: "async ", uses: "1", members: "hook() { on(this.total); }" }],
  ])("%s", (_name, parts, others) => {
    expect(splitTill(parts, others)).toMatch(/would have to leave/);
  });
});

test.each([
  ["its class looks methods up by name", { members: "visit(kind: string) { return (this as any)[`to${kind}`](); }" }],
  [
    "a file that does not name the class calls it",
    {},
    {
      "shared.ts": 'import { Till } from "./till";\nexport default new Till();\n',
      "main.ts": 'import shared from "./shared";\n(shared as any).total();\n',
    },
  ],
])("a private method stays and forwards where %s", (_name, parts, others) => {
  expect(splitTill({ ...parts, modifier: "private " }, others)["till.ts"]).toContain("private total(other?: Till) {");
});
