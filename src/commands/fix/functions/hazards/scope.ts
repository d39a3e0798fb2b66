import { ts } from "ts-morph";
import { importsOf } from "../../imports/bindings.js";
import type { Cut } from "../cuts/cut.js";
import { isLocal, namesVariable, type Use } from "../flow/variables.js";
import { filesMentioning, wordPattern } from "../mentions.js";
import { Obstacle } from "../obstacle.js";
import { perSubject, type CutSubject } from "../subject.js";
import {
  ancestorsOf,
  contains,
  isFunction,
  lastName,
  nameOf,
  nodesIn,
  operatorOf,
  unitOf,
  unwrap,
  wrapped,
} from "../tree.js";
import { isStrictAt } from "./directives.js";

/** Functions that run their argument somewhere else: in a page, in a worker, or before the module is loaded. */
const SENDERS =
  /^(\$*eval|evaluate\w*|addInitScript|waitForFunction|execute(Async)?Script|executeAsync|executeJavaScript|runOnUI|useWorker|workerize|greenlet|mock|doMock|hoisted)$/;

/** Code in which a name can mean something that the text does not show. */
export function dynamicScope(subject: CutSubject): Obstacle | undefined {
  return dynamicScopeIn(subject, subject.top);
}

const dynamicScopeIn = perSubject((_: CutSubject, top: ts.Node): Obstacle | undefined => {
  const nodes = nodesIn([top]);
  const evaluation = nodes.find((node) => ts.isCallExpression(node) && unwrap(node.expression).getText() === "eval");
  if (evaluation) return new Obstacle(evaluation, "`eval` can reach any variable");
  const scope = nodes.find(ts.isWithStatement);
  if (scope) return new Obstacle(scope, "`with` decides at run time what a name means");
  const rune = nodes.find(
    (node) => ts.isCallExpression(node) && /^\$(state|derived)\b/.test(node.expression.getText()),
  );
  if (rune) return new Obstacle(rune, "Svelte's compiler rewrites each use of a rune's variable");
  const leaked = nodes.filter(ts.isFunctionDeclaration).find((declaration) => isUsedBeyondBlock(declaration, nodes));
  return leaked && new Obstacle(leaked, `the function \`${leaked.name?.text ?? ""}\` may be used outside its block`);
});

/** Outside strict mode, a function that is declared in a block is a variable of the whole function. */
function isUsedBeyondBlock(declaration: ts.FunctionDeclaration, nodes: readonly ts.Node[]): boolean {
  const unit = unitOf(declaration);
  const block = declaration.parent;
  if (!unit || block.parent === unit || isStrictAt(declaration)) return false;
  const isMention = (node: ts.Node): boolean =>
    ts.isIdentifier(node) && node.text === declaration.name?.text && namesVariable(node);
  return nodes.some((node) => isMention(node) && contains(unit, node) && !(ts.isBlock(block) && contains(block, node)));
}

/** JSX calls its factory without naming it, so the piece would not be given one that is a local variable. */
export function localJsxFactory(subject: CutSubject, { nodes, first }: Cut): Obstacle | undefined {
  const factory = factoriesIn(subject, undefined).find(({ variable }) => contains(variable.scope, first));
  const markup = factory && nodesIn(nodes).find((node) => ts.isJsxOpeningLikeElement(node) || ts.isJsxFragment(node));
  return markup && new Obstacle(markup, `JSX may call the local \`${factory.variable.name}\``);
}

const factoriesIn = perSubject(({ uses }: CutSubject): Use[] => {
  // `h` is also a height, or an hour.
  const isData = ({ reads, node }: Use): boolean =>
    reads && node.text === "h" && !(ts.isCallExpression(node.parent) && node.parent.expression === node);
  return uses.filter(
    ({ declares, variable }) =>
      declares &&
      isLocal(variable) &&
      /^(h|jsx|createElement|React)$/.test(variable.name) &&
      !variable.uses.some(isData),
  );
});

/** A function that is turned into text takes nothing along that stands outside it. */
export function sentAsText(subject: CutSubject, { first }: Cut): Obstacle | undefined {
  const holder = ancestorsOf(first).find(
    (node) => (isFunction(node) || ts.isClassLike(node)) && isSentAnywhere(subject, node),
  );
  return holder && new Obstacle(holder, "the function may be sent elsewhere as text");
}

const isSentAnywhere = perSubject((subject: CutSubject, holder: ts.Node): boolean => {
  const name = nameOf(holder);
  if (isSent(subject, holder)) return true;
  return name !== undefined && (isSentByName(subject, name) || isSentByImporter(subject, name));
});

/** Each `name` and `owner.name` in a file. */
function mentionsIn(source: ts.SourceFile, name: string): ts.Node[] {
  return nodesIn([source])
    .filter((node) => ts.isIdentifier(node) && node.text === name)
    .map((node) => (ts.isPropertyAccessExpression(node.parent) && node.parent.name === node ? node.parent : node));
}

function isSentByName(subject: CutSubject, name: string): boolean {
  const isCallable = (node: ts.Node): boolean => {
    const type = subject.checker.getTypeAtLocation(node);
    return type.getCallSignatures().length + type.getConstructSignatures().length > 0;
  };
  return mentionsIn(subject.source, name).some((node) => isSent(subject, node) && isCallable(node));
}

function isSentByImporter(subject: CutSubject, name: string): boolean {
  const word = wordPattern(name);
  // Only a sieve, which saves parsing most of the files.
  const suspect = new RegExp(
    `${word}\\s*(\\.toString|\\+)|(\\$\\{|\\+|(String|[eE]val\\w*|Script|Function|execute\\w*|call)\\((.*,)?|func\\w*:)\\s*([\\w$]+\\.)?${word}(?![.(])`,
  );
  return filesMentioning(subject, name)
    .filter(({ file, text }) => file !== subject.file && suspect.test(text))
    .some(({ file }) => {
      const source = subject.workspace.parse(file);
      const isImported = (node: ts.Node): boolean =>
        importsOf(source).some(({ local }) => local === node.getText().split(".")[0]);
      return mentionsIn(source, name).some((node) => isImported(node) && (becomesText(node) || isPassedToSender(node)));
    });
}

function isSent(subject: CutSubject, value: ts.Node): boolean {
  return becomesText(value) || isPassedToSender(value) || isTurnedToTextByCallee(subject, wrapped(value));
}

function becomesText(value: ts.Node): boolean {
  const { parent } = wrapped(value);
  if (ts.isPropertyAccessExpression(parent)) return parent.name.text === "toString";
  if (ts.isArrayLiteralExpression(parent))
    return /^\s*\.(join|map\(.*String)/s.test(parent.parent.parent.getText().slice(parent.getWidth()));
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
  if (!ts.isCallExpression(call) || call.expression === argument) return false;
  return SENDERS.test(lastName(call.expression) ?? "") || /(browser|driver)\.execute$/i.test(call.expression.getText());
}

function isTurnedToTextByCallee({ checker }: CutSubject, argument: ts.Node): boolean {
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
