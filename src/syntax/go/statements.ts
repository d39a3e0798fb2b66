import type { ConfigVersion } from "../../version.js";
import { childrenOf, field, lastName, statementsOf, unwrap, type Node } from "./nodes.js";

const NOT_COUNTED = ["block", "empty_statement", "type_declaration"];
/** `err`, `err2`, `parseErr`, `rerr`. */
const ERROR_NAME = /err(or)?\d*$|^err(?![a-z])/i;

/** The other ways in which a call reports that it failed: `!ok`, and an error that is already a result. */
const FAILURE_TEST = /^!(ok\d*|\w+O[kK]|found|exists)$|^(err|fail)[A-Z]\w*\s*!=\s*nil$/;

/** The statements that count in a body or an arm, at any depth, function literals included. */
export function countedStatements(body: Node, version: ConfigVersion): Node[] {
  const guards = new Set<number>();
  const counted: Node[] = [];
  for (const list of body.descendantsOfType("statement_list")) {
    if (guards.has(list.startIndex)) continue;
    const pending = childrenOf(list);
    // The loop also reaches what it appends: a labelled statement, and each `else if`.
    for (const statement of pending) {
      const [returned] = isErrorGuard(statement, version) ? statementsOf(field(statement, "consequence")) : [];
      if (returned) guards.add(returned.startIndex);
      const own = returned ? field(statement, "initializer") : statement;
      if (own && !NOT_COUNTED.includes(own.type)) counted.push(own);
      pending.push(...continuationOf(statement));
    }
  }
  return counted;
}

function continuationOf(statement: Node): Node[] {
  if (statement.type === "labeled_statement") return childrenOf(statement).slice(1);
  const alternative = field(statement, "alternative");
  return alternative ? [alternative] : [];
}

/** An `if err != nil` whose body only returns. */
function isErrorGuard(statement: Node, version: ConfigVersion): boolean {
  const condition = statement.type === "if_statement" ? field(statement, "condition") : undefined;
  if (!condition || field(statement, "alternative")) return false;
  const [only, ...others] = statementsOf(field(statement, "consequence"));
  if (only?.type !== "return_statement" || others.length > 0) return false;
  return testsForError(unwrap(condition)) || (version >= 2 && FAILURE_TEST.test(unwrap(condition).text));
}

function testsForError(condition: Node): boolean {
  const operands = childrenOf(condition);
  if (field(condition, "operator")?.type !== "!=" || !operands.some(({ type }) => type === "nil")) return false;
  return operands.some((operand) => ERROR_NAME.test(lastName(operand) ?? ""));
}
