import { expect, it } from "vitest";
import { Server } from "./move.js";

const server = ({ above = "", first = "", body = 'return "opened";' } = {}) => `${above}
export function executeTool(name, args) {
  try {
    switch (name) {
      ${first}
      case "open_issue":
        ${body}
      case "close_issue":
        return "closed";
    }
  } catch {
    return "failed";
  }
}
`;

it.each([
  [
    "a variable above it may have its label",
    { above: 'const blocked = ["open_issue"].join();', first: 'case blocked: return "no";' },
    {},
    /label is a variable/,
  ],
  ["it loads an optional package", { body: 'return require("sharp").version;' }, {}, /optional only where/],
  [
    "the dispatcher is called above its file's constants",
    { above: 'log(executeTool("close_issue"));' },
    {},
    /may run before its file has loaded/,
  ],
  [
    "its folder is loaded whole",
    {},
    { "main.js": 'export default import.meta.glob("./*.js");' },
    /seems to load every file/,
  ],
  [
    "its file is loaded afresh",
    {},
    { "check.js": 'delete require.cache[require.resolve("./server.js")];' },
    /loads it in a way/,
  ],
  ["the package lists its files", {}, { "package.json": '{ "files": ["server.js"] }' }, /would leave out/],
])("a case stays where %s", async (_name, parts, others, reason) => {
  const moved = await new Server({ "server.js": server(parts), ...others }, ["open_issue"]).move(["open_issue"]);
  expect(moved.skipped.open_issue).toMatch(reason);
});

it.each(["@/db", "fs/promises", "@acme/db/client"])(
  "moves a case that imports %s, which is not optional",
  async (name) => {
    const files = {
      "server.js": server({ body: `return args.id && import("${name}");` }),
      "package.json": '{ "dependencies": { "@acme/db": "1" } }',
    };
    expect((await new Server(files, ["open_issue"]).move()).inline).toEqual([]);
  },
);

it("leaves a case that assigns what may be a promise, where handlers are awaited", async () => {
  const text = `export async function executeTool(name, args) {
  let work;
  switch (name) {
    case "open_issue":
      work = args.start?.();
      break;
    case "close_issue":
      work = [await args.id];
      break;
  }
  return typeof work;
}
`;
  const moved = await new Server({ "server.js": text }, ["open_issue", "close_issue"]).move();
  expect(moved.inline).toEqual(["open_issue"]);
  expect(moved.skipped.open_issue).toMatch(/may assign a promise to `work`/);
});

it("leaves an export that a test spies on with the dispatcher", async () => {
  const files = {
    "server.js": server({ above: "export const fetchUser = () => 1;", body: "return fetchUser();" }),
    "check.js": 'import * as all from "./server.js";\njest.spyOn(all, "fetchUser");\n',
  };
  const moved = await new Server(files, ["open_issue"]).move();
  expect(moved.inline).toEqual([]);
  expect(moved.read("server.js")).toContain("export const fetchUser = () => 1;");
});
