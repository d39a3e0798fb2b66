import { ts } from "ts-morph";
import type { Span } from "../../../../syntax/facts.js";
import { commentsAbove } from "../../functions/comments.js";
import { isArguments } from "../../functions/hazards/constructs.js";
import { isAsync, nodesIn, operatorOf, unwrap } from "../../functions/tree.js";
import { rebaseEdits } from "../../imports/specifiers.js";
import { listed } from "../../text/style.js";
import { FINAL_ANSWER } from "../names.js";
import type { Case } from "../plan/cases.js";
import type { Move } from "../plan/move.js";
import { handedOver } from "../plan/placement.js";
import { exportedType, joined, spell, type Spelled } from "../plan/spelling.js";
import type { Arm } from "../read/dispatcher.js";
import { functionOf, type Declared } from "../read/scope.js";
import { depsUseOf } from "./deps-use.js";
import type { Part } from "./module.js";
import { endOfItem, excerpt, indented } from "./text.js";

/** A case as a function of the pack in `file`. */
export function handlerPart(move: Move, one: Case, name: string, file: string): Part {
  const { server, signature, files } = move;
  const { style, protocol } = server;
  const { arm, endings } = one;
  const own = signature.parameters.flatMap((each) => (each === signature.deps ? [] : (each.declared ?? [])));
  const use = depsUseOf(move, arm.body, handedOver({ mentions: one.mentions, parameters: own }));
  const bindings = signature.parameters.map((each) => {
    if (each === signature.deps) return use.parameter;
    return each.declared && one.mentions.some(({ declared }) => declared === each.declared) ? each.name : undefined;
  });
  const parameters = signature.parameters
    .slice(0, bindings.findLastIndex(Boolean) + 1)
    .map((each, index) => typed(bindings[index] ?? `_${each.name}`, each.type));
  const asynchronous = endings.awaits || signature.alwaysAsync;
  const returned = returnTypeOf(move, one, asynchronous);
  const edits = [...use.edits, ...endings.edits, ...arm.body.flatMap((each) => rebaseEdits(each, server.file, file))];
  const result = endings.keepsResult ? protocol.result : undefined;
  const body = [
    use.unpacking && indented(use.unpacking, style.indent),
    result && `let ${result.declaration.getText()}${style.semicolon}`,
    excerpt(arm.body, bodySpanOf(arm), edits, style.indent),
    result && endings.returnsResult ? `return ${result.name}${style.semicolon}` : undefined,
  ].flatMap((line) => (line ? `\n${style.indent}${line}` : []));
  const before = `${asynchronous ? "async " : ""}function ${name}(`;
  const head = listed(
    before,
    parameters.map(({ text }) => text),
    `)${returned ? `: ${returned.text}` : ""} {`,
    style,
  );
  const final = endings.finals ? [{ name: FINAL_ANSWER, as: "read" as const, file: files.types }] : [];
  return {
    text: `${commentsOf(move, one).join("")}${head}${body.join("")}${body.length > 0 ? "\n" : ""}}`,
    names: [...one.mentions, ...parameters.flatMap(({ names }) => names), ...(returned?.names ?? []), ...final],
    declares: [name],
  };
}

/**
 * The function that a case only hands its arguments to, if that moves into the same pack and can be the handler itself:
 * nothing else calls it, and it takes no other parameter.
 */
export function forwardedTo(move: Move, one: Case, file: string): Declared | undefined {
  const { signature, fileOf } = move;
  const call = onlyCallIn(one);
  const declared = one.mentions.find(({ node }) => node === call?.expression)?.declared;
  const routine =
    declared && fileOf.get(declared) === file && declared.mentions.length === 1 ? functionOf(declared) : undefined;
  if (!call || !routine || routine.parameters.length !== call.arguments.length || commentsOf(move, one).length > 0)
    return undefined;
  const [args, deps, third] = signature.parameters;
  const passesArgs = call.arguments.every((each, index) => index === 0 && each.getText() === args?.declared?.name);
  const fits = deps === signature.deps && !third && (!signature.alwaysAsync || isAsync(routine));
  const seesMore =
    routine.parameters.some(({ dotDotDotToken }) => dotDotDotToken) || nodesIn([routine]).some(isArguments);
  const isOptional = routine.parameters.some(({ questionToken }) => questionToken);
  return passesArgs && fits && !seesMore && !isOptional ? declared : undefined;
}

export function typed(name: string, type: Spelled | undefined): Spelled {
  return type ? spell`${name}: ${type}` : spell`${name}`;
}

function onlyCallIn({ arm, endings }: Case): ts.CallExpression | undefined {
  const [statement, other] = arm.body;
  const isPlain =
    statement && !other && !endings.finals && !endings.keepsResult && !/\/[/*]/.test(statement.getFullText());
  if (!isPlain) return undefined;
  const written =
    ts.isReturnStatement(statement) || ts.isExpressionStatement(statement) ? statement.expression : undefined;
  const isAssigned =
    written && ts.isBinaryExpression(written) && operatorOf(written) === "=" && endings.edits.length > 0;
  const value = isAssigned ? written.right : ts.isReturnStatement(statement) ? written : undefined;
  const call = value && ts.isAwaitExpression(value) ? value.expression : value;
  return call && unwrap(call) === call && ts.isCallExpression(call) ? call : undefined;
}

function returnTypeOf(
  { server, signature, files }: Move,
  { endings }: Case,
  asynchronous: boolean,
): Spelled | undefined {
  const { result } = signature;
  if (!result) return undefined;
  const mayPromise = isAsync(server.dispatcher.unit);
  const plain = endings.plain || !endings.finals || endings.promises ? [result] : [];
  const value = joined([...plain, ...(endings.finals ? [exportedType(FINAL_ANSWER, files.types)] : [])], " | ");
  if (asynchronous) return spell`Promise<${value}>`;
  if (!endings.promises || !mayPromise) return value;
  return endings.plain || endings.finals ? spell`${value} | Promise<${result}>` : spell`Promise<${result}>`;
}

/** The statements, with the comments before, beside and after them. */
export function bodySpanOf({ body, closing }: Pick<Arm, "body" | "closing">): Span {
  const [first] = body;
  const last = body.at(-1);
  if (!first || !last) return [0, 0];
  const { text } = first.getSourceFile();
  const { parent } = last;
  const limit = closing?.parent === parent ? closing.getStart() : ts.isBlock(parent) ? parent.end - 1 : endOfItem(last);
  const inside = text.slice(first.pos, limit);
  return [limit - inside.trimStart().length, first.pos + inside.trimEnd().length];
}

/** The comments above the case and around its labels, each with its line end. A heading stays while its section does. */
function commentsOf(move: Move, { arm }: Case): string[] {
  const { source, sections } = move.server;
  const heading = sections.find(({ arms }) => arms[0] === arm)?.heading ?? [];
  const isLeft = keptHeadingOf(move, arm).length > 0;
  const isSpent =
    isLeft ||
    move.destinations.some(({ name, cases }) => cases.some((each) => each.arm === arm && each.section === name));
  const above = commentsAbove(arm.head).filter(
    ({ start }) => !isSpent || heading.every((each) => each.start !== start),
  );
  const [start, end] = bodySpanOf(arm);
  const whole: Span = [arm.head.getStart(), endOfItem(arm.holder)];
  const around =
    start === end
      ? source.text.slice(...whole)
      : `${source.text.slice(whole[0], start)}\n${source.text.slice(end, Math.max(end, whole[1]))}`;
  const beside =
    around.match(/(["'`])(?:\\.|(?!\1).)*\1|\/\/.*|\/\*[^]*?\*\//g)?.filter((each) => each.startsWith("/")) ?? [];
  return [...above.map(({ text }) => text), ...beside].map((text) => `${text.replace(/\n\s*(?=\*)/g, "\n ")}\n`);
}

/** The heading above an arm that moves, while other arms of its section do not. */
export function keptHeadingOf({ server, destinations }: Move, arm: Arm): Span[] {
  const section = server.sections.find(({ arms }) => arms[0] === arm);
  const stays = (other: Arm): boolean => destinations.every(({ cases }) => cases.every((each) => each.arm !== other));
  return section?.arms.some(stays) ? section.heading.map(({ start, end }) => [start, end]) : [];
}
