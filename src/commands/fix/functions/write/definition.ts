import { ts } from "ts-morph";
import { listed } from "../../text/style.js";
import type { CutSubject } from "../subject.js";
import { hasModifier } from "../tree.js";
import { bodyOf } from "./body.js";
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
  const inner = indent + style.indent;
  const body = bodyOf(subject, step, inner).map((statement) => `\n${inner}${statement}`);
  return [
    ...comment,
    ...typeCommentOf(subject, step),
    `${headOf(subject, step, indent)}${body.join("")}\n${indent}}`,
  ].join(`\n${indent}`);
}

function headOf({ style, source }: CutSubject, { piece, name }: WrittenStep, indent: string): string {
  const { home, inputs, isAsync, signature } = piece;
  const typed = (text: string, type: { text: string } | undefined): string =>
    style.typed && type ? `${text}: ${type.text}` : text;
  const isMethod = home.kind === "method";
  const keywords = [
    isMethod && style.typed && !name.text.startsWith("#") && "private",
    isMethod &&
      (hasModifier(home.beside, ts.SyntaxKind.StaticKeyword) || ts.isClassStaticBlockDeclaration(home.beside)) &&
      "static",
    isAsync && "async",
    !isMethod && "function",
  ];
  const typeParameters = style.typed ? signature.typeParameters.map((each) => each.getText()).join(", ") : "";
  const gap = /function \w+ \(/.test(source.text) && !/function \w+\(/.test(source.text) ? " " : "";
  const opening = `${[...keywords.filter(Boolean), name.text].join(" ")}${typeParameters && `<${typeParameters}>`}${gap}(`;
  const receiver = style.typed && home.receiver ? [typed("this", signature.receiver)] : [];
  const parameters = inputs.map(({ variable }) => typed(variable.name, signature.variables.get(variable)));
  return listed(opening, [...receiver, ...parameters], `${typed(")", signature.returns)} {`, style, indent);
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
