// The grammar's package has an install script and native builds. Users need neither, so dist gets its .wasm alone.
import { copyFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

export function copyGrammar(folder) {
  const from = path.dirname(createRequire(import.meta.url).resolve("tree-sitter-go/package.json"));
  copyFileSync(path.join(from, "tree-sitter-go.wasm"), path.join(folder, "tree-sitter-go.wasm"));
  copyFileSync(path.join(from, "LICENSE"), path.join(folder, "tree-sitter-go.LICENSE"));
}
