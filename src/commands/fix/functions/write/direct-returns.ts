import { ts } from "ts-morph";
import { indentAt, insert, lineEnd, lineStart, type Edit } from "../../text/edits.js";
import { inertDeclarationOf } from "../adoption.js";
import { commentsAbove, commentsBeside, governsNextLine, standsAlone } from "../comments.js";
import { following, targetOf } from "../flow/exits.js";
import { alwaysAssigns } from "../flow/order.js";
import { assignmentAt, type Use } from "../flow/variables.js";
import type { CutSubject } from "../subject.js";
import { ancestorsOf, holds, spanOf, takesName, unitOf } from "../tree.js";
import { reindent } from "./indent.js";
import { isCutAgain, type WrittenStep } from "./step.js";

/** How a piece returns its result without keeping it in a variable. */
export interface DirectReturns {
  edits: Edit[];
  /** The statement that declared the variable, which is no longer needed. */
  declaration?: ts.Statement | undefined;
  /** What is returned where no assignment was reached. */
  otherwise?: string | undefined;
}

export function directReturnsOf(subject: CutSubject, step: WrittenStep, indent: string): DirectReturns | undefined {
  const { outputs, isBoxed, ending, exits, contribution } = step.piece;
  if (outputs.length !== 1 || isBoxed || contribution || ending.kind === "results-or-jump") return undefined;
  return (
    ofLastDeclaration(subject, step, indent) ??
    (exits.quiet.length + exits.loud.length === 0 ? ofAssignments(subject, step) : undefined)
  );
}

/** `return`, in place of `const sum =` or `sum =`. */
function returning(statement: ts.Node, value: ts.Expression): Edit | undefined {
  const { text } = statement.getSourceFile();
  const head = { start: statement.getStart(), end: value.getStart(), text: "return " };
  // A comment for a linter may be about the assignment, and would not fit a `return`.
  const isExcused = commentsAbove(statement).some(governsNextLine);
  return isExcused || takesName(value) || text.slice(head.start, head.end).includes("/") ? undefined : head;
}

/** A long value that begins on the line after its `=` is indented for that. */
function hangs(value: ts.Expression): boolean {
  return value.getFullText().slice(0, value.getLeadingTriviaWidth()).includes("\n") && value.getText().includes("\n");
}

/** The edits that lay such a value out after the `head` of a `return` that stands at `indent`. */
function rehung(head: Edit, value: ts.Expression, indent: string, level: string): Edit[] {
  const from = indentAt(value.getSourceFile().text, value.getStart());
  if (!ts.isBinaryExpression(value)) return [head, ...reindent([value], spanOf(value), from, indent)];
  return [
    { ...head, text: `return (\n${indent}${level}` },
    ...reindent([value], spanOf(value), from, indent + level),
    insert(value.end, `\n${indent})`),
  ];
}

/** `return a + b`, for a piece that would end in `const sum = a + b; return sum`. */
function ofLastDeclaration({ style }: CutSubject, step: WrittenStep, indent: string): DirectReturns | undefined {
  const { cut, outputs, signature } = step.piece;
  const [declaration, other] = ts.isVariableStatement(cut.last) ? cut.last.declarationList.declarations : [];
  const [output] = outputs;
  if (!declaration?.initializer || other || output?.variable.declaration !== declaration || output.inside.length > 1) {
    return undefined;
  }
  const losesType = declaration.type && !signature.returns;
  const value = declaration.initializer;
  const head = losesType || isCutAgain(step, cut.last) ? undefined : returning(cut.last, value);
  return head && { edits: hangs(value) ? rehung(head, value, indent, style.indent) : [head] };
}

/** `if (big) return 2; else return 1;`, where each assignment to the result is the last thing that the piece does. */
function ofAssignments(subject: CutSubject, step: WrittenStep): DirectReturns | undefined {
  const { cut, inputs, outputs, signature } = step.piece;
  const [output] = outputs;
  if (!output || inputs.includes(output) || (subject.isChecked && !signature.returns)) return undefined;
  const { variable, inside, declared } = output;
  const declaration = declared ? inertDeclarationOf(variable) : undefined;
  if (declared && (!declaration || step.inner.length > 0 || commentsBeside(declaration).length > 0)) return undefined;
  const assignments = inside.filter(({ declares }) => !declares).map((use) => assignmentEdits(step, use));
  if (assignments.length === 0 || assignments.includes(undefined)) return undefined;
  const removal = declaration && holds(cut.span, declaration) ? [withoutStatement(declaration)] : [];
  return {
    edits: [...removal, ...assignments.flatMap((edits) => edits ?? [])],
    declaration,
    otherwise: alwaysAssigns(cut.last, variable) ? undefined : initialValueIn(declaration),
  };
}

function initialValueIn(declaration: ts.VariableStatement | undefined): string {
  return declaration?.declarationList.declarations[0]?.initializer?.getText() ?? "undefined";
}

function withoutStatement(statement: ts.Node): Edit {
  const gap = /^\s*/.exec(statement.getSourceFile().text.slice(statement.end))?.[0] ?? "";
  return { start: statement.getStart(), end: statement.end + gap.length, text: "" };
}

/** The edits that turn `result = value;` into a `return`, and take out the `break` after it. */
function assignmentEdits(step: WrittenStep, use: Use): Edit[] | undefined {
  const { cut } = step.piece;
  const value = assignmentAt(use, "=");
  const statement = use.node.parent.parent;
  if (!value || unitOf(use.node) !== cut.unit || !ends(statement, cut.last)) return undefined;
  const head = isCutAgain(step, statement) || hangs(value) ? undefined : returning(statement, value);
  const next = statement === cut.last ? undefined : following(statement);
  if (!head || !next) return head && [head];
  const { text } = next.getSourceFile();
  const line = { start: lineStart(text, next.getStart()), end: lineEnd(text, next.end), text: "" };
  return standsAlone(next) ? [head, line] : undefined;
}

/** Whether nothing more of `whole` runs after a part of it, not even a `finally`. */
function ends(part: ts.Node, whole: ts.Node): boolean {
  if (part === whole) return true;
  const { parent } = part;
  const next = following(part);
  if (next) return ts.isBreakStatement(next) && ts.isExpressionStatement(part) && breaksOut(next, whole);
  if (ts.isTryStatement(parent)) return !parent.finallyBlock && ends(parent, whole);
  const isPassage =
    ts.isBlock(parent) ||
    ts.isIfStatement(parent) ||
    ts.isCatchClause(parent) ||
    ts.isCaseOrDefaultClause(parent) ||
    ts.isCaseBlock(parent) ||
    ts.isSwitchStatement(parent);
  return isPassage && ends(parent, whole);
}

function breaksOut(jump: ts.BreakStatement, whole: ts.Node): boolean {
  return targetOf(jump) === whole && !ancestorsOf(jump, whole).some(ts.isTryStatement);
}
