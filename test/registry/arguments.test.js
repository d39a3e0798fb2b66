import { expect, it } from "vitest";
import { definition, faultsOf } from "./project.js";

const HELPERS = `
  export function useBoth(args) { return [args.a, args.b]; }
  export const field = (args, key) => args[key];
  export const copy = (args) => ({ ...args });
  export const withRoot = (run) => (args) => run({ ...args, root: "/" });
  export const again = (args) => again(args);`;

/** The faults of a tool that declares `a` and `b`. */
async function faults(handler) {
  const text = `import { useBoth, field, copy, withRoot, again } from "./lib"; const S = z.object({ a: 1, b: 1 });
    export const p = { definitions: [${definition('"t"', "a b")}], handlers: { t: ${handler} } };`;
  return (await faultsOf({ "a.ts": text, "lib.ts": HELPERS })).map((fault) => fault.replace("schema-parity t ", ""));
}

it.each([
  ["({ a, b = 1 }) => a + b", []],
  ["({ a, c }) => a + c", ["reads:c", "unread:b"]],
  ["({ input }) => input.trim()", ["reads:input", "unread:a", "unread:b"]],
  ['(args) => (() => import("./lib"))().then((m) => m.field(args, "b"))', ["unread:a"]],
  ['async (args) => { const [{ field }] = await Promise.all([import("./lib")]); field(args, "b"); }', ["unread:a"]],
  ["() => useBoth()", ["unread:a", "unread:b"]],
  ['(args) => { if (!args || typeof args !== "object") return; return (args as any)?.["a"]; }', ["unread:b"]],
  ["({ a, ...rest }) => rest.c", ["reads:c", "unread:b"]],
  ['(args = {}) => { const all = args ?? {}; return "c" in all && all.a && all.b; }', ["reads:c"]],
  ["(args) => items.map((args) => args.c)", ["unread:a", "unread:b"]],
  ["(args) => useBoth(args)", []],
  ['(args) => import("./lib").then((m) => m.field(args, "a"))', ["unread:b"]],
  ['async (args) => { const { field } = await import("./lib"); field(args, "c"); useBoth(args); }', ["reads:c"]],
  ["(args) => copy(args).a", ["unread:b"]],
  ['(raw) => { const params = sanitize("t", raw); return params.a + params.c; }', ["reads:c", "unread:b"]],
  ["(args) => { const result = useBoth(args); return result.length; }", []],
  ["(args) => S.parse(args).a", ["unread:b"]],
  [
    "(args) => { const parsed = S.safeParse(args); return parsed.success ? parsed.data.a : parsed.error; }",
    ["unread:b"],
  ],
  ["withRoot((args) => args.root + args.a)", ["unread:b"]],
  ["(deps, { a, b }) => deps.run(a, b)", []],
  ["({ db }, { a }) => db.run(a)", ["unread:b"]],
  ["(args) => { args.c = 1; return args.a + args.b + args.c; }", []],
  [
    "((run) => async (...all) => { try { return await run(...all); } catch {} })(({ a, c }) => a + c)",
    ["reads:c", "unread:b"],
  ],
  ["(args) => { args = convert(args, args.c); return args.renamed; }", ["reads:c"]],
  ["(args) => { if (!args) args = {}; args = sanitize(args); return args.c; }", ["reads:c"]],
  ["(args) => again(args) + args.a + args.b", []],
])("%s has the faults %j", async (handler, expected) => {
  expect(await faults(handler)).toEqual(expected);
});

it.each([
  "(args) => elsewhere(args)",
  "(args) => ({ args })",
  "(args) => args",
  "(args) => args[key()]",
  "(args) => Object.entries(args)",
  "({ a, ...rest }) => save(rest)",
  "(...all) => useBoth(...all)",
  "function () { return run(arguments[0]); }",
  "(args) => { this.last = args; }",
  "(args) => S.transform(rename).parse(args).renamed",
  "(args) => normalizeKeys(args).renamed",
  "(...all) => field(root, ...all)",
  "function spin(...all) { return spin(...all); }",
  "foreignWrapper((args) => args.a)",
])("does not call an argument unread in %s", async (handler) => {
  expect(await faults(handler)).toEqual([]);
});

it("still sees an undeclared read where the arguments escape", async () => {
  expect(await faults("(args) => elsewhere(args, args.c)")).toEqual(["reads:c"]);
});

it("sees a read by a tool that has no schema, where the SDK passes its context", async () => {
  const text = 'server.registerTool("t", { description: "Works." }, ({ path, signal }) => load(path, signal));';
  expect(await faultsOf(text)).toEqual(["schema-parity t reads:path"]);
});
