import { ts } from "ts-morph";
import { groupBy } from "../../../../collections.js";
import { lineEnd, lineStart, type Edit } from "../../text/edits.js";
import type { Variable } from "../flow/variables.js";
import { holds, isStatementList } from "../tree.js";
import type { WrittenStep } from "./step.js";

/** Takes out each `let index;` whose variable only the pieces use, since they declare their own. */
export function leftoverEdits(steps: readonly WrittenStep[]): Edit[] {
  const keeps = (variable: Variable, node: ts.Node): boolean =>
    steps.some(({ piece: { cut, locals, outputs } }) => {
      const own = locals.find((local) => local.variable === variable);
      return own !== undefined && !outputs.includes(own) && holds(cut.span, node);
    });
  const unused = [...new Set(steps.flatMap(({ piece }) => piece.locals.map(({ variable }) => variable)))]
    .filter((variable) =>
      variable.uses.every(({ node }) => node.parent === variable.declaration || keeps(variable, node)),
    )
    .map(({ declaration }) => declaration)
    .filter(ts.isVariableDeclaration)
    .filter(
      (declaration) => !declaration.initializer && !steps.some(({ piece }) => holds(piece.cut.span, declaration)),
    );
  return [...groupBy(unused, ({ parent }) => parent)].flatMap(([list, gone]) =>
    ts.isVariableDeclarationList(list) ? without(list, gone) : [],
  );
}

function without({ declarations, parent: statement }: ts.VariableDeclarationList, gone: readonly ts.Node[]): Edit[] {
  const { text } = statement.getSourceFile();
  if (!ts.isVariableStatement(statement) || !isStatementList(statement.parent)) return [];
  const kept = declarations.find((each) => !gone.includes(each));
  if (!kept) {
    const start = lineStart(text, statement.getStart());
    const end = lineEnd(text, statement.end);
    const isAlone = text.slice(start, end).trim() === statement.getText() && !statement.getText().includes("\n");
    return isAlone && !/^\s*[([`]/.test(text.slice(end)) ? [{ start, end, text: "" }] : [];
  }
  const edits = declarations.flatMap((each, index): Edit[] => {
    if (!gone.includes(each)) return [];
    const isBefore = each.pos < kept.pos;
    const start = isBefore ? each.getStart() : (declarations[index - 1]?.end ?? each.pos);
    return [{ start, end: isBefore ? (declarations[index + 1]?.getStart() ?? each.end) : each.end, text: "" }];
  });
  return edits.filter(({ start, end }) => !text.slice(start, end).includes("/"));
}
