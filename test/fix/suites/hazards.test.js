import { describe, expect, test } from "vitest";
import { divide } from "./divide.js";

const suites = (setup, first = "", second = first) => `import { api } from "./api.js";
${setup}
describe("login", () => {
  it("works", () => { ${first} });
});
describe("logout", () => {
  it("works", () => { ${second} });
});
`;

const outcome = (text, others = {}) => divide({ "server.test.ts": text, ...others });

describe("a file stays whole", () => {
  test.each([
    [/`id` may change on line 4.*test on line 7/, "let id;", "id = 1;", "use(id);"],
    [/`id` may change on line 2/, "let id = 0, next = () => id++;", "next();"],
    [/`id` may change/, "let id;", "id = 1;", "if (late) id = 2; use(id);"],
    [/`id` may change/, "let id = 0;", "id = id + 1;"],
    [/`seen` may change/, "const seen = [];", "seen.push(1);", "use(seen);"],
    [/`config.port` may change/, "const config = {};", "config.port = 1;", "use(config);"],
    [/`store` may change/, "const store = new Store();", "store.save();", "store.getAll();"],
    [/`store` may change/, "let store;\nbeforeAll(() => { store = open(); });", "fill(store);", "store.size;"],
    [/`api` may change/, "beforeEach(() => vi.clearAllMocks());", "vi.mocked(api).mockReturnValue(1);", "api();"],
    [/`process.env.MODE` may change/, "", 'process.env.MODE = "a";', ""],
    [/`vi.useFakeTimers` for the test on line 4/, "", "vi.useFakeTimers();", ""],
    [/`sinon.useFakeTimers` for the test on line 4/, "", "sinon.useFakeTimers();", ""],
    [/`mock.method` for the test on line 4/, "", 'mock.method(api, "get");', ""],
    [/`this.id` on line 2 is set by one test/, 'it("signs up", function () { this.id = 1; });'],
    [/`listen` on line 2/, "beforeAll(() => api.listen(3000));"],
    [/`mkdirSync` on line 3/, "const dir = `/tmp/${Date.now()}`;\nbeforeEach(() => mkdirSync(dir));"],
    [/`writeFileSync` on line 4/, "", 'writeFileSync("out.json", "");', 'read("out.json");'],
    [/`it.only` on line 2/, 'it.only("one", () => {});'],
    [/`toMatchSnapshot` on line \d/, "", "expect(1).toMatchSnapshot();"],
    [/`import.meta.url` on line \d/, "", "use(import.meta.url);"],
    [/export on line 2/, "export const shared = 1;"],
    [/`vi.mock` on line 4 is hoisted/, "", 'vi.mock("./api.js");', ""],
    [/`common` on line 3 may define tests/, 'function common() { it("is", () => {}); }\ncommon();'],
  ])("%s", (reason, ...code) => {
    expect(outcome(suites(...code))).toMatch(reason);
  });

  test("where a script names it", () => {
    const manifest = '{ "scripts": { "test": "node --test server.test.ts" } }';
    expect(outcome(suites(""), { "package.json": manifest })).toMatch(/package.json names it/);
  });

  test("where Mocha would run a hook outside the suites twice", () => {
    const manifest = { "package.json": '{ "scripts": { "test": "mocha" } }' };
    const text = suites('beforeEach(() => stub(api, "get"));');
    expect(outcome(text, manifest)).toMatch(/`beforeEach` on line 2 holds for every file/);
    expect(outcome(`import "node:assert";\nimport { it } from "node:test";\n${text}`, manifest)).toBeTypeOf("object");
  });

  test("where its set-up calls a module that defines tests", () => {
    const api = 'export const api = () => it("is", () => {});';
    expect(outcome(suites("api();"), { "api.ts": api })).toMatch(/`api` on line 2 may define tests/);
  });
});

describe("a file is divided", () => {
  test.each([
    ["a hook resets the variable", "let id;\nbeforeEach(() => { id = 0; });", "id++;"],
    ["each test sets it first", "let id;", "id = 1; use(id);"],
    ["only the later test changes it", "let id = 0;", "use(id);", "id = 1;"],
    ["a name is shadowed", "const id = 0;", "use(id); { let id; id = 1; }", "use(id);"],
    ["mocks are reset", "afterEach(() => vi.resetAllMocks());", "vi.mocked(api).mockReturnValue(1);", "api();"],
    ["a class shares its `var` with a call", "var kit = load(), Store = kit.Store;", "new Store();"],
    ["the port is any free one", "beforeAll(() => api.listen(0));"],
    ["the folder is its own", 'let dir;\nbeforeEach(() => { dir = mkdtempSync("a"); mkdirSync(dir); });'],
    ["only the folder of the file is asked for", "", 'use(new URL("./a", import.meta.url));'],
    ["the snapshot is inline", "", "expect(1).toMatchInlineSnapshot(`1`);"],
  ])("where %s", (_, ...code) => {
    expect(Object.keys(outcome(suites(...code)))).toEqual(["server.test.ts", "server.login.test.ts"]);
  });

  test("around a suite that has to stay", () => {
    expect(outcome(suites("", "expect(1).toMatchSnapshot();", ""))).toHaveProperty(["server.logout.test.ts"]);
  });

  test.each([
    ["src/server.e2e.spec.ts", "src/server.login.e2e.spec.ts"],
    ["test/res.send.js", "test/res.send.login.js"],
    ["test/server_test.ts", "test/server.login_test.ts"],
    ["src/__tests__/server.ts", "src/__tests__/server.login.ts"],
  ])("%s keeps its ending", (file, created) => {
    expect(Object.keys(divide({ [file]: suites("") }))).toEqual([file, created]);
  });
});
