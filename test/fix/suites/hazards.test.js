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
    [/`vi.setSystemTime` for the test on line 4/, "", "vi.setSystemTime(0);", ""],
    [/`expect.extend` for the test on line 4/, "", "expect.extend({});", ""],
    [/`api.get` may change/, "", 'vi.spyOn(api, "get");', "api.get();"],
    [/`globalThis.media` may change/, "", 'Object.defineProperty(globalThis, "media", {});', ""],
    [/`process.env.MODE` may change/, "", 'process.env.MODE = "a"; process.env.MODE = "b";', ""],
    [/`cart` may change/, "const cart = [];\nfunction add(list) { list.push(1); }", "add(cart);", "use(cart);"],
    [/`afterAll` on line 2 checks what all the tests/, "afterAll(() => expect(api.count).toBe(2));"],
    [/`posix` on line 3 may define tests/, 'const posix = isPosix ? it : it.skip;\nposix("is", () => {});'],
    [/on line \d depends on the name of its file/, "", "expect(stack).toMatch(/server\\.test\\.ts/);"],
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

  test.each([
    ["package.json", '{ "scripts": { "test": "node --test server.test.ts" } }'],
    ["package.json", '{ "scripts": { "test": "mocha ./server.test" } }'],
    ["check.sh", "node --test server.test.ts\n"],
    ["all.ts", 'import "./server.test";\n'],
  ])("where %s names it: %s", (file, text) => {
    expect(outcome(suites(""), { [file]: text })).toBe(`${file} names it, and would not name a new file.`);
  });

  test("where a helper takes its snapshots", () => {
    const api = "export const api = (value) => expect(value).toMatchSnapshot();";
    expect(outcome(suites("", "api(1);"), { "api.ts": api })).toMatch(/^api.ts takes snapshots/);
  });

  test.each([
    [/`api.model` on line 2 would run twice/, suites('const User = api.model("User");')],
    [/`api.end` on line 3 would run twice/, `${suites('describe("all", () => {\nafter(() => api.end());')}});\n`],
    [/`process.env.MODE` may change on line 7/, suites("", "", 'process.env.MODE = "a";')],
  ])("where its files would share Mocha's program: %s", (reason, text) => {
    expect(outcome(text, { "package.json": '{ "scripts": { "test": "mocha" } }' })).toMatch(reason);
    expect(outcome(text)).toBeTypeOf("object");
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
    ["a spy is restored", "", 'vi.spyOn(api, "get").mockRestore();', "api.get();"],
    ["a global is put back", "", 'const old = process.env.A; process.env.A = "a"; process.env.A = old;', ""],
    ["the port is any free one", "beforeAll(() => api.listen(0));"],
    ["the folder is its own", 'let dir;\nbeforeEach(() => { dir = mkdtempSync("a"); mkdirSync(dir); });'],
    ["only the folder of the file is asked for", "", 'use(new URL("./a", import.meta.url));'],
    ["the snapshot is inline", "", "expect(1).toMatchInlineSnapshot(`1`);"],
  ])("where %s", (_, ...code) => {
    expect(Object.keys(outcome(suites(...code)))).toEqual(["server.test.ts", "server.login.test.ts"]);
  });

  test("under a name that no runner would take for a kind of test", () => {
    const text = suites("").replace("login", "integration");
    expect(Object.keys(outcome(text))).toEqual(["server.test.ts", expect.not.stringContaining(".integration.")]);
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
