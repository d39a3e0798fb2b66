import { posix } from "node:path";
import { ts } from "ts-morph";
import { memoize } from "../../../collections.js";
import { receiverOf } from "../functions/tree.js";
import { importsOf } from "../imports/bindings.js";
import { loadedBy } from "../imports/graph.js";
import { runAtLoad } from "../modules/load-effects.js";
import { isWritten } from "../modules/references.js";
import { lineOf } from "../text/edits.js";
import { findAll } from "../text/nodes.js";
import type { Workspace } from "../workspace/workspace.js";
import { dependenceIn } from "./dependence.js";
import { definesTests, haveOwnLines, isTestCall, rootOf, type Part } from "./outline.js";
import { contentionIn } from "./resources.js";
import { pickerOf, sharesProgram } from "./runner.js";
import { withDeclarations, type Division, type SuiteSurvey } from "./survey.js";

const at = (node: ts.Node, name: string): string => `\`${name}\` on line ${lineOf(node)}`;

const SNAPSHOT_CALL = /\.(to(Throw\w+Matching|Match(Image)?)Snapshot|matchSnapshot)\(/;

/** Why no test at all may leave a file. */
export function whyUndivided({ module: { file, source } }: SuiteSurvey, workspace: Workspace): string | undefined {
  for (const node of findAll(source, () => true)) {
    const reason = bindsFile(node) ?? changesContext(node);
    if (reason) return reason;
  }
  if (!haveOwnLines(source.statements, 0, source.end)) return "Some of its statements share a line.";
  const helper = loadedBy(workspace, file).find((each) => SNAPSHOT_CALL.test(workspace.read(each) ?? ""));
  if (helper) return `${helper} takes snapshots, which are kept under the name of the test file.`;
  const picker = pickerOf(workspace, file);
  return picker && `${picker} names it, and would not name a new file.`;
}

function bindsFile(node: ts.Node): string | undefined {
  const text = ts.isPropertyAccessExpression(node) || ts.isPropertyAssignment(node) ? node.getText() : "";
  const callee = ts.isCallExpression(node) ? node.expression.getText() : "";
  if (/^(describe|context|suite|it|test)(\.\w+)*\.only$|^only: true$/.test(text) || /^f(it|describe)$/.test(callee)) {
    return `${at(node, text || callee)} would not hold back the tests of another file.`;
  }
  if (/^vi\.(mock|unmock|hoisted)$/.test(callee) && ts.findAncestor(node, ts.isFunctionLike)) {
    return `${at(node, callee)} is hoisted out of its suite, and holds for the whole file.`;
  }
  const isExport =
    ts.isSourceFile(node.parent) && /^(export\b(?! \{\})|module\.exports|exports\.)/.test(node.getText());
  return isExport ? `It has an export on line ${lineOf(node)}, so another file may load it.` : undefined;
}

/** Mocha gives the tests of a suite one `this`. */
function changesContext(node: ts.Node): string | undefined {
  if (!ts.isPropertyAccessExpression(node) || node.expression.kind !== ts.SyntaxKind.ThisKeyword) return undefined;
  const call = isWritten(node) ? receiverOf(node)?.parent : undefined;
  const isInTest = call && ts.isCallExpression(call) && isTestCall(call);
  return isInTest ? `${at(node, node.getText())} is set by one test, and later ones may read it.` : undefined;
}

/** Says why a division might change what the tests do. */
export function hazardsOf(survey: SuiteSurvey, workspace: Workspace): (division: Division) => string | undefined {
  const isShared = sharesProgram(workspace, survey.module);
  const pinned = memoize(whyPinned);
  const unique = memoize(
    (part: Part) =>
      (isShared ? whyProgramWide(part) : undefined) ?? whySummary(part) ?? whyUnrepeatable(part, survey, workspace),
  );
  const contention = contentionIn(survey);
  const dependence = dependenceIn(survey, isShared);
  return (division) => {
    const { here, there } = division;
    const ofPart = (part: Part): string | undefined => {
      const isRepeated = here.has(part) && there.has(part);
      return (there.has(part) ? pinned(part) : undefined) ?? (isRepeated ? unique(part) : whyFileWide(part));
    };
    return survey.parts.map(ofPart).find(Boolean) ?? contention(division) ?? dependence(division);
  };
}

/** What knows the name of its file. The folder stays the same. */
function whyPinned({ kind, statement }: Part): string | undefined {
  if (kind === "suite") return undefined;
  const member = /^(import\.meta\.(url|filename)|module\.(id|filename)|\w+\.assert\.snapshot)$/;
  const { base } = posix.parse(statement.getSourceFile().fileName);
  const knowsName = (node: ts.Node): boolean => {
    if (ts.isIdentifier(node))
      return /^(__filename|testPath|eval)$/.test(node.text) || SNAPSHOT_CALL.test(`.${node.text}(`);
    if (ts.isPropertyAccessExpression(node)) return member.test(node.getText());
    const isOwnName = ts.isLiteralExpression(node) && node.text.replaceAll("\\", "").includes(base);
    // `test/parser.js` may well load `../lib/parser.js`.
    return isOwnName && (/[._](test|spec)\./.test(base) || ts.isRegularExpressionLiteral(node));
  };
  const found = findAll(statement, knowsName).find((node) => !ts.findAncestor(node, asksForFolder));
  return found && `${at(found, found.getText())} depends on the name of its file.`;
}

function asksForFolder(node: ts.Node): boolean {
  if (ts.isVariableDeclaration(node)) return node.name.getText() === "__filename";
  if (ts.isNewExpression(node)) return node.expression.getText() === "URL" && node.arguments?.length === 2;
  return ts.isCallExpression(node) && /\b(dirname|createRequire)$/.test(node.expression.getText());
}

/** Mocha runs all files in one program: a hook outside any suite holds for all, and they share what they import. */
function whyProgramWide({ kind, parent, statement, callee }: Part): string | undefined {
  if (kind === "hook" && !parent) return `${at(statement, callee)} holds for every file, and would run twice.`;
  const verbs = { after: /\.(end|close|disconnect|destroy|quit|shutdown)$/, setup: /\.(model|define|register\w*)$/ };
  const once = callee === "after" || callee === "afterAll" ? verbs.after : kind === "setup" ? verbs.setup : undefined;
  const imported = importsOf(statement.getSourceFile()).map(({ local }) => local);
  const call = findAll(statement, ts.isCallExpression).find(
    (each) => once?.test(each.expression.getText()) && imported.includes(rootOf(each)),
  );
  return call && `${at(call, call.expression.getText())} would run twice in one program.`;
}

/** A last hook that asserts speaks of what all the tests have done. */
function whySummary({ callee, statement }: Part): string | undefined {
  const isAssertion = (call: ts.CallExpression): boolean => /^(expect|assert)$/.test(rootOf(call));
  const assertion = /^after(All)?$/.test(callee) && findAll(statement, ts.isCallExpression).some(isAssertion);
  return assertion ? `${at(statement, callee)} checks what all the tests have done.` : undefined;
}

/** Set-up that defines tests through a function would define them twice. */
function whyUnrepeatable(part: Part, survey: SuiteSurvey, workspace: Workspace): string | undefined {
  if (part.kind !== "setup") return undefined;
  const { file, source } = survey.module;
  const reached = [...withDeclarations([part], survey)];
  const mayDefineTests = (call: ts.CallExpression): boolean => {
    const { specifier } = importsOf(source).find(({ local }) => local === rootOf(call)) ?? {};
    const from = specifier && workspace.resolve(specifier, file);
    if (from) return workspace.summary(from, definesTests);
    const isNamedSo = /(^|\.)(run|describe|it|test)([A-Z]|$)|(Tests|Suite)$/.test(call.expression.getText());
    return (
      ((isNamedSo || looksLikeTest(call)) && part.names.length === 0) ||
      reached.some(({ statement }) => definesTests(statement))
    );
  };
  const call = reached
    .flatMap(({ statement }) =>
      ts.isFunctionDeclaration(statement) ? findAll(statement, () => true) : runAtLoad(statement),
    )
    .filter(ts.isCallExpression)
    .find(mayDefineTests);
  return call && `${at(call, call.expression.getText())} may define tests, which would then run twice.`;
}

/** As a call of `const posixOnly = isWindows ? it.skip : it` does. */
function looksLikeTest({ expression, arguments: [title, body] }: ts.CallExpression): boolean {
  return ts.isIdentifier(expression) && !!title && ts.isStringLiteralLike(title) && ts.isFunctionLike(body);
}

/** A suite's body runs before every test of the file, and not only before its own. */
function whyFileWide({ kind, statement }: Part): string | undefined {
  if (kind !== "setup") return undefined;
  const patches =
    /^((vi|jest|sinon)\.(spyOn|stub|use|mock\b|doMock|set)\w*|expect\.(extend|add\w+)|(process|global|globalThis|window)\.[^=(]*(?= = ))/;
  const node = runAtLoad(statement).find((each) => patches.test(each.getText()));
  return node && `${at(node, patches.exec(node.getText())?.[0] ?? "")} runs before the tests of every suite.`;
}
