import fc from "fast-check";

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

/** Random statements, with every kind of branch, function and line. */
export const { S: statement } = fc.letrec((tie) => ({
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
