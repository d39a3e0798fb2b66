import { ts } from "ts-morph";
import { isAsync } from "../../functions/tree.js";
import { rebaseEdits } from "../../imports/specifiers.js";
import { indentAt, insert, type Edit } from "../../text/edits.js";
import { modifierOf } from "../../text/nodes.js";
import type { CaseMove } from "../plan/move.js";
import { mentionsOf } from "../plan/placement.js";
import { joined, typed, type Spelled } from "../plan/spelling.js";
import { functionOf, type Declared } from "../read/scope.js";
import { extentIn } from "./comments.js";
import { depsUseOf } from "./deps-use.js";
import type { ModulePart } from "./module.js";
import { excerpt, indented, prependItem } from "./text.js";

export interface DeclarationRole {
  file: string;
  /** Whether another file imports it. */
  exported: boolean;
  /** Whether it is a tool's handler, which takes `deps` after the arguments. */
  isHandler: boolean;
}

/** A declaration that moves, as it stands at the top of its new file. A method becomes a function. */
export function declarationPart(move: CaseMove, declared: Declared, role: DeclarationRole): ModulePart {
  const { server, placement } = move;
  const { style, source } = server;
  const mentions = mentionsOf(server, declared);
  const use = depsUseOf(move, declared.nodes, mentions);
  const routine = placement.takesDeps.has(declared) ? functionOf(declared) : undefined;
  const added =
    routine && use.parameter !== undefined ? addedParameters(move, routine, use.parameter, role) : undefined;
  const opening =
    routine?.body && use.unpacking !== undefined ? [unpackingEdit(routine.body, use.unpacking, move)] : [];
  const edits = [...use.edits, ...(added ? [added.edit] : []), ...opening];
  const texts = declared.nodes.map((node) => {
    const { start, end } = extentIn(move, node);
    const own = [
      ...headEdits(node, role.exported && style.modules === "esm"),
      ...edits,
      ...rebaseEdits(node, server.file, role.file),
    ];
    return excerpt([node], [start + indentAt(source.text, start).length, end], own, "").trimEnd();
  });
  return {
    text: texts.join("\n"),
    names: [...mentions, ...(added?.parameters.names ?? [])],
    declares: [declared.name],
    exports: role.exported ? [declared.name] : [],
  };
}

function addedParameters(
  { server, signature }: CaseMove,
  { parameters: own }: ts.FunctionLikeDeclaration,
  binding: string,
  { isHandler }: DeclarationRole,
): { edit: Edit; parameters: Spelled } {
  const deps = typed(binding, signature.deps.type);
  const [args] = signature.parameters;
  const [first] = own;
  if (!isHandler || !args) return { edit: prependItem(own, deps.text, server.source), parameters: deps };
  if (first) return { edit: insert(first.end, `, ${deps.text}`), parameters: deps };
  const both = joined([typed(`_${args.name}`, args.type), deps], ", ");
  return { edit: insert(own.pos, both.text), parameters: both };
}

function unpackingEdit(body: ts.Node, statement: string, { server }: CaseMove): Edit {
  const { text } = server.source;
  const first = ts.isBlock(body) ? body.statements[0] : undefined;
  const isTall = first !== undefined && text.slice(body.getStart(), first.getStart()).includes("\n");
  if (!isTall) return insert(body.getStart() + 1, ` ${statement.replace(/;?$/, ";")}`);
  const indent = indentAt(text, first.getStart());
  const brace = ts.getTrailingCommentRanges(text, first.pos)?.at(-1)?.end ?? first.pos;
  return insert(brace, `\n${indent}${indented(statement, indent)}`);
}

function headEdits(node: ts.Node, exported: boolean): Edit[] {
  const start = node.getStart();
  const keyword = exported ? "export " : "";
  if (ts.isMethodDeclaration(node)) {
    const name = node.name.getText().replace("#", "");
    const text = `${keyword}${isAsync(node) ? "async " : ""}function${node.asteriskToken ? "*" : ""} ${name}`;
    return [{ start, end: node.name.end, text }];
  }
  return exported && !modifierOf(node, ts.SyntaxKind.ExportKeyword) ? [insert(start, keyword)] : [];
}
