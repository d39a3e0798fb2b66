import { ts } from "ts-morph";
import { braced } from "../imports/print.js";
import { insert, type Edit } from "../text/edits.js";
import { quoted, styleOf } from "../text/style.js";
import type { TypedModule } from "../workspace/workspace.js";

/** Makes a declaration an export. Under `isolatedDeclarations` that has to spell its type. */
export function exportEdits(statement: ts.Statement, { checker, tsconfig }: TypedModule): Edit[] {
  const annotations = tsconfig.options.isolatedDeclarations ? annotationsFor(statement, checker) : [];
  return [insert(statement.getStart(), "export "), ...annotations];
}

function annotationsFor(statement: ts.Statement, checker: ts.TypeChecker): Edit[] {
  const annotation = (at: number, type: ts.Type): Edit[] => {
    const text = checker.typeToString(type, statement, ts.TypeFormatFlags.NoTruncation);
    return /\b(any|import)\b/.test(text) ? [] : [insert(at, `: ${text}`)];
  };
  if (ts.isFunctionDeclaration(statement) && !statement.type) {
    const signature = checker.getSignatureFromDeclaration(statement);
    return signature && statement.body ? annotation(statement.body.pos, signature.getReturnType()) : [];
  }
  const variables = ts.isVariableStatement(statement) ? statement.declarationList.declarations : [];
  return variables
    .filter(
      ({ type, initializer }) =>
        !type && initializer && !ts.isStringLiteral(initializer) && !ts.isNumericLiteral(initializer),
    )
    .flatMap(({ name }) => annotation(name.end, checker.getTypeAtLocation(name)));
}

/** The old file goes on exporting all that it did, so no importer changes, whether or not it is in this project. */
export function reexports(
  names: readonly string[],
  isType: (name: string) => boolean,
  specifier: string,
  source: ts.SourceFile,
): string {
  const style = styleOf(source);
  const from = `} from ${quoted(specifier, style)}${style.semicolon}`;
  const statement = (keyword: string, items: readonly string[]): string =>
    items.length === 0 ? "" : `${braced(keyword, items, from, style)}\n`;
  return (
    statement(
      "export {",
      names.filter((name) => !isType(name)),
    ) + statement("export type {", names.filter(isType))
  );
}
