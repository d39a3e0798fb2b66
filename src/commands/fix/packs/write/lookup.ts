import { listed } from "../../text/style.js";
import { FINAL_ANSWER, freeName } from "../names.js";
import type { CaseMove } from "../plan/move.js";
import { typed } from "../plan/spelling.js";
import { aliasStatementsOf, depsMembersOf, hasDeps } from "./deps-object.js";
import { block } from "./text.js";

// The code with which a dispatcher first asks its registry. It is indented from zero: `indent` only says how much room there is.

const LONGEST_INLINE = 40;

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
  if (!protocol.finals) return callOf(move, use, indent);
  const outcome = freeName(["outcome", "handled"], scope.names);
  return [
    ...callOf(move, `const ${outcome} = `, indent),
    `if (${outcome} instanceof ${FINAL_ANSWER}) return ${outcome}.value${semicolon}`,
    ...(use ? [use + outcome + semicolon] : []),
  ];
}

/** The call, after what it needs. */
function callOf(move: CaseMove, use: string, indent: string): string[] {
  const { server, signature } = move;
  const { style, protocol } = server;
  const { deps } = signature;
  const args = signature.parameters.filter((each) => each !== deps).map(({ name }) => name);
  const call = (...last: string[]): string =>
    `${use}${protocol.awaited ? "await " : ""}${handlerVariableOf(move)}(${[...args, ...last].join(", ")})${style.semicolon}`;
  if (!hasDeps(move)) return [call()];
  const narrow = { ...style, width: style.width - indent.length };
  const members = depsMembersOf(move, style.indent);
  if (!namesDeps(move)) return [...aliasStatementsOf(move), call(listed("{", members, "}", narrow))];
  const object = listed(`const ${typed(deps.name, deps.type).text} = {`, members, `}${style.semicolon}`, narrow);
  return [...aliasStatementsOf(move), object, call(deps.name)];
}

/** Whether a first `deps` is too large to stand in the call. */
export function namesDeps(move: CaseMove): boolean {
  const members = depsMembersOf(move, "").join(", ");
  return !move.server.lookup && (members.includes("\n") || members.length > LONGEST_INLINE);
}
