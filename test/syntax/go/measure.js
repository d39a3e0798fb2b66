import { createRequire } from "node:module";
import { loadGo } from "../../../src/syntax/go/facts.ts";
import { loadParser } from "../../../src/syntax/go/parser.ts";

// Importing this also readies the parser for the registry, which would look for the grammar in dist.
await loadParser(createRequire(import.meta.url).resolve("tree-sitter-go/tree-sitter-go.wasm"));
const analyse = await loadGo();

const EVERYTHING = { complexityAbove: 0, statementsAbove: -1, variant: "classic", handlers: [], dispatchers: [] };

export const factsOfFile = (text, focus) => analyse("a.go", text, { ...EVERYTHING, ...focus });

/** The facts of some declarations, which must parse. */
export function factsOf(code, focus) {
  const facts = factsOfFile(`package a\n${code}\n`, focus);
  if (facts.fault) throw new Error(JSON.stringify(facts.fault));
  return facts;
}

const brief = (measured = []) => measured.map(({ name, value }) => `${name} ${value}`);

export const functionsOf = (code, focus) => brief(factsOf(code, focus).functions);
export const handlersOf = (code, focus) => brief(factsOf(code, focus).handlers);
export const casesOf = (code, focus) => (factsOf(code, focus).cases ?? []).map(({ name }) => name);
