import { createRequire } from "node:module";
import { frontEndFor } from "../../../src/syntax/analyse.ts";
import { loadParser } from "../../../src/syntax/go/parser.ts";
import { EVERYTHING } from "../../support/measure.js";

// Importing this also readies the parser for the registry, which would look for the grammar in dist.
await loadParser(createRequire(import.meta.url).resolve("tree-sitter-go/tree-sitter-go.wasm"));
const analyse = await frontEndFor("a.go");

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
