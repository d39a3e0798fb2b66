import { parseSync, visitorKeys, type ParseResult, type ParserOptions } from "oxc-parser";
import type { Facts, Focus, Span } from "../facts.js";
import { unparsedFacts } from "../unparsed.js";
import { factsOfTree, type Tree } from "./facts.js";
import { roughSkippable } from "./imports-size.js";
import type { Node } from "./nodes.js";
import { MAX_DEPTH } from "./walk.js";

let rawTransfer: boolean | undefined;

/** Raw transfer reserves gigabytes of address space, and throws where it may not. Only trying it tells. */
export function hasRawTransfer(): boolean {
  if (rawTransfer !== undefined) return rawTransfer;
  try {
    parseSync("probe.ts", "", { rawTransfer: true });
    return (rawTransfer = true);
  } catch {
    return (rawTransfer = false);
  }
}

/** The dialects to try for a file, the likeliest first. An extension says little about what a `.js` file holds. */
function dialectsOf(file: string): ParserOptions[] {
  const lang = file.endsWith(".tsx") ? "tsx" : /\.[cm]?ts$/.test(file) ? "ts" : "jsx";
  const sourceTypes = /\.c[jt]s$/.test(file) ? (["commonjs", "module"] as const) : (["module", "commonjs"] as const);
  return sourceTypes.map((sourceType) => ({ lang, sourceType, preserveParens: false, rawTransfer: hasRawTransfer() }));
}

function parse(file: string, text: string): ParseResult {
  const failures: ParseResult[] = [];
  for (const options of dialectsOf(file)) {
    const result = parseSync(file, text, options);
    if (result.errors.length === 0) return result;
    failures.push(result);
  }
  // The dialect with the fewest complaints is the one that the author meant.
  return failures.reduce((best, next) => (next.errors.length < best.errors.length ? next : best));
}

function commentsOf(text: string, { comments }: ParseResult): Span[] {
  const spans = comments.map(({ start, end }): Span => [start, end]);
  const shebang = /^#!.*/.exec(text)?.[0];
  return shebang && spans[0]?.[0] !== 0 ? [[0, shebang.length], ...spans] : spans;
}

/** Undefined where the file has a syntax error. */
export function treeOfScript(file: string, text: string): Tree | undefined {
  const result = parse(file, text);
  return result.errors.length === 0 ? treeOf(text, result) : undefined;
}

function treeOf(text: string, result: ParseResult): Tree {
  return { text, program: result.program as unknown as Node, visitorKeys, comments: () => commentsOf(text, result) };
}

/** Parses and measures JavaScript or TypeScript. A deep enough file kills the process: see `project/measure/parsers.ts`. */
export function factsOfScript(file: string, text: string, focus: Focus): Facts {
  try {
    const result = parse(file, text);
    const [error] = result.errors;
    if (error) {
      const label = error.labels[0];
      return unparsedFacts(text, focus, roughSkippable(text), error.message, label && [label.start, label.end]);
    }
    return factsOfTree(treeOf(text, result), focus);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return unparsedFacts(text, focus, roughSkippable(text), `its syntax is nested more than ${MAX_DEPTH} levels deep`);
  }
}
