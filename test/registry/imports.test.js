import { ts } from "ts-morph";
import { expect, test } from "vitest";
import { createResolver } from "../../src/registry/imports/resolver.js";
import { sourceOf } from "./project.js";

const json = JSON.stringify;
const options = (compilerOptions, more) => json({ compilerOptions, ...more });
const EXPORTS = { node: "./node.js", default: "./browser.js" };
const SOURCES =
  "src/main.ts src/a.ts src/a.js src/b.tsx src/c/index.ts src/d.mts lib/x.ts lib/deep/x.ts other/x.ts pkg/node.ts pkg/browser.ts pkg/own.ts";

function projectWith(configs) {
  return { ...Object.fromEntries(SOURCES.split(" ").map((file) => [file, ""])), ...configs };
}

/** TypeScript's answer, with the package `pkg` linked as a workspace would have it. */
function byTypeScript(files, specifier) {
  const fileAt = (path) => path.replace("/node_modules/pkg/", "/pkg/").slice(1);
  const host = {
    useCaseSensitiveFileNames: true,
    getCurrentDirectory: () => "/",
    readDirectory: () => [],
    fileExists: (path) => fileAt(path) in files,
    readFile: (path) => files[fileAt(path)],
  };
  const config = ts.getParsedCommandLineOfConfigFile("/tsconfig.json", {}, host);
  const { resolvedModule } = ts.resolveModuleName(specifier, "/src/main.ts", config.options, host);
  return resolvedModule && fileAt(resolvedModule.resolvedFileName);
}

const SPECIFIERS = "./a ./a.js ./b.js ./c ./d.mjs ./gone @/x @/deep/x @/gone exact lib/x #own/x pkg pkg/own zod".split(
  " ",
);
const PATHS = { "@/*": ["./gone/*", "./lib/*"], "@/deep/*": ["./other/*"], exact: ["./other/x.ts"] };

test.each(
  Object.entries({
    "paths, for a bundler": { "tsconfig.json": options({ moduleResolution: "bundler", paths: PATHS }) },
    "the conditions of node": { "tsconfig.json": options({ module: "nodenext" }) },
    "a condition of its own": { "tsconfig.json": options({ moduleResolution: "bundler", customConditions: ["node"] }) },
    "a base URL": { "tsconfig.json": options({ module: "nodenext", baseUrl: ".", paths: PATHS }) },
    "paths for anything": { "tsconfig.json": options({ module: "nodenext", paths: { "*": ["./*"] } }) },
    "several extended configs, with comments": {
      "tsconfig.json": '// Ours.\n{ "extends": ["@installed/base", "./config/a", "./config/b.json"], }',
      "config/a.json": options({ module: "nodenext", paths: { "@/*": ["../other/*"] } }),
      "config/b.json": options({ paths: { "@/*": ["../lib/*"], exact: ["${configDir}/other/x.ts"] } }),
    },
  }),
)("resolves as TypeScript does under %s", (_, configs) => {
  const files = projectWith({
    ...configs,
    "package.json": json({ imports: { "#own/*": "./lib/*.js" } }),
    "pkg/package.json": json({
      name: "pkg",
      exports: { ".": EXPORTS, "./own": { types: "./gone.d.ts", default: "./own.js" } },
    }),
  });
  const resolve = createResolver(sourceOf(files));
  const answers = (answer) => Object.fromEntries(SPECIFIERS.map((specifier) => [specifier, answer(specifier)]));
  expect(answers((specifier) => resolve(specifier, "src/main.ts"))).toEqual(
    answers((specifier) => byTypeScript(files, specifier)),
  );
});

test.each([
  [
    "the referenced config that includes the file",
    "@/x",
    {
      "tsconfig.json": json({
        files: [],
        references: [{ path: "./tsconfig.node.json" }, { path: "./tsconfig.app.json" }],
      }),
      "tsconfig.node.json": options({ paths: { "@/*": ["./other/*"] } }, { include: ["vite.config.ts"] }),
      "tsconfig.app.json": options({ paths: { "@/*": ["./lib/*"] } }, { include: ["src/**/*"] }),
    },
    "lib/x.ts",
  ],
  [
    "the source of exports that are not built",
    "pkg/tools",
    {
      "pkg/package.json": json({ name: "pkg", exports: { "./tools": "./dist/esm/all/tools.js" } }),
      "pkg/src/all/tools.ts": "",
    },
    "pkg/src/all/tools.ts",
  ],
  [
    "a config of a package of the workspace",
    "@/x",
    {
      "tsconfig.json": json({ extends: "pkg/base.json" }),
      "pkg/package.json": json({ name: "pkg" }),
      "pkg/base.json": options({ paths: { "@/*": ["../lib/*"] } }),
    },
    "lib/x.ts",
  ],
  [
    "a file, past broken and circular configs",
    "./a",
    { "package.json": "{", "tsconfig.json": json({ extends: "./tsconfig.json", references: 1 }) },
    "src/a.ts",
  ],
])("finds %s", (_, specifier, configs, file) => {
  expect(createResolver(sourceOf(projectWith(configs)))(specifier, "src/main.ts")).toBe(file);
});

test("reads a config above the root", () => {
  const source = sourceOf(projectWith({ "tsconfig.json": json({ extends: "../../tsconfig.base.json" }) }));
  const base = options({ paths: { "@/*": ["./apps/my #1/lib/*"] } });
  const above = (file) => (file === "../../tsconfig.base.json" ? base : undefined);
  expect(createResolver({ ...source, prefix: "apps/my #1/", above })("@/x", "src/main.ts")).toBe("lib/x.ts");
});
