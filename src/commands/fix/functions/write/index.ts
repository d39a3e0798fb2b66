import { ts } from "ts-morph";
import { groupBy } from "../../../../collections.js";
import { addImports } from "../../imports/edit.js";
import { indentAt, insert, type Edit } from "../../text/edits.js";
import { headerEnd } from "../../text/header.js";
import { commentsAbove, commentsBeside } from "../comments.js";
import type { Home } from "../homes.js";
import type { CutSubject } from "../subject.js";
import { endOf, isStatementList, nodesIn } from "../tree.js";
import { callEdit } from "./call.js";
import { definitionOf } from "./definition.js";
import { extentOf } from "./extent.js";
import { leftoverEdits } from "./leftovers.js";
import { withInner, type WrittenStep } from "./step.js";

/** The edits that make the steps: a call in the place of each, its definition, and the imports of its types. */
export function editsFor(subject: CutSubject, steps: readonly WrittenStep[]): Edit[] {
  const { source } = subject;
  const all = steps.flatMap(withInner).filter(({ isRepeat }) => !isRepeat);
  const calls = steps.map((step) =>
    callEdit(subject, step, { outer: undefined, indent: indentAt(source.text, extentOf(step).replaced[0]) }),
  );
  const definitions = [...groupBy(all, ({ piece }) => piece.home.beside).values()].flatMap((group) =>
    group[0] ? [placed(subject, group[0].piece.home, group, steps)] : [],
  );
  const spellings = all.flatMap(({ piece: { signature } }) => [
    ...signature.variables.values(),
    signature.receiver,
    signature.returns,
  ]);
  return [
    ...addImports(
      source,
      spellings.flatMap((spelling) => spelling?.imports ?? []),
    ),
    ...calls,
    ...leftoverEdits(subject, steps),
    ...definitions,
  ];
}

function placed(
  subject: CutSubject,
  { kind, beside, isWithin }: Home,
  group: readonly WrittenStep[],
  steps: readonly WrittenStep[],
): Edit {
  const indent = indentAt(subject.source.text, beside.getStart());
  const gap = `\n\n${indent}`;
  const define = (step: WrittenStep): string => definitionOf(subject, step, indent);
  if (kind === "method" || (kind === "module" && !definesBeforeUse(subject.source))) {
    return insert(
      commentsBeside(beside).at(-1)?.end ?? endOf(beside),
      group.map((step) => gap + define(step)).join(""),
    );
  }
  const innerFirst = (step: WrittenStep): WrittenStep[] => [...step.inner.flatMap(innerFirst), step];
  const ordered = steps.flatMap(innerFirst).filter((step) => group.includes(step));
  if (isWithin) {
    const at = commentsBeside(beside.parent.getFirstToken() ?? beside).at(-1)?.end ?? beside.pos;
    return insert(at, ordered.map((step) => `\n${indent}${define(step)}\n`).join(""));
  }
  return insert(startOf(firstOverloadOf(beside)), ordered.map((step) => define(step) + gap).join(""));
}

/** Whether the file mostly defines a function above the code that calls it. */
function definesBeforeUse(source: ts.SourceFile): boolean {
  const calls = nodesIn([source]).filter(ts.isCallExpression);
  const order = source.statements.filter(ts.isFunctionDeclaration).flatMap(({ name, pos }) => {
    const call = calls.find(({ expression }) => ts.isIdentifier(expression) && expression.text === name?.text);
    return call ? [call.pos >= pos] : [];
  });
  return order.filter(Boolean).length * 2 > order.length;
}

function firstOverloadOf(node: ts.Node): ts.Node {
  if (!ts.isFunctionDeclaration(node) || !isStatementList(node.parent)) return node;
  return (
    node.parent.statements.find((each) => ts.isFunctionDeclaration(each) && each.name?.text === node.name?.text) ?? node
  );
}

/** Where a statement begins, with the comments that are about it. */
function startOf(statement: ts.Node): number {
  const source = statement.getSourceFile();
  let start = statement.getStart();
  for (const comment of commentsAbove(statement).toReversed()) {
    const isApart =
      /\n\s*\n/.test(source.text.slice(comment.end, start)) &&
      !(comment.text.startsWith("/**") && start === statement.getStart());
    if (isApart || comment.start < headerEnd(source)) break;
    start = comment.start;
  }
  return start;
}
