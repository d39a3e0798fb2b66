import { isAsync } from "../../functions/tree.js";
import { rebaseEdits } from "../../imports/specifiers.js";
import { listed } from "../../text/style.js";
import { FINAL_ANSWER } from "../names.js";
import type { Case } from "../plan/cases.js";
import type { CaseMove } from "../plan/move.js";
import { handedOver } from "../plan/placement.js";
import { exportedType, joined, spell, typed, type Spelled } from "../plan/spelling.js";
import { valueFrom } from "../read/scope.js";
import { bodySpanOf, commentsOf } from "./comments.js";
import { depsUseOf, type DepsUse } from "./deps-use.js";
import type { ModulePart } from "./module.js";
import { excerpt, indented } from "./text.js";

/** A case as a function of the pack in `file`. */
export function handlerPart(move: CaseMove, one: Case, name: string, file: string): ModulePart {
  const { server, signature, files } = move;
  const { arm, endings, mentions } = one;
  const own = signature.parameters.flatMap((each) => (each === signature.deps ? [] : (each.declared ?? [])));
  const use = depsUseOf(move, arm.body, handedOver({ mentions, parameters: own }));
  const parameters = parametersOf(move, one, use);
  const returned = returnTypeOf(move, one);
  const before = `${isAsyncHandler(move, one) ? "async " : ""}function ${name}(`;
  const after = returned ? `): ${returned.text}` : ")";
  const head = listed(
    before,
    parameters.map(({ text }) => text),
    `${after} {`,
    server.style,
  );
  const lines = bodyOf(move, one, use, file).map((statement) => server.style.indent + statement);
  const types = [...parameters, returned].flatMap((type) => type?.names ?? []);
  return {
    text: [...commentsOf(move, one), head, ...lines, "}"].join("\n"),
    names: [...mentions, ...types, ...(endings.finals ? [valueFrom(files.types, FINAL_ANSWER)] : [])],
    declares: [name],
  };
}

const isAsyncHandler = ({ signature }: CaseMove, { endings }: Case): boolean => endings.awaits || signature.alwaysAsync;

/** Up to the last one that it uses. */
function parametersOf({ signature }: CaseMove, { mentions }: Case, use: DepsUse): Spelled[] {
  const bindings = signature.parameters.map((each) => {
    if (each === signature.deps) return use.parameter;
    return each.declared && mentions.some(({ declared }) => declared === each.declared) ? each.name : undefined;
  });
  const needed = signature.parameters.slice(0, bindings.findLastIndex(Boolean) + 1);
  return needed.map((each, index) => typed(bindings[index] ?? `_${each.name}`, each.type));
}

function bodyOf({ server }: CaseMove, { arm, endings }: Case, use: DepsUse, file: string): string[] {
  const { indent, semicolon } = server.style;
  const result = endings.keepsResult ? server.protocol.result : undefined;
  const edits = [...use.edits, ...endings.edits, ...arm.body.flatMap((each) => rebaseEdits(each, server.file, file))];
  return [
    indented(use.unpacking ?? "", indent),
    result ? `let ${result.declaration.getText()}${semicolon}` : "",
    excerpt(arm.body, bodySpanOf(arm), edits, indent),
    result && endings.returnsResult ? `return ${result.name}${semicolon}` : "",
  ].filter(Boolean);
}

function returnTypeOf(move: CaseMove, one: Case): Spelled | undefined {
  const { server, signature, files } = move;
  const { plain, promises, finals } = one.endings;
  const { result } = signature;
  if (!result) return undefined;
  const results = plain || promises || !finals ? [result] : [];
  const value = joined([...results, ...(finals ? [exportedType(FINAL_ANSWER, files.types)] : [])], " | ");
  if (isAsyncHandler(move, one)) return spell`Promise<${value}>`;
  // The type of a dispatcher that is not async says itself whether it returns promises.
  if (!promises || !isAsync(server.dispatcher.unit)) return value;
  return plain || finals ? spell`${value} | Promise<${result}>` : spell`Promise<${result}>`;
}
