import { ts } from "ts-morph";
import { groupBy } from "../../../../collections.js";
import type { Span } from "../../../../syntax/facts.js";
import { removals } from "../../modules/removals.js";
import { indentAt, lineEnd, lineStart, type Edit } from "../../text/edits.js";
import { adoptionsOf } from "../adoption.js";
import { standsAlone } from "../comments.js";
import { markupShownBy } from "../cuts/expressions.js";
import type { Variable } from "../flow/variables.js";
import type { CutSubject } from "../subject.js";
import { holds, isStatementList, overlap, spanOf } from "../tree.js";
import { reindent } from "./indent.js";
import type { WrittenStep } from "./step.js";

/** Tidies the subject around its calls. The declarations that its pieces now make are taken out. */
export function leftoverEdits(subject: CutSubject, steps: readonly WrittenStep[]): Edit[] {
  const unused = [...groupBy(unusedDeclarations(steps), ({ parent }) => parent)];
  const parts = unused.flatMap(([list, gone]) => (ts.isVariableDeclarationList(list) ? [{ list, gone }] : []));
  const whole = parts
    .filter(({ list, gone }) => gone.length === list.declarations.length)
    .map(({ list }) => list.parent);
  const statements = [...whole.filter(standsAlone), ...steps.flatMap(({ piece }) => adoptionsOf(piece))];
  return [
    ...withoutLines(subject, statements),
    ...parts.flatMap(({ list, gone }) => without(list, gone)),
    ...steps.flatMap((step) => markupAfter(subject, step, steps)),
  ];
}

/** JSX that hung below a test of several lines moves out to where the call of that test begins. */
function markupAfter(
  { source: { text } }: CutSubject,
  { piece: { cut } }: WrittenStep,
  steps: readonly WrittenStep[],
): Edit[] {
  const markup = markupShownBy(cut.first);
  if (!markup || steps.some(({ piece }) => overlap(piece.cut.span, spanOf(markup)))) return [];
  const isBelow = text.slice(cut.span[1], markup.getStart()).includes("\n");
  return isBelow
    ? []
    : reindent([markup], spanOf(markup), indentAt(text, markup.getStart()), indentAt(text, cut.span[0]));
}

/** Takes out of a piece's `body` the declarations that its inner steps adopt. */
export function adoptionEdits(subject: CutSubject, inner: readonly WrittenStep[], body: Span): Edit[] {
  const statements = inner.flatMap(({ piece }) => adoptionsOf(piece));
  // The body begins after its first indentation, so the line that comes to be first gives up its own.
  return withoutLines(subject, statements).map((edit) =>
    edit.start < body[0]
      ? { start: body[0], end: edit.end + indentAt(subject.source.text, edit.end).length, text: "" }
      : edit,
  );
}

function withoutLines({ source: { text } }: CutSubject, statements: readonly ts.Node[]): Edit[] {
  const lines = statements.map((each) => ({ start: lineStart(text, each.getStart()), end: lineEnd(text, each.end) }));
  return removals(text, lines);
}

/** Each `let index;` whose variable only the pieces use, since they declare their own. */
function unusedDeclarations(steps: readonly WrittenStep[]): ts.VariableDeclaration[] {
  const keeps = (variable: Variable, node: ts.Node): boolean =>
    steps.some(({ piece: { cut, locals, outputs } }) => {
      const own = locals.find((local) => local.variable === variable);
      return own !== undefined && !outputs.includes(own) && holds(cut.span, node);
    });
  return [...new Set(steps.flatMap(({ piece }) => piece.locals.map(({ variable }) => variable)))]
    .filter((variable) =>
      variable.uses.every(({ node }) => node.parent === variable.declaration || keeps(variable, node)),
    )
    .map(({ declaration }) => declaration)
    .filter(ts.isVariableDeclaration)
    .filter(({ parent: { parent } }) => ts.isVariableStatement(parent) && isStatementList(parent.parent))
    .filter(
      (declaration) => !declaration.initializer && !steps.some(({ piece }) => holds(piece.cut.span, declaration)),
    );
}

/** Takes some variables out of a declaration of several. */
function without({ declarations }: ts.VariableDeclarationList, gone: readonly ts.Node[]): Edit[] {
  const kept = declarations.find((each) => !gone.includes(each));
  if (!kept) return [];
  const { text } = kept.getSourceFile();
  const edits = declarations.flatMap((each, index): Edit[] => {
    if (!gone.includes(each)) return [];
    const isBefore = each.pos < kept.pos;
    const start = isBefore ? each.getStart() : (declarations[index - 1]?.end ?? each.pos);
    return [{ start, end: isBefore ? (declarations[index + 1]?.getStart() ?? each.end) : each.end, text: "" }];
  });
  return edits.filter(({ start, end }) => !text.slice(start, end).includes("/"));
}
