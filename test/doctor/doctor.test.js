import { expect, test } from "vitest";
import { dispatcher, func, indebted, toolClass } from "../support/code.js";
import { adopted, BIN, project } from "../support/project.js";

const STATE = /^ {2}([a-z-]+) +(healthy|off|nothing to check|broken) /gm;

function doctor(repository) {
  const { status, stdout, stderr } = repository.run("doctor");
  expect(stderr).toBe("");
  const problems = [...stdout.matchAll(/^((?:broken|warning|note): (?!Version 2).*)\n {2}fix: (.+)/gm)];
  return {
    status,
    states: Object.fromEntries([...stdout.matchAll(STATE)].map(([, rule, state]) => [rule, state])),
    problems: problems.map(([, problem]) => problem),
    fixes: problems.map(([, , fix]) => fix),
  };
}

const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

test("a sound set-up has a state for every rule that runs and no problem, whatever the check finds", () => {
  const { status, states, problems } = doctor(adopted().write({ "src/new.ts": func("fresh", 30) }));
  expect({ status, problems }).toEqual({ status: 0, problems: [] });
  expect(Object.keys(states)).toEqual(["thin-execute", "complexity", "inline-cases", "module-size", "parse-error"]);
  expect(states).toMatchObject({ complexity: "healthy", "inline-cases": "healthy" });
});

test("the rules that the config never asked for share one line", () => {
  expect(adopted().succeeds("doctor")).toMatch(/^\d+ more rules wait for the config to ask: .* and \d+ more\./m);
});

test("a rule with no subject differs from one whose subjects are all within the limit", () => {
  const repository = adopted(
    { "a.ts": "export const a = 1;\n", "a.test.ts": toolClass("FakeTool", 0) },
    { rules: { "module-size": { level: "off" } } },
  );
  const idle = { "thin-execute": "nothing to check", "inline-cases": "nothing to check", "module-size": "off" };
  expect(doctor(repository).states).toMatchObject({ ...idle, complexity: "healthy" });
  expect(doctor(repository.write({ "b.ts": toolClass("SmallTool", 2) })).states["thin-execute"]).toBe("healthy");
});

test("each fault breaks only the rule that depends on it", () => {
  const repository = adopted().write({
    ".ratchets/complexity.tsv": "<<<<<<< HEAD\n",
    ".ratchets/module-size.tsv": "a.ts\tmany\n",
  });
  repository.config({
    rules: { "inline-cases": { dispatchers: ["src/server.ts#gone"] } },
    registries: [{ files: ["nowhere"] }],
  });
  const { status, states, problems } = doctor(repository);
  expect(status).toBe(1);
  expect(states).toMatchObject({
    complexity: "broken",
    "module-size": "broken",
    "inline-cases": "broken",
    "tool-names": "broken",
    "thin-execute": "healthy",
    "parse-error": "healthy",
  });
  expect(problems).toEqual(
    expect.arrayContaining(matching(/complexity\.tsv:1/, /module-size\.tsv:1/, /#gone/, /"nowhere"/)),
  );
});

test("the rules of a registry are healthy where their key is there, and not listed where it is not", () => {
  const tool = 'server.registerTool("ping", { description: "Answers." }, () => "pong");\n';
  const { states } = doctor(adopted({ "a.ts": tool }, { registries: [{}] }));
  expect(states).toMatchObject({ "tool-names": "healthy" });
  expect(states).not.toHaveProperty("grant-parity");
});

test("it goes on past a broken config, with what is sound in it", () => {
  const repository = adopted().write({ "sizes.txt": "oops\n" });
  const broken = { complexity: { maks: 3 }, "module-size": { max: "9", baseline: "sizes.txt" } };
  const { status, states, problems } = doctor(
    repository.config({ exclude: ["dead", 3], rules: broken, overrides: [{}] }),
  );
  expect({ status, state: states["thin-execute"] }).toEqual({ status: 1, state: "broken" });
  expect(problems).toEqual(
    expect.arrayContaining(matching(/maks.*"max"/, /module-size\.max/, /sizes\.txt:1/, /"dead" matches no/)),
  );
});

test.each(["{ oops", "[]", "null", '{ "rules": [] }'])("the config %s is broken, and hides nothing else", (text) => {
  const { status, problems } = doctor(adopted().write({ "ratchetlint.config.json": text, "App.vue": "" }));
  expect({ status, problems }).toEqual({
    status: 1,
    problems: matching(/^broken: ratchetlint\.config\.json/, /App\.vue/),
  });
});

test("every dead pattern is named, and only a dead include is broken", () => {
  const overrides = [{ files: ["src", "spec/**"], rules: {} }];
  const repository = adopted().config({ exclude: ["old"], overrides });
  expect(doctor(repository)).toMatchObject({ status: 0, problems: matching(/"old"/, /overrides\[0\].*"spec\/\*\*"/) });
  repository.config({ include: ["src", "lib", "app"] });
  expect(doctor(repository)).toMatchObject({ status: 1, problems: matching(/^broken.*"lib"/, /^broken.*"app"/) });
});

test("code that no rule sees is named, unless the config leaves it out", () => {
  const unseen = {
    "ui/A.vue": "",
    "ui/B.vue": "",
    "C.svelte": "",
    "dist/D.vue": "",
    "broken.ts": "function (",
    "pkg/a.ts": "",
    "pkg/E.vue": "",
  };
  const repository = adopted({ ...indebted(), ...unseen, "pkg/ratchetlint.config.json": "{}" }, { version: 1 });
  expect(doctor(repository).problems).toEqual(
    matching(
      /1 \.svelte file/,
      /2 \.vue files.*: ui\/A\.vue, ui\/B\.vue\.$/,
      /cannot be analysed.*broken\.ts/,
      /^note: pkg\/ is a project/,
    ),
  );
  expect(doctor(repository.config({ exclude: ["**/*.vue", "*.svelte", "broken.ts", "pkg"] })).problems).toEqual([]);
});

test("a dispatcher that detection has lost is broken", () => {
  const hidden = dispatcher("create_order", "list_orders")
    .replace("executeTool", "route")
    .replaceAll(/\bname\b/g, "op");
  const { status, states, fixes } = doctor(adopted().write({ "src/server.ts": hidden }));
  expect({ status, state: states["inline-cases"], fixes }).toEqual({
    status: 1,
    state: "broken",
    fixes: matching(/^Add "src\/server\.ts#/),
  });
});

test("an ignored baseline and a missing merge attribute go away with their fixes, below the git root too", () => {
  const top = project({ ".gitignore": ".ratchets\n" }).commit();
  const app = top.at("app").write(indebted());
  app.succeeds("init");
  const { problems, fixes } = doctor(app.write({ ".gitattributes": null }));
  expect(problems).toEqual(matching(/git ignores \.ratchets.*\.gitignore:1/, /merge=union/));
  app.git(fixes[0].replace(/^.*run: git /, ""));
  app.write({ ".gitattributes": fixes[1].replace(/^.*: /, "") });
  expect(doctor(app).problems).toEqual([]);
});

test("a shallow clone is named", () => {
  const origin = adopted();
  const clone = project();
  clone.git(["clone", "-q", "--depth=1", `file://${origin.dir}`, "."]);
  expect(doctor(clone)).toMatchObject({ status: 0, fixes: matching(/git fetch --unshallow/) });
});

test("without git, a config or a baseline it says how to start, and without a file it is broken", () => {
  expect(doctor(project({ "a.ts": func("a", 20) }))).toMatchObject({
    status: 0,
    fixes: matching(/ratchetlint init/, /git init/, /init --rule complexity/),
  });
  expect(doctor(project())).toMatchObject({ status: 1, states: { complexity: "nothing to check" } });
});

test.runIf(process.platform === "linux")("the slow parser path is named", () => {
  const { stdout } = adopted().spawn("sh", ["-c", 'ulimit -v 2000000 && exec "$0" "$1" doctor', process.execPath, BIN]);
  expect(stdout).toMatch(/warning: The parser is on its slow path.*\n {2}fix: .*ulimit/);
});

test("under version 1 it says what version 2 would change in this project", () => {
  const files = {
    "notes.ts": "// A note.\n".repeat(900),
    "client.ts": `// @generated\n${func("call", 20)}`,
    "a.ts": "",
  };
  const repository = adopted(files, { version: 1 });
  expect(repository.succeeds("doctor")).toMatch(
    /^note: Version 2 .*leave out 1 generated file \(client\.ts\).*0 debts of module-size in place of 1\.\n.*init --upgrade/m,
  );
  expect(repository.config({ version: 2 }).succeeds("doctor")).not.toContain("Version 2");
});

test("each fault of an extended config is named with its file", () => {
  const repository = adopted().write({ "base.json": '{ "stale": 1, "exclude": 2 }' });
  const { problems, fixes } = doctor(repository.config({ extends: "./base.json" }));
  expect(problems).toEqual(matching(/^broken: base\.json: "exclude"/, /^broken: base\.json: "stale"/));
  expect(fixes).toEqual(matching(/^Edit base\.json/, /^Edit base\.json/));
});

test("a linter has its frozen findings, and is named where it has no baseline", () => {
  const repository = adopted().config({ linters: { eslint: { format: "eslint" }, tsc: { format: "tsc" } } });
  repository.write({ ".ratchets/eslint.tsv": "src/billing.ts\tcharge\tno-console\t2\n" });
  expect(repository.succeeds("doctor")).toMatch(/eslint +healthy +2 findings frozen; checked only with --from eslint=/);
  expect(doctor(repository).problems).toEqual(matching(/^warning: tsc has no baseline/));
});

test("a file that imports a tool SDK and has no handler that was found is named, with the key that would help", () => {
  const server = 'import { FastMCP } from "fastmcp";\nexport const server = mount(new FastMCP(), load());\n';
  expect(doctor(adopted({ "server.ts": server }))).toMatchObject({
    status: 0,
    problems: matching(/^warning: server\.ts imports fastmcp, but no handler/),
    fixes: matching(/"(handlers|dispatchers)"/),
  });
});
