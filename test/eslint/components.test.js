import { ESLint } from "eslint";
import svelteParser from "svelte-eslint-parser";
import tseslint from "typescript-eslint";
import { expect, test } from "vitest";
import vueParser from "vue-eslint-parser";
import plugin from "../../dist/eslint.js";
import { relativeTo } from "../../src/project/files/root.js";
import { func } from "../support/code.js";
import { project } from "../support/project.js";

const COMPONENTS = {
  "Cart.vue": `<!-- The cart. -->
<template>
  <!-- Each row. -->
  <Row v-for="row in rows" @click="() => (row.on ? off(row) : on(row))">{{ "<script>" }}</Row>
</template>

<script lang="ts">
export default { methods: { total(rows: Row[]) { return rows.length > 0 && sum(rows); } } };
</script>

<script setup lang="ts">
import Row from "./Row.vue";

// Why.
const rows = computed(() => (props.open ? props.rows : []));
</script>

<style>
/* Why. */
</style>
`,
  "List.svelte": `<script module lang="ts">
  export const first = (rows: Row[]) => (rows ? rows[0] : null);
</script>

<script lang="ts">
  import Row from "./Row.svelte";

  // Why.
  export let rows: Row[];
  $: late = rows.filter((row) => row.due && !row.paid);
</script>

<!-- Each row. -->
{#each late as row}
  <Row onclick={() => (row.on ? off(row) : on(row)) /* why */} />
{/each}
`,
};

test("ESLint and the command line find the same in Vue and Svelte files", async () => {
  const rules = { complexity: { max: 1 }, "cognitive-complexity": { max: 0 }, "module-size": { max: 1 } };
  const repo = project(COMPONENTS).config({ version: 2, rules });
  const parserOptions = { parser: tseslint.parser };
  const overrideConfig = [
    { files: ["*.vue"], languageOptions: { parser: vueParser, parserOptions } },
    { files: ["*.svelte"], languageOptions: { parser: svelteParser, parserOptions } },
    plugin.configs.recommended,
  ];
  const linted = await new ESLint({ cwd: repo.dir, overrideConfigFile: true, overrideConfig }).lintFiles(".");
  const fromEslint = linted.flatMap(({ filePath, messages }) =>
    messages.map((m) => `${relativeTo(repo.dir, filePath)}:${m.line}:${m.column} ${m.message.split(" (")[0]}`),
  );
  const fromCli = repo.report().findings.map((f) => `${f.file}:${f.line}:${f.column} ${f.message.split(" (")[0]}`);
  expect(fromCli.sort()).toEqual(fromEslint.sort());
  expect(fromCli).toEqual([
    "Cart.vue:15:23 rows has cognitive complexity 1",
    "Cart.vue:15:23 rows has complexity 2",
    "Cart.vue:1:1 The file has 11 lines of code",
    "Cart.vue:8:29 methods.total has cognitive complexity 1",
    "Cart.vue:8:29 methods.total has complexity 2",
    "List.svelte:10:25 late has cognitive complexity 1",
    "List.svelte:10:25 late has complexity 2",
    "List.svelte:1:1 The file has 10 lines of code",
    "List.svelte:2:16 first has cognitive complexity 1",
    "List.svelte:2:16 first has complexity 2",
  ]);
});

test("a function keeps its debt when it leaves a component, and explain shows its real lines", () => {
  const component = (code) => `<template>\n  <p />\n</template>\n<script lang="ts">\n${code}</script>\n`;
  const repo = project({ "A.vue": component(func("load", 20)) }).config({ version: 2 });
  repo.succeeds("init");
  repo.commit();
  expect(repo.succeeds("explain A.vue:5")).toMatch(/^\s*5\b.*function load/m);
  repo.write({ "A.vue": component(""), "load.ts": func("load", 20) });
  expect(repo.report().findings).toMatchObject([{ status: "moved", file: "load.ts", subject: "load" }]);
});
