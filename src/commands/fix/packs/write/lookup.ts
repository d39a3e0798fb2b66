import { listed } from "../../text/style.js";
import { FINAL_ANSWER, freeName } from "../names.js";
import type { CaseMove } from "../plan/move.js";
import { aliasStatementsOf, depsMembersOf, hasDeps } from "./deps-object.js";
import { block } from "./text.js";

// The code with which a dispatcher first asks its registry. It is indented from zero: `indent` only says how much room there is.

export function registryNameOf({ server }: CaseMove): string {
  return server.lookup?.root.text ?? freeName(["registry", "toolRegistry", "packRegistry"], server.scope.names);
}

export const handlerVariableOf = ({ server }: CaseMove): string =>
  freeName(["handler", "toolHandler", "packHandler"], server.scope.names);

export function lookupStatementOf(move: CaseMove): string {
  const { dispatcher, style } = move.server;
  const lookup = `${registryNameOf(move)}.handlerOf(${dispatcher.tested.getText()})`;
  return `const ${handlerVariableOf(move)} = ${lookup}${style.semicolon}`;
}

/** `if (handler)`, with the statements that call it. */
export function ifFound(move: CaseMove, indent: string, braced = false): string {
  const { style } = move.server;
  const calls = callStatementsOf(move, indent + style.indent);
  const test = `if (${handlerVariableOf(move)}) `;
  const line = test + calls.join("\n");
  const fits = !braced && !line.includes("\n") && indent.length + line.length <= style.width;
  return fits ? line : test + block(calls, style);
}

/** Those that call the handler, and do with its value what the cases did with theirs. */
export function callStatementsOf(move: CaseMove, indent: string): string[] {
  const { style, protocol, scope } = move.server;
  const { semicolon } = style;
  const use = { return: "return ", assign: `${protocol.result?.name ?? ""} = `, continue: "" }[protocol.ending];
  if (!protocol.finals) return [...aliasStatementsOf(move), callOf(move, use, indent)];
  const outcome = freeName(["outcome", "handled"], scope.names);
  return [
    ...aliasStatementsOf(move),
    callOf(move, `const ${outcome} = `, indent),
    `if (${outcome} instanceof ${FINAL_ANSWER}) return ${outcome}.value${semicolon}`,
    ...(use ? [use + outcome + semicolon] : []),
  ];
}

function callOf(move: CaseMove, use: string, indent: string): string {
  const { server, signature } = move;
  const { style, protocol } = server;
  const callee = `${use}${protocol.awaited ? "await " : ""}${handlerVariableOf(move)}`;
  const args = signature.parameters.filter((each) => each !== signature.deps).map(({ name }) => name);
  if (!hasDeps(move)) return `${callee}(${args.join(", ")})${style.semicolon}`;
  const narrow = { ...style, width: style.width - indent.length };
  return listed(
    `${callee}(${[...args, "{"].join(", ")}`,
    depsMembersOf(move, style.indent),
    `})${style.semicolon}`,
    narrow,
  );
}
