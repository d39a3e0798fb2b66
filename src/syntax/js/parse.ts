import { parseSync, visitorKeys, type ParseResult, type ParserOptions } from "oxc-parser";
import type { Facts, Focus, Span } from "../facts.js";
import type { Skippable } from "../size.js";
import { unparsedFacts, type Fault } from "../unparsed.js";
import { factsOfTree, type SyntaxTree } from "./facts.js";
import type { Node } from "./nodes.js";
import { skippableIn } from "./parse-failed.js";
import { MAX_DEPTH } from "./walk.js";

/** oxc stops at a bare `>` or `}` in the text of JSX, which Babel accepts. */
const BARE_SIGN = /^Unexpected token\. Did you mean `\{'[>}]'\}`/;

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
export function dialectsOf(file: string): ParserOptions[] {
  const lang = file.endsWith(".tsx") ? "tsx" : /\.[cm]?ts$/.test(file) ? "ts" : "jsx";
  const sourceTypes = /\.c[jt]s$/.test(file) ? (["commonjs", "module"] as const) : (["module", "commonjs"] as const);
  // With one shape of tree for all dialects, there is one deserializer to load and to optimise.
  const tree = { astType: "ts", preserveParens: false, rawTransfer: hasRawTransfer() } as const;
  return sourceTypes.map((sourceType) => ({ lang, sourceType, ...tree }));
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

/** A deep enough file kills the process: see `project/measure/parsers.ts`. */
export function parseScript(file: string, text: string): SyntaxTree | Fault {
  let result = parse(file, text);
  let respelled = text;
  for (let fault = faultOf(result); fault; fault = faultOf(result)) {
    const at = BARE_SIGN.test(fault.fault) ? fault.at?.[0] : undefined;
    if (at === undefined || respelled[at] === " ") return fault;
    respelled = `${respelled.slice(0, at)} ${respelled.slice(at + 1)}`;
    result = parse(file, respelled);
  }
  return treeOf(text, result);
}

export function treeOf(text: string, result: ParseResult): SyntaxTree | Fault {
  const comments = (): Span[] => commentsOf(text, result);
  return faultOf(result) ?? { text, program: result.program as unknown as Node, visitorKeys, comments };
}

function faultOf({ errors: [error] }: ParseResult): Fault | undefined {
  const label = error?.labels[0];
  return error && { fault: error.message, at: label && [label.start, label.end] };
}

/** Undefined where the file has a syntax error. */
export function treeOfScript(file: string, text: string): SyntaxTree | undefined {
  const parsed = parseScript(file, text);
  return "fault" in parsed ? undefined : parsed;
}

/** Parses and measures JavaScript or TypeScript. */
export function factsOfScript(file: string, text: string, focus: Focus): Facts {
  return factsOfParsed(() => parseScript(file, text), text, focus, skippableIn(file, text));
}

/** `skippable` serves only if there turns out to be no tree. */
export function factsOfParsed(
  parseText: () => SyntaxTree | Fault,
  text: string,
  focus: Focus,
  skippable: Skippable,
): Facts {
  try {
    const parsed = parseText();
    return "fault" in parsed ? unparsedFacts(text, focus, skippable, parsed) : factsOfTree(parsed, focus);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return unparsedFacts(text, focus, skippable, { fault: `its syntax is nested more than ${MAX_DEPTH} levels deep` });
  }
}
