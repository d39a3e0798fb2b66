import { readFileSync } from "node:fs";
import { Linter } from "eslint";
import fc from "fast-check";
import glob from "fast-glob";
import tseslint from "typescript-eslint";
import { expect, test } from "vitest";
import { decode } from "../../src/project/files/decode.js";
import { factsOf } from "../support/measure.js";
import { ROOT } from "../support/project.js";
import { statement } from "../support/statements.js";

const linter = new Linter();
const ascending = (numbers) => numbers.sort((a, b) => a - b);

function eslintSays(text, file, rule, options, figure) {
  const config = {
    files: ["**/*.*"],
    languageOptions: { parser: tseslint.parser },
    rules: { [rule]: ["error", options] },
  };
  return linter
    .verify(text, config, { filename: file, allowInlineConfig: false })
    .map(({ message }) => Number(figure.exec(message)[1]));
}

function expectAgreement(text, file) {
  const ours = (focus) => factsOf(decode(Buffer.from(text)), focus, file);
  for (const variant of ["classic", "modified"]) {
    const expected = eslintSays(text, file, "complexity", { max: 0, variant }, /complexity of (\d+)/);
    expect(ascending((ours({ variant }).functions ?? []).map(({ value }) => value))).toEqual(ascending(expected));
  }
  for (const [skipBlankLines, skipComments] of [
    [false, false],
    [true, false],
    [false, true],
    [true, true],
  ]) {
    const [expected = 0] = eslintSays(text, file, "max-lines", { max: 0, skipBlankLines, skipComments }, /\((\d+)\)/);
    expect(ours({ skipBlankLines, skipComments }).lines).toBe(expected);
  }
}

test.each(glob.sync("fixtures/{tool-shapes,legacy-server}/**/*.{ts,jsx}", { cwd: ROOT }))(
  "%s is measured as ESLint measures it",
  (file) => {
    expectAgreement(readFileSync(`${ROOT}/${file}`, "utf8"), file);
  },
);

test("generated programs are measured as ESLint measures them", () => {
  const program = fc.tuple(
    fc.constantFrom("", "\uFEFF", "#!/bin/sh\n"),
    statement,
    statement,
    fc.constantFrom("", "\n", "\r\n\n", "// end"),
  );
  const agrees = ([start, outside, inside, end]) =>
    expectAgreement(`${start}${outside}function main() { ${inside} }${end}`, "a.ts");
  fc.assert(fc.property(program, agrees), { seed: 15, numRuns: 80 });
});
