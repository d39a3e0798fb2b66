import { expect, test } from "vitest";
import { styleOf } from "../../src/commands/fix/text/style.js";
import { diagnosticsOf } from "../../src/commands/fix/workspace/diagnostics.js";
import { workspaceOf } from "./workspace.js";

const tsconfig = JSON.stringify({ compilerOptions: { strict: true, lib: ["es2022"], module: "preserve" } });
const codes = (workspace, file) => diagnosticsOf(workspace.open(file)).map(({ code }) => code);

test("types follow the edits, and an earlier state stays as it was", () => {
  const before = workspaceOf({
    "tsconfig.json": tsconfig,
    "a.ts": 'import { b } from "./lib/b.js";\nexport const a: string[] = [b].map(String);\n',
  });
  expect(codes(before, "a.ts")).toEqual([2307]);
  const edited = `${before.read("a.ts")}export const c: string = b;\n`;
  const after = before.with(new Map([["lib/b.ts", "export const b = 1;\n"]])).with(new Map([["a.ts", edited]]));
  expect(codes(after, "a.ts")).toEqual([2322]);
  expect(after.resolve("./lib/b.js", "a.ts")).toBe("lib/b.ts");
  expect(codes(before, "a.ts")).toEqual([2307]);
});

test("in unchecked JavaScript only errors about names count", () => {
  const workspace = workspaceOf({ "tsconfig.json": tsconfig, "a.js": "export const f = (x) => [x, missing].nothing;" });
  expect(codes(workspace, "a.js")).toEqual([2304]);
});

test("a file's config may be two references away, and takes its defaults from the nearest TypeScript", () => {
  const solution = (path) => JSON.stringify({ files: [], references: [{ path }] });
  const workspace = workspaceOf({
    "web/tsconfig.json": solution("./tsconfig.all.json"),
    "web/tsconfig.all.json": solution("./tsconfig.app.json"),
    "web/tsconfig.app.json": JSON.stringify({ compilerOptions: { noUnusedLocals: true }, files: ["a.ts"] }),
    "web/node_modules/typescript/package.json": JSON.stringify({ version: "5.9.3" }),
    "web/a.ts": "",
  });
  expect(workspace.tsconfigOf("web/a.ts").options).toMatchObject({ noUnusedLocals: true, strict: false });
});

test("a file's style is read from its code", () => {
  const text = "const {a} = require('a')\nfunction f() {\n\treturn {\n\t\ta\n\t}\n}\n";
  expect(styleOf(workspaceOf({ "a.js": text }).parse("a.js"))).toEqual({
    indent: "\t",
    quote: "'",
    semicolon: "",
    trailingComma: "",
    bracePadding: "",
    width: 80,
    modules: "commonjs",
    typed: false,
  });
});
