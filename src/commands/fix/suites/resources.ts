import { ts } from "ts-morph";
import { memoize, remembered } from "../../../collections.js";
import { lineOf } from "../text/edits.js";
import { findAll } from "../text/nodes.js";
import type { Part } from "./outline.js";
import type { Division, SuiteSurvey } from "./survey.js";

const WRITES =
  /^(mkdir|rm|rmdir|unlink|writeFile|appendFile|rename|copyFile|cp|createWriteStream|(ensure|empty)Dir)(Sync)?$/;
const SERVES = /^(listen|serve|(start|create|run)\w*(Server|App))$/;
/** What these take cannot be told from their arguments. */
const REACHES_OUT =
  /^(spawn|exec|execFile|execa|fork)(Sync)?$|^(migrate|truncate|deleteMany|flushall)|(Database|Db|DB)$/;
const UNIQUE = /mkdtemp|random|uuid|nanoid|\bpid\b|(create|make)Te?mp/i;

/** Says, of a division, what its two files would fight over when they run at the same time. */
export function contentionIn({ parts, module: { source } }: SuiteSurvey): (division: Division) => string | undefined {
  const mocksFiles = /\.mock\(\s*["'](node:)?fs\b/.test(source.text);
  const takenBy = memoize((part: Part) =>
    findAll(part.statement, ts.isCallExpression).find((call) => {
      const name = nameOf(call);
      const [first] = call.arguments;
      if (WRITES.test(name)) return !mocksFiles && first !== undefined && !UNIQUE.test(originOf(first));
      if (SERVES.test(name)) return first !== undefined && /(?<![\w.])[1-9]\d{1,4}\b(?!\.)|PORT/.test(originOf(first));
      return part.kind !== "test" && part.kind !== "declaration" && REACHES_OUT.test(name);
    }),
  );
  return ({ there }) => {
    const leaves = parts.filter(({ kind }) => kind !== "suite");
    const text = leaves.flatMap((part) => (there.has(part) ? [part.statement.getText()] : [])).join("\n");
    for (const part of leaves) {
      const call = takenBy(part);
      if (call && (there.has(part) || text.includes(call.arguments[0]?.getText() ?? nameOf(call)))) {
        return `\`${nameOf(call)}\` on line ${lineOf(call)} takes a port, a path or a service that two files might fight over.`;
      }
    }
    return undefined;
  };
}

function nameOf({ expression }: ts.CallExpression): string {
  return (ts.isPropertyAccessExpression(expression) ? expression.name : expression).getText();
}

/** An expression's text, and that of all that is assigned or passed to the names in it. */
function originOf(expression: ts.Node): string {
  const values = valuesIn(expression.getSourceFile());
  const found = new Set([expression]);
  for (const node of found) {
    const names = [node, ...findAll(node, ts.isIdentifier)].filter(ts.isIdentifier);
    for (const value of names.flatMap(values)) found.add(value);
  }
  return [...found].map((node) => node.getText()).join("\n");
}

const valuesIn = remembered((source: ts.SourceFile) => {
  const given = findAll(source, () => true).flatMap(givenBy);
  return (name: ts.Identifier): ts.Node[] =>
    given
      .filter(({ to, scope }) => to === name.text && scope.pos <= name.pos && name.end <= scope.end)
      .map(({ value }) => value);
});

/** A value that a name has within a scope. */
interface Given {
  to: string;
  value: ts.Node;
  scope: ts.Node;
}

function givenBy(node: ts.Node): Given[] {
  const source = node.getSourceFile();
  if (ts.isVariableDeclaration(node) && node.initializer) {
    return [{ to: node.name.getText(), value: node.initializer, scope: ts.findAncestor(node, ts.isBlock) ?? source }];
  }
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken) {
    const hook = ts.findAncestor(node, ts.isFunctionLike);
    return [{ to: node.left.getText(), value: node.right, scope: ts.findAncestor(hook, ts.isBlock) ?? source }];
  }
  if (!ts.isFunctionDeclaration(node) || !node.name) return [];
  const calls = findAll(source, ts.isCallExpression).filter((call) => nameOf(call) === node.name?.text);
  const passed = node.parameters.flatMap(({ name }, index) =>
    calls
      .flatMap((call) => call.arguments.slice(index, index + 1))
      .map((value) => ({ to: name.getText(), value, scope: node })),
  );
  return [{ to: node.name.text, value: node, scope: node.parent }, ...passed];
}
