import { describe, expect, test } from "vitest";
import { runs } from "../../../src/commands/fix/functions/cuts/runs.js";
import { piecesOf } from "../../../src/commands/fix/functions/piece.js";
import { subjectAt } from "../../../src/commands/fix/functions/subject.js";
import { isStatementList, nodesIn, spanOf, unitOf } from "../../../src/commands/fix/functions/tree.js";
import { Trial } from "./cut.js";

/** What stands in the way of cutting the statements between « and ». */
function obstacleIn(marked, file = "main.cjs", others = {}) {
  const start = marked.indexOf("«");
  const end = marked.indexOf("»") - 1;
  const { workspace } = new Trial({ [file]: marked.replace(/[«»]/g, ""), ...others }, { max: 1 });
  const nodes = nodesIn([workspace.open(file).source])
    .filter(isStatementList)
    .map(({ statements }) => statements.filter((each) => start <= each.getStart() && each.end <= end))
    .find((some) => some.length > 0);
  const unit = unitOf(nodes[0]);
  const cut = { kind: runs, nodes, first: nodes[0], last: nodes.at(-1), span: [start, end], unit, awkwardness: 0 };
  const pieces = piecesOf(subjectAt(workspace, file, spanOf(unit)), cut);
  return Array.isArray(pieces) ? undefined : pieces.toString();
}

describe("a cut is refused, with the construct and its line", () => {
  test.each([
    [
      "`n` may be read after a throw (line 2)",
      "function f(a) { let n = 0; try { «n = 1; g();» }\ncatch { return n; } }",
    ],
    ["a comment within a jump", "function f(a) { «if (a) return /* none */ false; g();» h(); }"],
    ["`enterWith` enters would end", "async function f(a) { «const b = await g(); store.enterWith(b);» h(); }"],
    ["`n` is used by a closure", "function f(a) { let n = 0; on(() => n); «n++; g();» }"],
    ["`n` is assigned by a closure", "function f(a) { let n = 0; const up = () => n++; «up(); g(n);» }"],
    ["`n` is kept by a closure and changes later", "function f(a) { let n = 0; «on(() => n);» n = 1; }"],
    ["`n` may not be initialised yet", "function f(a) { «if (a) g(n);» const n = 1; }"],
    ["`n` may not be initialised yet", "function f(a) { switch (a) { case 0: const n = 1; case 1: «if (b) g(n);» } }"],
    ["`n` is used by a closure", "function f(a) { «const n = 1; g(get);» function get() { return n; } }"],
    ["`n` would lose its `var`", "function f(a) { «var n = g(); g(n);» n = 2; g(n); }"],
    ["`n` would lose its `var`", "function f(a) { «var n = g(); g(n);» var n = h(); n = 2; g(n); }"],
    ["`h` is declared here and used elsewhere", "function f(a) { h(); «g(); function h() {}» }"],
    ["`h` may be used outside its block", "function f(a) { if (a) { function h() {} } «h();» }"],
    ["`a` is also reached through `arguments`", "function f(a) { «a = 1;» return arguments[0]; }"],
    ["`n` cannot be assigned", "function f(a) { const n = 1; «if (a) n = 2;» }"],
    ["`arguments` is the function's own", "function f() { «g(() => arguments[0]);» }"],
    ["`new.target`", "function f() { «g(new.target);» }"],
    ["`yield`", "function* f() { «yield 1;» }"],
    ["`using`", "function f() { «using file = open();» g(); }"],
    ["the hook `useState`", "function App() { «useState(0);» }"],
    ["the hook `api.user.useQuery`", "function Profile() { «api.user.useQuery();» }"],
    [
      "`input` may be assigned by its `ref`",
      "function Search() { let input; «show(<input ref={input} />);» use(input); }",
    ],
    [
      "between the test of `account` and its change",
      "async function f(id) { «const account = await load(id); if (account.balance < 9) throw 1;» account.balance -= 9; }",
    ],
    ["`super()`", "class A extends B { constructor() { «super();» } }"],
    ["`this` is not there before", "class A extends B { constructor() { «on(() => this);» super(); } }"],
    ["`super` is out of", "const o = { f() { «super.f();» } };"],
    ["reads the call stack", "function f() { «g(new Error().stack);» }"],
    ["`eval`", "function f(a) { «g(a);» eval(a); }"],
    ["`with`", "function f(a) { with (a) { «g(b);» } }"],
    ['"use server"', 'function f(a) { "use server"; «g(a);» }'],
    ["as text", "page.$eval('p', (a) => { «g(a);» });"],
    ["as text", "function f(a) { «g(a);» }\nnew Worker(`(${f})()`);"],
    ["as text", "function send(work) { post(work.toString()); }\nsend(() => { «g();» });"],
    ["another tool", "function f(a) { /* eslint-disable */\n«g(a);»\n/* eslint-enable */ }"],
    ["lead to different places", "function f(a) { for (;;) { «if (a) continue; if (b) break;» g(); } }"],
    ["could not tell", "function f(a) { «if (a) return a.list[0]; if (b) return;» g(); }"],
    ["could not tell", "function f(a) { «if (a) return a.list[0]; if (b) return () => {};» g(); }"],
    ["6 parameters", "function f(a, b, c, d, e, h) { «g(a, b, c, d, e, h);» }"],
    ["3 results", "function f() { «const a = 1, b = 2, c = 3;» g(a, b, c); }"],
    ["only some paths `await`", "async function f(a) { «if (a) await g();» h(); }"],
    ["would have to wait", "async function f(a) { try { «check(a); await g();» } catch { h(); } }"],
    ["may be a promise", "async function f(a) { await a; try { «await g(); return h();» } catch {} }"],
    ["two uses of `a`", "async function f(a) { «await g(); if (a.has(1)) return;» a.add(1); }"],
    ["miss an event", "async function f(a) { «const b = await g(a); g(b);» b.on('data', h); }"],
    ["miss an event", "async function f(a) { «await g(a);» watch(a); }\nfunction watch(a) { a.onerror = h; }"],
    ["would overtake", "async function f(a) { «await g(a); send();» h(); }\nasync function send() {}"],
    ["get to `ready` first", "let ready;\nasync function f(a) { «await a;» ready = true; }"],
    ["get to `this.b` first", "class A { async f(a) { «await a;» g(this.b); } h() { this.b = 1; } }"],
    ["get to `this.b` first", "class A { async f(a) { «await a;» this.h(); } h() { this.b = 1; } }"],
    ["get to `n` first", "function f(n) { on(async (a) => { «await a;» n++; }); }"],
    ["close its iterator", "async function f(a) { for await (const b of a) { «await g(b); return h();» } }"],
    ["`enterWith` enters", "async function f() { «await g(); h();» g(); }\nfunction h() { store.enterWith(1); }"],
    ["another `n` hides", "function f(a, n) { for (;;) { g(n); «n++; { const n = g(); if (n) continue; } g();» } }"],
    ["would change `n` after", "function f(a, n) { for (;;) { g(n); «try { if (a) continue; } finally { n++; }» } }"],
    ["optional only where", "function f() { try { «g(require('native'));» } catch {} }"],
    ["`A` may not be the class", "class A { static one = A.make(); static make(a) { «g(new A());» } }"],
    ["`A` may not be the class", "class A { make(a) { «g(new A());» } }\nA = wrap(A);"],
    ["rune", "function f(a) { const b = $derived(a.b); «on(() => b);» }"],
    ["the local `h`", "const view = { render(h) { «g(<p />);» } };"],
  ])("%s", (reason, code) => {
    expect(obstacleIn(code)).toContain(reason);
  });

  test.each([
    [
      "`a` would no longer be narrowed",
      "export function f(a?: string) { «if (!a) throw new Error();» return a.length; }",
    ],
    ["`a.b` was narrowed earlier", "export function f(a: { b?: string }) { if (a.b) { «a.b.trim();» } }"],
    ["would need a new `any`", "export function f(a: string) { const b = JSON.parse(a); «b.c();» }"],
    ["can initialise `this.b`", "export class A { readonly b: number; constructor() { «this.b = 1;» } }"],
    ["finds its methods by name", "export class A { private b = 1; f(c: keyof A) { «this.b++;» return this[c]; } }"],
    ["may be a promise", "export async function f(a: object) { try { «await 0; return a;» } catch { return 0; } }"],
    [
      "may be a promise",
      `interface Job { id?: 1 }
      const start = (): Job => Object.assign(Promise.resolve(), { id: 1 as const });
      export async function f() { try { «await 0; const job = start(); return job;» } catch { return 0; } }`,
    ],
    [
      "may be a promise",
      `export class Query {\n then() {} }
      export async function f(a: { id?: 1 }) { try { «await 0; return a;» } catch { return 0; } }`,
    ],
    [
      "another prototype",
      `class A extends Error { constructor() { super(); Object.setPrototypeOf(this, A.prototype); } }
      export class B extends A { private b = 0; constructor() { super(); «this.b++;» } }`,
    ],
    [
      "another prototype",
      `class A { constructor() { return () => 1; } }
      export class B extends A { private b = 0; constructor() { super(); «this.b++;» } }`,
    ],
    ["the type `B` is local", "export function f() { type B = 1; «const b: B = 1; f.call(b);» }"],
  ])("%s", (reason, code) => {
    expect(obstacleIn(code, "main.ts")).toContain(reason);
  });

  test("where another file turns the function into text", () => {
    const others = { "page.js": 'import { count } from "./main.js";\npage.evaluate(count);' };
    expect(obstacleIn("export function count(a) { «g(a);» }", "main.js", others)).toContain("as text");
  });
});

describe("a method's piece needs an instance", () => {
  const code = "export class Meter { private size = 0; read(a: number) { «if (a) this.size++;» } }";

  test.each([
    ["may call `read`", "Meter.prototype.read.call({ size: 1 });"],
    ["may call `read`", "const { read } = Meter.prototype;"],
    ["may call `read`", "Other.prototype.read = (Meter.prototype as any)['read'];"],
    ["may call `read`", "new Meter().read.apply(fake, []);"],
    ["goes through the methods", "routes = Object.getOwnPropertyNames(Meter.prototype);"],
    ["goes through the methods", "for (const name of names) target[name] = Meter.prototype[name];"],
    ["may pass `read`", "list.map(meter.read);"],
    ["may pass `read`", "const read = meter.read ?? fallback;"],
    ["may pass `read`", "(meter.read || fallback)(0);"],
  ])("another file %s in %s", (reason, other) => {
    expect(obstacleIn(code, "main.ts", { "other.ts": `import "./main.js"; ${other}` })).toContain(`other.ts ${reason}`);
  });

  test.each([
    "list.map(stranger.read);",
    "class Disk { static read() {} } use(Meter, Disk.read);",
    "const meter: Meter = get(); if (meter?.read) meter.read(1);",
    "log(`[Meter.read] failed`); // Meter.prototype.read",
    "Meter.prototype.read = vi.fn(); expect(Meter.prototype.read); (Meter.prototype.read as Mock).mockClear();",
    "const meter = new Meter(); on(meter.read.bind(meter));",
  ])("it has one in %s", (other) => {
    expect(obstacleIn(code, "main.ts", { "other.ts": other })).toBeUndefined();
  });
});

test.each([
  ["a write that the `catch` does not read", "function f(a) { try { let n = 0; «n = g();» g(n); } catch {} }"],
  ["a closure over a loop's own `let`", "function f() { for (let i = 0; i < 2; i++) { «on(() => i);» } }"],
  ["a closure that is made afterwards", "function f(a) { let n = 0; «if (a) n++;» on(() => n); }"],
  ["an array's callback that assigns", "function f() { let n = 0; «[1].forEach((a) => { n += a; });» return n; }"],
  [
    "a `var` that each loop sets anew",
    "function f() { «for (var i = 0; i < 2; i++) g(i);» for (var i = 0; i < 2; i++) g(i); }",
  ],
  ["a variable of an outer function that changes", "function f(n) { on(() => { «n++;» }); }"],
  ["a strict function's `arguments`", '"use strict"; function f(a) { «a = 1;» return arguments[0]; }'],
  ["a strict block's function", '"use strict"; function f(a, h) { if (a) { function h() {} } «h();» }'],
  ["a field that never changes", "class A { constructor() { this.b = 1; } async f(a) { «await a;» g(this.b); } }"],
  ["state after the next `await`", "let n; async function f(a) { «await a;» await g(); n = 1; a.on(h); }"],
  ["the state of a function that runs once", "function f(n) { (async () => { «await g();» n.a = 1; })(); }"],
  ["an async tail in a loop over a list", "async function f() { for (const b of [1]) { «await g(b); return h();» } }"],
  ["an import that takes its `try` along", "function f() { «try { g(require('native')); } catch {}» g(); }"],
  [
    "a write on the way out",
    "function f(a, n) { for (;;) { if (a) { «n++; if (b) return h(n); return g(n);» } g(n); } }",
  ],
  ["the name of a class with plain constants", "class A { static b = 1; f(a) { «g(A.b);» } }"],
  ["a method that is only named like a hook", "function start(app) { «app.useLogger(g);» }"],
  [
    "a change of another member than was tested",
    "async function f(id) { «const a = await g(id); if (!a.ok) throw 1;» a.seen = 1; }",
  ],
  ["a height", "function f(h) { «g(<p height={h} />);» }"],
  ["code that waits on every path", "async function f(a) { «const b = await g(a); g(b);» h(); }"],
])("%s does not stand in the way", (_, code) => {
  expect(obstacleIn(code)).toBeUndefined();
});
