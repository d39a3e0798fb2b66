import type { Mark, Span } from "../facts.js";
import { countBelow } from "../lines.js";
import { valueOf, type Counted } from "../measured.js";
import type { File } from "./file.js";
import { declaredName, headOf } from "./names.js";
import { field, FUNCTIONS, spanOf, type Node } from "./nodes.js";

/** What adds 1, and 1 more for each level of nesting. */
const STRUCTURES: Partial<Record<string, string>> = {
  if_statement: "if",
  for_statement: "for",
  expression_switch_statement: "switch",
  type_switch_statement: "switch",
  select_statement: "select",
};
const NESTING = [...Object.keys(STRUCTURES), "func_literal"];
const JUMPS = ["goto_statement", "break_statement", "continue_statement"];

/** The cognitive complexity of each function and method, as in gocognit. A literal in one lies a level deeper. */
export function countCognitive(file: File, explain: boolean): Counted[] {
  return file.declarations
    .filter(({ type }) => FUNCTIONS.includes(type))
    .map((fn) => {
      const marks = [...structuresIn(fn), ...runsIn(fn), ...jumpsIn(fn), ...recursionIn(fn, file)];
      return {
        name: declaredName(fn),
        value: valueOf(marks),
        head: () => headOf(fn),
        spans: () => [spanOf(fn)],
        anatomy: explain ? () => ({ extent: spanOf(fn), marks }) : undefined,
      };
    });
}

function structuresIn(fn: Node): Mark[] {
  const nodes = fn.descendantsOfType(NESTING);
  const bodies = nodes.map(bodyOf);
  const starts = Int32Array.from(bodies, ([start]) => start).sort();
  const ends = Int32Array.from(bodies, ([, end]) => end).sort();
  const chained = new Set<number>();
  return nodes.flatMap((node): Mark[] => {
    const { startIndex: at } = node;
    const kind = STRUCTURES[node.type];
    if (kind === undefined) return [];
    const nesting = countBelow(starts, at + 1) - countBelow(ends, at + 1);
    const own = chained.has(at) ? { at, kind: "else if" } : { at, kind, nesting };
    const alternative = field(node, "alternative");
    if (alternative?.type === "block") return [own, { at: alternative.startIndex, kind: "else" }];
    if (alternative) chained.add(alternative.startIndex);
    return [own];
  });
}

/** The part that lies one level deeper. gocognit leaves a final `else` on the level of its `if`. */
function bodyOf(node: Node): Span {
  const block = field(node, "consequence") ?? field(node, "body");
  if (block) return spanOf(block);
  return [node.children.find(({ type }) => type === "{")?.startIndex ?? node.startIndex, node.endIndex];
}

/** Each run of one logical operator adds 1, and brackets start a new one. */
function runsIn(fn: Node): Mark[] {
  const marks: Mark[] = [];
  const seen = new Set<number>();
  for (const expression of fn.descendantsOfType("binary_expression")) {
    const operators = seen.has(expression.id) ? [] : operatorsOf(expression, seen);
    for (const [index, { type, startIndex }] of operators.entries()) {
      if (type !== operators[index - 1]?.type) marks.push({ at: startIndex, kind: type });
    }
  }
  return marks;
}

function operatorsOf(node: Node | undefined, seen: Set<number>): Node[] {
  const operator = field(node, "operator");
  if (!node || (operator?.type !== "&&" && operator?.type !== "||")) return [];
  seen.add(node.id);
  return [...operatorsOf(field(node, "left"), seen), operator, ...operatorsOf(field(node, "right"), seen)];
}

function jumpsIn(fn: Node): Mark[] {
  return fn
    .descendantsOfType(JUMPS)
    .filter(({ namedChildren }) => namedChildren.some(({ type }) => type === "label_name"))
    .map(({ startIndex, type }) => ({ at: startIndex, kind: type.replace("_statement", "") }));
}

/**
 * Only a plain call by the function's own name counts. gocognit takes it for recursion too when a method calls a
 * namesake that its file does not declare, as `close(channel)` in a method `close`.
 */
function recursionIn(fn: Node, file: File): Mark[] {
  const name = field(fn, "name")?.text;
  const kind = fn.type === "function_declaration" ? "function" : undefined;
  if (name === undefined || !field(fn, "body")?.text.includes(name)) return [];
  return fn
    .descendantsOfType("call_expression")
    .flatMap((call) => (field(call, "type_arguments") ? [] : (field(call, "function") ?? [])))
    .filter((callee) => callee.text === name && file.lookUp(callee)?.kind === kind)
    .map(({ startIndex }) => ({ at: startIndex, kind: "recursion" }));
}
