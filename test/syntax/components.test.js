import { describe, expect, test } from "vitest";
import { frontEndFor } from "../../src/syntax/analyse.ts";
import { EVERYTHING } from "../support/measure.js";

const CODE_ONLY = { skipBlankLines: true, skipComments: true, skipImports: true };
const analysers = { vue: await frontEndFor("A.vue"), svelte: await frontEndFor("A.svelte") };

const factsOf = (kind, text, focus) => analysers[kind](`A.${kind}`, text, { ...EVERYTHING, version: 2, ...focus });
const script = (name, attributes = "") =>
  `<script${attributes}>\n  function ${name}(a) { return a ?? 1; }\n</script>\n`;

function namesIn(kind, text) {
  const { fault, functions = [] } = factsOf(kind, text);
  expect(fault).toBeUndefined();
  return functions.map(({ name }) => name);
}

describe.each(["vue", "svelte"])("in a .%s file", (kind) => {
  test("both scripts are measured, at their own lines and columns", () => {
    const text = `<!-- é😀 -->\r\n${script("first", " module")}${script("second", ' lang="ts" generic="T extends A<B>"')}`;
    expect(factsOf(kind, text).functions).toMatchObject([
      { name: "first", value: 2, head: { line: 3, column: 12, length: 5 } },
      { name: "second", value: 2, head: { line: 6, column: 12, length: 6 } },
    ]);
  });

  test("a script in a comment or in the markup is not the component's", () => {
    const text = `<!-- { ${script("old")} -->\n<template><div>${script("inner")}</div></template>\n${script("own")}`;
    expect(namesIn(kind, text)).toEqual(["own"]);
  });

  test("a script may be empty, elsewhere or absent", () => {
    for (const text of [
      "",
      "<template><p>a</p></template>",
      '<script src="./a.js"></script>',
      '<script src="./a.js" />',
    ])
      expect(namesIn(kind, text)).toEqual([]);
  });

  test("the size is the whole file's, without comments of any kind, whether or not it parses", () => {
    const text = (statement) =>
      `<!-- Why. -->\n<script>\n  import a from "a";\n\n  // Why.\n  ${statement}\n</script>\n<template>\n  <!--\n  Why. -->\n  <p>it's // text</p>\n</template>\n<style>\n  /* Why. */\n  a { background: url(//a/b); }\n</style>\n`;
    expect(factsOf(kind, text("run(a);"), CODE_ONLY)).toEqual({ lines: 9 });
    expect(factsOf(kind, text("run(a;"), CODE_ONLY)).toMatchObject({ lines: 9, fault: { head: { line: 6 } } });
  });

  test.each([
    ["a script that is never closed", "<script>\nfunction a() {}\n", /never closed/],
    ["an open element that hides a script", `<template>\n<p>a</p>\n${script("hidden")}`, /never closed/],
    ["a script in another language", '<script lang="coffee">\na = -> 1\n</script>', /"coffee"/],
  ])("%s is a fault", (_what, text, message) => {
    expect(factsOf(kind, text).fault.message).toMatch(message);
  });

  test("a header says that it is generated, before the script or in it", () => {
    for (const text of ["<!-- @generated -->\n<p />", "<script>\n// @generated\n</script>"])
      expect(factsOf(kind, text)).toEqual({ generated: true });
  });
});

test.each([
  '<template><p :a="b > c">{{ "<script>" }}<br></p></template>',
  "<template><div><p>left open</template>",
  '<template lang="pug">\np <script>\n</template>',
  "<docs>\nPut it in a <script> tag.\n</docs>",
])("Vue's %j does not hide the script after it", (markup) => {
  expect(namesIn("vue", `${markup}\n${script("own", " setup")}`)).toEqual(["own"]);
});

test.each([
  '<p>{"<script>"} {a <b ? `}${c}` : "{"}</p>',
  '<Row onclick={() => a > b} title="{a ? "it\'s" : \'>\'}" />',
  "{#if a}<p>a</p>{:else}<br>{/if}",
  "<Input value={/https?:\\/\\//.test(a)}></Input><Title /><Style />",
  '<svelte:head><script>function inner() {}</script></svelte:head><script type="application/ld+json">{"a": 1}</script>',
  "<p>{a.replace(/`/g, '')}</p>{#if a}<b>a</b>{/if}<i>b</i>",
  '<style lang="scss">a { b { content: "{"; } }</style>',
])("Svelte's %j does not hide the script after it", (markup) => {
  expect(namesIn("svelte", `${markup}\n${script("own").replace("1", "`}`")}`)).toEqual(["own"]);
});

test.each([
  ["vue", ' lang="mts"'],
  ["svelte", ' type="ts"'],
  ["svelte", ' type="text/typescript"'],
])("a .%s script with%s is TypeScript", (kind, attributes) => {
  expect(namesIn(kind, script("own", attributes).replace("(a)", "(a?: number)"))).toEqual(["own"]);
});
