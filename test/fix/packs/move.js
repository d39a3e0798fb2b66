// Moves cases in memory, as the pipeline would, and runs a server before and after.
import { posix } from "node:path";
import { ts } from "ts-morph";
import { expect } from "vitest";
import { measure } from "../../../src/commands/fix/measure.js";
import { moveToPacks } from "../../../src/commands/fix/packs/index.js";
import { noNewCycle } from "../../../src/commands/fix/verify/cycles.js";
import { noNewDiagnostic } from "../../../src/commands/fix/verify/types.js";
import { Settings } from "../../../src/project/config/settings.js";
import { matchesAny } from "../../../src/registry/wildcards.js";
import { workspaceOf } from "../workspace.js";

const OPTIONS = { strict: true, noUnusedLocals: true, verbatimModuleSyntax: true, module: "preserve", types: [] };
const SMALL_LIB = ["es2020"];

/** One workspace for all servers, each in a folder of its own, so that the compiler's library is parsed once. */
const EMPTY = workspaceOf({
  "tsconfig.json": JSON.stringify({ compilerOptions: { ...OPTIONS, target: "es2022", lib: SMALL_LIB } }),
  "globals.d.ts": "declare function log(...values: unknown[]): void;",
});
let servers = 0;

export class Server {
  skipped = {};
  hints = [];

  /** The dispatcher is in `server.ts` or `server.js`. `calls` are the arguments for its `executeTool`. */
  constructor(files, calls, config = {}) {
    this.folder = `app${servers++}`;
    this.workspace = EMPTY.with(new Map(Object.entries(files).map(([file, text]) => [this.#path(file), text])));
    this.file = Object.keys(files).find((file) => /^server\./.test(file));
    this.settings = new Settings({ version: 2, ...(typeof config === "function" ? config(this.folder) : config) });
    this.calls = calls;
    this.original = this.workspace;
  }

  #path = (file) => posix.join(this.folder, file);
  read = (file) => this.workspace.read(this.#path(file));

  get files() {
    return [...this.workspace.texts.keys()].map((file) => posix.relative(this.folder, file)).sort();
  }

  get inline() {
    return this.#cases().map(({ name }) => name);
  }

  edit(file, change) {
    this.original = this.workspace = this.workspace.with(new Map([[this.#path(file), change(this.read(file))]]));
    return this;
  }

  /** Moves the cases that match, and expects the server to do what it did at first. */
  async move(patterns = ["*"], to = undefined) {
    const file = this.#path(this.file);
    const chosen = this.#cases().filter(({ name }) => matchesAny(patterns, name));
    const targets = chosen.map(({ name, head }) => ({ rule: "inline-cases", debt: { file, subject: name, head } }));
    const { workspace, settings } = this;
    const plans = moveToPacks.plans({ file, targets, workspace, settings, to: to && this.#path(to) });
    let step = plans.next();
    while (!step.done) {
      const rejection = this.#adopt(step.value);
      if (!rejection) break;
      step = plans.next(rejection);
    }
    const skipped = step.done ? step.value : step.value.skipped;
    this.skipped = Object.fromEntries(skipped.map(({ target, reason }) => [target.debt.subject, reason]));
    expect(await this.#transcript(this.workspace)).toEqual(await this.#transcript(this.original));
    return this;
  }

  #cases() {
    return measure(this.settings, this.#path(this.file), this.read(this.file)).cases ?? [];
  }

  #adopt(plan) {
    const after = this.workspace.with(plan.changes);
    for (const guarantee of [noNewDiagnostic, noNewCycle]) {
      const broken = guarantee({ plan }, this, { workspace: after });
      if (broken) return typeof broken === "string" ? { reason: broken, diagnostics: [] } : broken;
    }
    this.workspace = after;
    this.hints = plan.hints;
    return undefined;
  }

  /** All that the server logs, lists, answers and throws. Each call is made twice, to show its effect on state. */
  async #transcript(workspace) {
    const lines = [];
    const log = (...values) => lines.push(JSON.stringify(values));
    const server = loaderOf(workspace, log)(this.#path(this.file));
    log(server.TOOLS, Object.keys(server).sort());
    for (const call of [...this.calls, ...this.calls, ["nope"], ["constructor"], ["__proto__"]]) {
      const [name, args = {}, ...rest] = structuredClone([call].flat());
      try {
        const answer = server.executeTool(name, args, ...rest);
        log(name, answer instanceof Promise, await answer);
      } catch (error) {
        log("threw", String(error));
      }
    }
    return lines;
  }
}

function loaderOf(workspace, log) {
  const modules = new Map();
  return function load(file) {
    if (modules.has(file)) return modules.get(file).exports;
    const module = { exports: {} };
    modules.set(file, module);
    const compilerOptions = { module: "commonjs", target: "es2022" };
    const { outputText } = ts.transpileModule(workspace.read(file), { fileName: file, compilerOptions });
    const require = (specifier) => load(workspace.resolve(specifier, file));
    new Function("module", "exports", "require", "log", "__dirname", outputText)(
      module,
      module.exports,
      require,
      log,
      posix.dirname(file),
    );
    return module.exports;
  };
}

export const definition = (name) => `{ name: "${name}", description: "Does ${name}.", inputSchema: {} }`;

export const listOf = (...names) => `[\n${names.map((name) => `  ${definition(name)},\n`).join("")}]`;
