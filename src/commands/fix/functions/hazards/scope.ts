import { ts } from "ts-morph";
import { namesVariable } from "../flow/variables.js";
import { filesMentioning, wordPattern } from "../mentions.js";
import { Obstacle } from "../obstacle.js";
import type { Subject } from "../subject.js";
import {
  ancestorsOf,
  contains,
  isFunction,
  isUnit,
  lastName,
  nameOf,
  nodesIn,
  operatorOf,
  unitOf,
  unwrap,
  wrapped,
} from "../tree.js";

/** Functions that run their argument somewhere else: in a page, in a worker, or before the module is loaded. */
const SENDERS =
  /^(\$*eval|evaluate\w*|addInitScript|waitForFunction|execute(Async)?(Script)?|executeJavaScript|runOnUI|useWorker|workerize|greenlet|mock|doMock|hoisted)$/;

/** Code in which a name can mean something that the text does not show. */
export function dynamicScope({ top }: Subject): Obstacle | undefined {
  const nodes = nodesIn([top]);
  const evaluation = nodes.find((node) => ts.isCallExpression(node) && unwrap(node.expression).getText() === "eval");
  if (evaluation) return new Obstacle(evaluation, "`eval` can reach any variable");
  const scope = nodes.find(ts.isWithStatement);
  if (scope) return new Obstacle(scope, "`with` decides at run time what a name means");
  const leaked = nodes.filter(ts.isFunctionDeclaration).find((declaration) => isUsedBeyondBlock(declaration, nodes));
  return leaked && new Obstacle(leaked, `the function \`${leaked.name?.text ?? ""}\` may be used outside its block`);
}

/** Outside strict mode, a function that is declared in a block is a variable of the whole function. */
function isUsedBeyondBlock(declaration: ts.FunctionDeclaration, nodes: readonly ts.Node[]): boolean {
  const unit = unitOf(declaration);
  const block = declaration.parent;
  if (!unit || block.parent === unit || ts.isExternalModule(declaration.getSourceFile())) return false;
  const isMention = (node: ts.Node): boolean =>
    ts.isIdentifier(node) && node.text === declaration.name?.text && namesVariable(node);
  return nodes.some((node) => isMention(node) && contains(unit, node) && !(ts.isBlock(block) && contains(block, node)));
}

/** A function that is turned into text takes nothing along that stands outside it. */
export function sentAsText(subject: Subject): Obstacle | undefined {
  const holders = [...nodesIn([subject.node], (node) => !isUnit(node)), ...ancestorsOf(subject.node)];
  for (const holder of holders.filter((node) => isFunction(node) || ts.isClassLike(node))) {
    const name = nameOf(holder);
    const isNamedElsewhere = name !== undefined && isSentByName(subject, name);
    if (isNamedElsewhere || isSent(subject, holder))
      return new Obstacle(holder, "the function may be sent elsewhere as text");
  }
  return undefined;
}

function isSentByName(subject: Subject, name: string): boolean {
  const isMention = (node: ts.Node): boolean => ts.isIdentifier(node) && node.text === name;
  const whole = (node: ts.Node): ts.Node =>
    ts.isPropertyAccessExpression(node.parent) && node.parent.name === node ? node.parent : node;
  const mentionsIn = (source: ts.SourceFile): ts.Node[] => nodesIn([source]).filter(isMention).map(whole);
  const isCallable = (node: ts.Node): boolean => {
    const type = subject.checker.getTypeAtLocation(node);
    return type.getCallSignatures().length + type.getConstructSignatures().length > 0;
  };
  if (mentionsIn(subject.source).some((node) => isSent(subject, node) && isCallable(node))) return true;
  const uncalled = new RegExp(`${wordPattern(name)}(?!\\s*\\()`);
  const stem = /([^/.]+)(\/index)?\.[^/]*$/.exec(subject.file)?.[1] ?? "";
  return filesMentioning(subject, name)
    .filter(({ file, text }) => file !== subject.file && text.includes(stem) && uncalled.test(text))
    .some(({ file }) =>
      mentionsIn(subject.workspace.parse(file)).some((node) => becomesText(node) || isPassedToSender(node)),
    );
}

function isSent(subject: Subject, value: ts.Node): boolean {
  return becomesText(value) || isPassedToSender(value) || isTurnedToTextByCallee(subject, wrapped(value));
}

function becomesText(value: ts.Node): boolean {
  const { parent } = wrapped(value);
  if (ts.isPropertyAccessExpression(parent)) return parent.name.text === "toString";
  if (ts.isCallExpression(parent)) return /^String$|\.toString\.call$/.test(parent.expression.getText());
  return ts.isTemplateSpan(parent) || operatorOf(parent) === "+" || operatorOf(parent) === "+=";
}

function isPassedToSender(value: ts.Node): boolean {
  const node = wrapped(value);
  const isOption = /^(func|function|pageFunction)$/.test(
    (node.parent as Partial<ts.PropertyAssignment>).name?.getText() ?? "",
  );
  const argument = isOption && ts.isObjectLiteralExpression(node.parent.parent) ? node.parent.parent : node;
  const call = argument.parent;
  return ts.isCallExpression(call) && call.expression !== argument && SENDERS.test(lastName(call.expression) ?? "");
}

function isTurnedToTextByCallee({ checker }: Subject, argument: ts.Node): boolean {
  const call = argument.parent;
  if (!ts.isCallExpression(call) && !ts.isNewExpression(call)) return false;
  const index = call.arguments?.findIndex((each) => each === argument) ?? -1;
  const callee = index >= 0 ? checker.getResolvedSignature(call)?.declaration : undefined;
  if (!callee || !isFunction(callee)) return false;
  const parameter = callee.parameters[index]?.name.getText();
  return nodesIn([callee]).some(
    (node) => ts.isIdentifier(node) && node.text === parameter && (becomesText(node) || isPassedToSender(node)),
  );
}
