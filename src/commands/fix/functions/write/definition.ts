import { ts } from "ts-morph";
import { constKeyword } from "../../imports/print.js";
import { lineStart } from "../../text/edits.js";
import { listed } from "../../text/style.js";
import type { Variable } from "../flow/variables.js";
import { needsStrictDirective } from "../hazards/directives.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { hasModifier } from "../tree.js";
import { bodyOf, valueText } from "./body.js";
import { extentOf } from "./extent.js";
import type { WrittenStep } from "./step.js";

/** A step's function or method. Every line but the first begins with `indent`. */
export function definitionOf(subject: CutSubject, step: WrittenStep, indent: string): string {
  const { source, style } = subject;
  const { heading } = extentOf(step);
  const comment = heading
    ? source.text
        .slice(...heading)
        .split("\n")
        .map((line) => line.trim().replace(/^\*/, " *"))
    : [];
  const end = isHeldByVariable(step.piece) ? style.semicolon : "";
  return [
    ...comment,
    ...typeCommentOf(subject, step),
    `${headOf(subject, step, indent)} ${restOf(subject, step, indent)}${end}`,
  ].join(`\n${indent}`);
}

/** A local function follows its neighbours. A declaration among them could call it before a variable has its value. */
function isHeldByVariable({ home: { kind, beside, receiver }, signature }: Piece): boolean {
  if (kind !== "local") return kind === "closure";
  const neighbours = ts.isBlock(beside.parent) ? beside.parent.statements : [];
  // Without semicolons, a statement that opens with a bracket would go on from the arrow's value.
  const isPlain = !receiver && signature.typeParameters.length === 0 && /^\w/.test(beside.getText());
  return isPlain && constKeyword(beside.getSourceFile()) !== "var" && !neighbours.some(ts.isFunctionDeclaration);
}

/** A block, or for an arrow that only gives a value, that value. */
function restOf(subject: CutSubject, step: WrittenStep, indent: string): string {
  const { ending } = step.piece;
  const isArrow = isHeldByVariable(step.piece) && constKeyword(subject.source) !== "var";
  const isValue = isArrow && ending.kind === "value" && !needsStrictDirective(step.piece);
  const value = isValue ? valueText(subject, step, indent) : undefined;
  if (value && !value.startsWith("{")) return value;
  const inner = indent + subject.style.indent;
  const statements = bodyOf(subject, step, inner).map((statement) => `\n${inner}${statement}`);
  return `{${statements.join("")}\n${indent}}`;
}

function headOf(subject: CutSubject, step: WrittenStep, indent: string): string {
  const { style } = subject;
  const { home, inputs, signature } = step.piece;
  const typed = (text: string, type: { text: string } | undefined): string =>
    style.typed && type ? `${text}: ${type.text}` : text;
  const receiver = style.typed && home.receiver ? [typed("this", signature.receiver)] : [];
  const parameters = inputs.map(({ variable }) => {
    const type = signature.variables.get(variable);
    const excuse = style.typed && type?.hasAny ? excuseFor(variable) : undefined;
    return (excuse ? `${excuse}\n${indent}${style.indent}` : "") + typed(variable.name, type);
  });
  const [opening, arrow] = isHeldByVariable(step.piece)
    ? closureOpeningOf(subject, step)
    : [openingOf(subject, step), ""];
  const closing = `${typed(")", signature.returns)}${arrow}`;
  const width = style.width - " {".length;
  return listed(`${opening}(`, [...receiver, ...parameters], closing, { ...style, width }, indent);
}

/** The comment that lets a variable's `any` pass the linter, which its copy needs too. */
function excuseFor({ declaration }: Variable): string | undefined {
  const { text } = declaration.getSourceFile();
  const start = lineStart(text, declaration.getStart());
  const above = text.slice(lineStart(text, Math.max(0, start - 1)), start);
  const [, tool, rule] = /^\s*\/\/ (\w+)-disable-next-line .*?([\w@/-]*no-explicit-any)/.exec(above) ?? [];
  return tool && rule && `// ${tool}-disable-next-line ${rule}`;
}

/** What stands before the parameters. */
function openingOf({ style, source }: CutSubject, { piece, name }: WrittenStep): string {
  const { home, isAsync, signature } = piece;
  const isMethod = home.kind === "method";
  const isStatic =
    hasModifier(home.beside, ts.SyntaxKind.StaticKeyword) || ts.isClassStaticBlockDeclaration(home.beside);
  const keywords = [
    isMethod && style.typed && !name.text.startsWith("#") && "private",
    isMethod && isStatic && "static",
    isAsync && "async",
    !isMethod && "function",
  ];
  const typeParameters = style.typed ? signature.typeParameters.map((each) => each.getText()).join(", ") : "";
  const model = source.statements.find(ts.isFunctionDeclaration)?.name;
  const gap = model && source.text.startsWith(" (", model.end) ? " " : "";
  return `${[...keywords.filter(Boolean), name.text].join(" ")}${typeParameters && `<${typeParameters}>`}${gap}`;
}

/** What stands before the parameters, and after them. */
function closureOpeningOf({ source }: CutSubject, { piece, name }: WrittenStep): [string, string] {
  const keyword = constKeyword(source);
  const start = `${keyword} ${name.text} = ${piece.isAsync ? "async " : ""}`;
  return keyword === "var" ? [`${start}function `, ""] : [start, " =>"];
}

/** The types of a function in JavaScript that the compiler checks. */
function typeCommentOf({ style }: CutSubject, { piece: { inputs, signature } }: WrittenStep): string[] {
  const tags = [
    ...signature.typeParameters.map(({ name }) => `@template ${name.text}`),
    ...(signature.receiver ? [`@this {${signature.receiver.text}}`] : []),
    ...inputs.flatMap(({ variable }) => {
      const type = signature.variables.get(variable);
      return type ? [`@param {${type.text}} ${variable.name}`] : [];
    }),
    ...(signature.returns ? [`@returns {${signature.returns.text}}`] : []),
  ];
  return style.typed || tags.length === 0 ? [] : ["/**", ...tags.map((tag) => ` * ${tag}`), " */"];
}
