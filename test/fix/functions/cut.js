import { cutFunction } from "../../../src/commands/fix/functions/index.js";
import { measure } from "../../../src/commands/fix/measure.js";
import { unlessMisread } from "../../../src/commands/fix/misreading.js";
import { diagnosticsOf } from "../../../src/commands/fix/workspace/diagnostics.js";
import { Settings } from "../../../src/project/config/settings.js";
import { workspaceOf } from "../workspace.js";

function projectWith(lib) {
  const compilerOptions = {
    strict: true,
    noUnusedLocals: true,
    module: "nodenext",
    jsx: "preserve",
    lib: [lib],
    types: [],
  };
  return workspaceOf({ "tsconfig.json": JSON.stringify({ compilerOptions }), "package.json": '{ "type": "module" }' });
}

/** Each trial has a checker of its own, which starts the faster the smaller the library is. */
const PROJECTS = { typed: projectWith("es2019"), untyped: projectWith("es5") };

/** Plans for the debts of the first of some files, each against the files as they are. */
export class Trial {
  constructor(files, { rule = "complexity", ...options }) {
    this.file = Object.keys(files)[0];
    this.workspace = PROJECTS[/\.tsx?$/.test(this.file) ? "typed" : "untyped"].with(new Map(Object.entries(files)));
    this.settings = new Settings({ version: 2, rules: { [rule]: options } });
    this.rule = this.settings.rules.find(({ name }) => name === rule);
  }

  debtsIn(text) {
    const facts = measure(this.settings, this.file, text);
    if (facts.fault) throw new Error(`${facts.fault.message} in\n${text}`);
    return this.rule.debts(facts, this.settings.at(this.file).of(this.rule), this.file);
  }

  get debts() {
    return this.debtsIn(this.workspace.read(this.file));
  }

  plans(debt, goal = debt.limit) {
    const { file, workspace, settings } = this;
    const task = { file, targets: [{ rule: this.rule.name, debt, goal }], workspace, settings };
    return unlessMisread(task, cutFunction.plans(task));
  }

  /** The first plan's text and names, or the reason why there is none. */
  cut(debt = this.debts[0], goal = undefined) {
    const { done, value } = this.plans(debt, goal).next();
    if (done) return { reason: value };
    const edited = this.workspace.with(value.changes);
    return {
      text: edited.read(this.file),
      names: value.fixes[0].created.map(({ name }) => name),
      errors: () => diagnosticsOf(edited.open(this.file)).map(({ line, message }) => `${line}: ${message}`),
    };
  }
}

export const cut = (files, options) => new Trial(files, options).cut();

/** Four branches that `arguments` ties to their function, so that the code under test is what leaves. */
export const TIED = "  if (arguments[3] || arguments[4] || arguments[5] || arguments[6]) return arguments[7];\n";

export const cutBody = (parameters, body, max, file = "main.js") =>
  cut({ [file]: `export function run(${parameters}) {\n${body}}\n` }, { max });

/** A paragraph that can leave, and what is left of its function. */
export const SUM = `  // Sum the prices
  let total = 0;
  for (const price of prices) {
    if (price > 9 && price < 99) total += price;
  }
`;
export const REST = "\n  if (total > 1 || total < -1) return 1;\n  return total > 5 ? total : 0;\n";
