import { readFileSync } from "node:fs";
import { Linter } from "eslint";
import fc from "fast-check";
import glob from "fast-glob";
import tseslint from "typescript-eslint";
import { expect, test } from "vitest";
import { decode } from "../../src/project/files/decode.js";
import { factsOf } from "../support/measure.js";
import { ROOT } from "../support/project.js";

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

/** Fills each `E` in a template with an expression, and each `S` with a statement. */
const fill = (tie, template) =>
  fc
    .tuple(...template.split(/\b([ES])\b/).map((part, at) => (at % 2 ? tie(part) : fc.constant(part))))
    .map((parts) => parts.join(""));
const grammar = (tie, leaves, templates) =>
  fc.oneof(
    { maxDepth: 4, depthIdentifier: "program" },
    fc.constantFrom(...leaves),
    ...templates.map((template) => fill(tie, template)),
  );

const { S: statement } = fc.letrec((tie) => ({
  E: grammar(
    tie,
    ["a", "a?.b", "a?.[0]?.()", "`\n// text\n\n`", '"/* text */"'],
    [
      "(E && E)",
      "(E || E)",
      "(E ?? E)",
      "(E ? E : E)",
      "(a ||= E)",
      "(a ??= E)",
      "(a += E)",
      "f(E)",
      "(E as T)",
      "(E)!",
      "((p = E) => E)",
      "(function ({ p = E }, [q = E]) { S })",
      "({ [E]: E, m() { S }, get g() { S } })",
      "(class { x = E; static y = () => E; [E] = 1; static { S } constructor(private p = E) { S } })",
    ],
  ),
  S: grammar(
    tie,
    [";", "a();\n", "\n  \n", "// note\n", "/* a */ /* b\r\n\r\n*/\n", "a(); /* c\n*/ b();\r", "a();\u2028"],
    [
      "{ S S }",
      "S S",
      "(E);",
      "if (E) { S } else { S }",
      "for (let i = E; E; ) { S }",
      "for (const k in E) { S }",
      "for (const v of E) { S }",
      "while (E) { S }",
      "do { S } while (E);",
      "try { S } catch { S } finally { S }",
      "switch (E) { case E: case 1: S default: S }",
      "{ function g(p = E) { S } }",
    ],
  ),
}));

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
