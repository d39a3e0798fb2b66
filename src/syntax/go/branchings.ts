import type { Span } from "../facts.js";
import type { File } from "./file.js";
import { callOf, childrenOf, field, isString, lastName, spanOf, statementsOf, unwrap, type Node } from "./nodes.js";
import type { Values } from "./values.js";

/** Any `==`, but for the many that plainly test for nil or a number. */
const COMPARES_LABEL = /==(?! (nil|\d+)( \{| &&| \|\||$))/;

export interface GoLabel {
  name: string;
  node: Node;
  head: Span;
}

/** The code that runs for some labels. `default` and a last `else` are no arms. */
export interface GoArm {
  labels: GoLabel[];
  /** A `case` clause, or the block of an `if`. */
  body: Node;
}

/** A choice among labels by one value: a `switch`, or the conditions of one function that test the same thing. */
export interface GoBranching {
  kind: "switch" | "ifs";
  /** Where it starts. */
  node: Node;
  tested: Node;
  arms: GoArm[];
}

interface Equality {
  tested: Node;
  label: Node;
}

export function branchingsOf(file: File, values: Values): GoBranching[] {
  const switches: GoBranching[] = [];
  const runs = new Map<string, GoBranching>();
  const addToRun = (node: Node, conditions: Node[], body: Node): void => {
    const equalities = equalitiesOf(conditions, file);
    const tested = equalities[0]?.tested;
    if (!tested) return;
    const key = `${file.functionsAround(node)[0]?.id ?? 0} ${tested.text}`;
    const run = runs.get(key) ?? { kind: "ifs", node, tested, arms: [] };
    runs.set(key, run);
    run.arms.push({ labels: equalities.flatMap(({ label }) => labelOf(label, values) ?? []), body });
  };

  for (const node of file.search("expression_switch_statement", /\bswitch\b/)) {
    const tested = field(node, "value");
    const clauses = childrenOf(node).filter(({ type }) => type === "expression_case");
    if (tested) switches.push({ kind: "switch", node, tested, arms: clauses.map((clause) => armOf(clause, values)) });
    else for (const clause of clauses) addToRun(node, childrenOf(field(clause, "value")), clause);
  }
  for (const { node, condition, body } of choosingIfs(file)) addToRun(node, [condition], body);
  return [...switches, ...runs.values()].map((branching) => ({
    ...branching,
    arms: branching.arms.filter(({ labels }) => labels.length > 0),
  }));
}

function armOf(clause: Node, values: Values): GoArm {
  return { labels: childrenOf(field(clause, "value")).flatMap((node) => labelOf(node, values) ?? []), body: clause };
}

/** No tool has an empty name: a test for one is validation. */
function labelOf(node: Node, values: Values): GoLabel | undefined {
  const name = values.constant(node) ?? unwrap(node).text;
  return name === "" ? undefined : { name, node, head: spanOf(node) };
}

/** The `if`s that compare something, and that return or belong to a chain. */
function* choosingIfs(file: File): Iterable<{ node: Node; condition: Node; body: Node }> {
  const chained = new Set<number>();
  for (const node of file.search("if_statement", COMPARES_LABEL)) {
    const condition = field(node, "condition");
    const alternative = field(node, "alternative");
    if (alternative?.type === "if_statement") chained.add(node.id).add(alternative.id);
    const body = COMPARES_LABEL.test(condition?.text ?? "") ? field(node, "consequence") : undefined;
    if (condition && body && (chained.has(node.id) || returns(body))) yield { node, condition, body };
  }
}

function returns(block: Node): boolean {
  const returning = (node: Node): boolean =>
    node.type === "return_statement" || (/^if|switch/.test(node.type) && node.descendantsOfType("return").length > 0);
  return statementsOf(block).some(returning);
}

/** The parts of `x == "a" || x == "b"`, and nothing for any other test. */
function equalitiesOf(conditions: readonly Node[], file: File): Equality[] {
  const equalities: Equality[] = [];
  const pending = conditions.toReversed();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const node = unwrap(next);
    const operator = field(node, "operator")?.type;
    const equality = operator === "==" ? equalityOf(childrenOf(node), file) : undefined;
    if (equality) equalities.push(equality);
    else if (operator === "||") pending.push(...childrenOf(node).reverse());
    else return [];
  }
  return new Set(equalities.map(({ tested }) => tested.text)).size === 1 ? equalities : [];
}

function equalityOf([left, right]: Node[], file: File): Equality | undefined {
  if (!left || !right || /^(nil|int_literal|rune_literal)$/.test(right.type)) return undefined;
  if (!isString(left) && isLabel(right, file)) return { tested: left, label: right };
  return isLabel(left, file) ? { tested: right, label: left } : undefined;
}

/** A string, a constant, or a name from another file, which may well be one. */
function isLabel(expression: Node, file: File): boolean {
  const call = callOf(expression);
  const node = (call?.callee.text === "string" ? call.args[0] : undefined) ?? expression;
  if (isString(node)) return true;
  const root = node.type === "selector_expression" ? field(node, "operand") : node;
  return root?.type === "identifier" && (file.lookUp(root)?.kind ?? "const") === "const";
}

/** The last name in a tested value, through `strings.ToLower(name)`, `ToolName(name)` and `tool.Name()`. */
export function testedName(tested: Node): string {
  let node = unwrap(tested);
  for (let call = callOf(node); call && call.args.length <= 1; call = callOf(node)) {
    node = unwrap(call.args[0] ?? call.callee);
  }
  return lastName(node) ?? "";
}
