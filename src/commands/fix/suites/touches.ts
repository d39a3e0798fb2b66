import { ts } from "ts-morph";
import { isChanged } from "../functions/flow/state.js";
import { isWritten } from "../modules/references.js";
import { findAll, isRequire } from "../text/nodes.js";
import type { Part } from "./outline.js";
import type { SuiteSurvey, NameUse } from "./survey.js";

/** What one mention does to a variable, or to a member of it. */
export interface Touch extends NameUse {
  /** As in `config.retries`. */
  path: string;
  /** `sets` leaves nothing of the earlier value, and `changes` may. `calls` changes whatever the callee does. */
  how: "reads" | "sets" | "changes" | "calls";
  /** Whether it gives a mock its answer. */
  stubs: boolean;
}

const SETTING = /^(clear|reset|mock(Reset|Restore|Implementation|(Return|Resolved|Rejected)Value))$/;
const CHANGING = /^(push|pop|shift|unshift|splice|sort|reverse|fill|set|add|delete)$/;
const READING = /^((get|is|has|to|find)([A-Z]|$)|mock|map$|filter$|join$|slice$|includes$|forEach$|(safeP|p)arse$)/;

/** In the order of the text, with those of a declaration where it is first mentioned. */
export function touchesOf(part: Part, survey: SuiteSurvey, seen = new Set([part])): Touch[] {
  return survey.usesOf(part).flatMap((use) => {
    const entered = use.declaredBy.filter((each) => !seen.has(each));
    for (const each of entered) seen.add(each);
    return [touchOf(use, survey), ...entered.flatMap((each) => touchesOf(each, survey, seen))];
  });
}

function touchOf(use: NameUse, survey: SuiteSurvey): Touch {
  const { outer, members } = chainFrom(use.node);
  const { parent } = outer;
  const patch = patchOf(outer);
  if (patch) return { ...use, path: [use.name, ...members, patch.member].join("."), how: "sets", stubs: patch.isSpy };
  const method = ts.isCallExpression(parent) && parent.expression === outer ? (members.pop() ?? "") : undefined;
  const how = method === undefined ? effectOnValue(use, outer, survey) : effectOfMethod(use, method, survey);
  const isUnsure = how === "sets" && (members.includes("[]") || !isCertain(outer, survey));
  const path = [use.name, ...members.filter((each) => each !== "length" && each !== "[]")].join(".");
  return { ...use, path, how: isUnsure ? "changes" : how, stubs: method?.startsWith("mock") ?? false };
}

/** The member that `vi.spyOn(value, "member")` or `Object.defineProperty` replaces. */
function patchOf(value: ts.Node): { member: string; isSpy: boolean } | undefined {
  const call = value.parent;
  const [target, key] = ts.isCallExpression(call) ? call.arguments : [];
  const patcher = target === value ? /^(?:(?:vi|jest)\.(spyOn)|Object\.defineProperty)\(/.exec(call.getText()) : null;
  return patcher && key && ts.isStringLiteralLike(key)
    ? { member: key.text, isSpy: patcher[1] !== undefined }
    : undefined;
}

function effectOnValue(use: NameUse, value: ts.Node, survey: SuiteSurvey): Touch["how"] {
  if (isWritten(value)) return overwrites(value) ? "sets" : "changes";
  const { parent } = value;
  if (!ts.isCallExpression(parent) && !ts.isNewExpression(parent)) return "reads";
  const callee = parent.expression.getText();
  if (callee === "Object.assign" && parent.arguments?.[0] === value) return "changes";
  if (changesArgument(parent, value, survey)) return "changes";
  return callee !== "expect" && isLive(use, survey) ? "calls" : "reads";
}

/** Whether a helper of the same file changes what it is given. */
function changesArgument(
  call: ts.CallExpression | ts.NewExpression,
  argument: ts.Node,
  { module }: SuiteSurvey,
): boolean {
  const helper = module.checker.getSymbolAtLocation(call.expression)?.valueDeclaration;
  if (helper?.getSourceFile() !== module.source) return false;
  const index = call.arguments?.findIndex((each) => each === argument) ?? -1;
  const parameter = findAll(helper, ts.isParameter)[index]?.name.getText();
  return findAll(helper, ts.isIdentifier).some(
    (node) => node.text === parameter && isChanged(node) && !isWritten(node),
  );
}

function effectOfMethod(use: NameUse, method: string, survey: SuiteSurvey): Touch["how"] {
  const isOwn = use.declaredBy.length > 0;
  if (SETTING.test(method) && (isOwn || method.startsWith("mock"))) return "sets";
  if (CHANGING.test(method) && isOwn) return "changes";
  return !READING.test(method) && isLive(use, survey) ? "calls" : "reads";
}

/** Follows `a.b[c]` outwards, through casts and `vi.mocked`. */
function chainFrom(node: ts.Node, members: string[] = []): { outer: ts.Node; members: string[] } {
  const { parent } = node;
  if (ts.isPropertyAccessExpression(parent)) return chainFrom(parent, [...members, parent.name.text]);
  if (ts.isElementAccessExpression(parent) && parent.expression === node) {
    const key = parent.argumentExpression;
    return chainFrom(parent, [...members, ts.isStringLiteralLike(key) ? key.text : "[]"]);
  }
  const isCast = ts.isParenthesizedExpression(parent) || ts.isAsExpression(parent) || ts.isNonNullExpression(parent);
  const isMocked = ts.isCallExpression(parent) && /^(vi|jest)\.mocked$/.test(parent.expression.getText());
  return isCast || (isMocked && parent.expression !== node) ? chainFrom(parent, members) : { outer: node, members };
}

function overwrites(target: ts.Node): boolean {
  const { parent } = target;
  if (!ts.isBinaryExpression(parent))
    return !ts.isPrefixUnaryExpression(parent) && !ts.isPostfixUnaryExpression(parent);
  const isItself = (node: ts.Node): boolean =>
    node !== target && node.kind === target.kind && node.getText() === target.getText();
  return parent.operatorToken.kind === ts.SyntaxKind.EqualsToken && findAll(parent, isItself).length === 0;
}

/** Whether it runs whenever its test, hook or function does: under no condition, and in no callback. */
function isCertain(node: ts.Node, { parts }: SuiteSurvey): boolean {
  const statement = ts.findAncestor(node, ts.isExpressionStatement);
  const holder = statement && ts.isBlock(statement.parent) ? statement.parent.parent : undefined;
  const inner = ts.findAncestor(node, ts.isFunctionLike);
  const outer = ts.findAncestor(inner?.parent, ts.isFunctionLike);
  const part = parts.findLast((each) => each.statement.pos <= node.pos && node.end <= each.statement.end);
  const isDirect = holder === inner || statement === part?.statement;
  return isDirect && (!outer || !part || outer.pos < part.statement.pos);
}

/** Whether a variable may hold an object with a state of its own, and not just data or a plain function. */
function isLive({ name, node, declaredBy }: NameUse, { module }: SuiteSurvey): boolean {
  const variable = declaredBy
    .flatMap(({ statement }) => (ts.isVariableStatement(statement) ? [...statement.declarationList.declarations] : []))
    .find((each) => findAll(each, ts.isIdentifier).some(({ text, end }) => text === name && end <= each.name.end));
  if (!variable) return false;
  const value = variable.initializer;
  if (value && (ts.isFunctionLike(value) || isRequire(value) || !/\bnew\b|\w\(/.test(value.getText()))) return false;
  const type = module.checker.getTypeAtLocation(node);
  const { Object: Reference, Any, Unknown, Intersection } = ts.TypeFlags;
  return (type.isUnion() ? type.types : [type]).some(({ flags }) => flags & (Reference | Any | Unknown | Intersection));
}
