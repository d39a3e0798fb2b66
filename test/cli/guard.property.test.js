import fc from "fast-check";
import { expect, test } from "vitest";
import { branches } from "../support/code.js";
import { adopted } from "../support/project.js";

// A project is a list of functions. Each has a body of its own, and a place and a form that edits may change.
const START = [18, 20, 20, 25, 31, 15].map((size, id) => ({ id, size, file: id % 2, form: id % 3, name: id }));

const FORMS = [
  (name, body) => `export function f${name}(order) {\n${body}}\n`,
  (name, body) => `export class C${name} {\n  run(order) {\n${body.replaceAll(") ", ")\n    ")}  }\n}\n`,
  (_, body) => `orders.forEach((order) => {\n${body}});\n`,
];

function filesOf(functions) {
  const files = {};
  for (const { id, size, file, form, name } of functions) {
    files[`src/m${file}.ts`] = (files[`src/m${file}.ts`] ?? "") + FORMS[form](name, branches(`w${id}x`, size - 1));
  }
  return files;
}

const places = fc.array(fc.record({ file: fc.nat(3), form: fc.nat(2) }), {
  minLength: START.length,
  maxLength: START.length,
});
const names = fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6, 7], { minLength: START.length });
const refactors = fc
  .tuple(places, names)
  .map(([where, called]) => START.map((each, at) => ({ ...each, ...where[at], name: called[at] })));

function startOver(repo, functions) {
  repo.git("reset -q --hard main");
  repo.git("clean -qfd");
  return repo.write({ src: null, ...filesOf(functions) });
}

test("any moves and renames pass after --update", () => {
  const repo = adopted(filesOf(START));
  const passes = (functions, committed) => {
    startOver(repo, functions);
    if (committed) repo.commit();
    expect(repo.errors("--update")).toEqual([]);
    expect(repo.errors("--base main")).toEqual([]);
  };
  fc.assert(fc.property(refactors, fc.boolean(), passes), { seed: 31, numRuns: 15 });
});

const COVER_UPS = [
  (repo) => repo.run("--update"),
  (repo) => repo.run("accept . --reason needed"),
  (repo) => repo.write({ ".ratchets": null }).run("init"),
  (repo) => repo.edit(".ratchets/complexity.tsv", (text) => text.replace(/\t\d+/g, "\t99")),
  (repo) => repo.write({ ".ratchets/complexity.tsv": "" }),
  (repo) => repo.config({ stale: "warn", rules: { complexity: { max: 99 } } }),
  (repo) => repo.config({ rules: { complexity: { level: "warn" } } }),
  (repo) => repo.config({ overrides: [{ files: ["src/m*"], rules: { complexity: { level: "off" } } }] }),
  (repo) => repo.write({ "keep.ts": "" }).config({ exclude: ["src"] }),
  (repo) => repo.write({ "keep.ts": "", "src/ratchetlint.config.json": "{}" }),
];

test("any growth fails under --base, whatever is done to the baselines and the config", () => {
  const repo = adopted(filesOf(START));
  const fails = (functions, victim, growth, coverUps) => {
    startOver(
      repo,
      functions.map((each) => (each.id === victim ? { ...each, size: each.size + growth } : each)),
    );
    for (const index of coverUps)
      COVER_UPS[index](repo.write(repo.has(".ratchets/complexity.tsv") ? {} : { ".ratchets/complexity.tsv": "" }));
    expect(repo.errors("--base main").join("\n")).toMatch(/^(new|grew|loosened) /m);
  };
  const coverUps = fc.array(fc.nat(COVER_UPS.length - 1), { minLength: 1, maxLength: 2 });
  fc.assert(fc.property(refactors, fc.nat(START.length - 1), fc.integer({ min: 1, max: 4 }), coverUps, fails), {
    seed: 32,
    numRuns: 25,
  });
});
