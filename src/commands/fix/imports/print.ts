import { ts } from "ts-morph";
import { groupBy } from "../../../collections.js";
import { findAll } from "../text/nodes.js";
import { listed, quoted, styleOf, type CodeStyle } from "../text/style.js";
import type { Import } from "./bindings.js";

/** The statements for some imports, a line end after each, in the order given and written as `like` writes them. */
export function printImports(imports: readonly Import[], like: ts.SourceFile): string {
  const style = styleOf(like);
  const statements = [...groupBy(imports, ({ specifier }) => specifier).values()].flatMap((group) =>
    style.modules === "commonjs" ? requires(group, like) : declarations(group, like),
  );
  return statements.map((statement) => `${statement}\n`).join("");
}

/** What is left of an import that only has to load its module. Without a word on it, the next reader would delete it. */
export function printKeptImport(specifier: string, style: CodeStyle): string {
  const text = quoted(specifier, style);
  const statement = style.modules === "commonjs" ? `require(${text})` : `import ${text}`;
  return `${statement}${style.semicolon} // Keeps the order of loading.\n`;
}

/** The keyword that a CommonJS file declares its constants with. */
export const constKeyword = (like: ts.SourceFile): string =>
  /^(const|let|class) /m.test(like.text) || !/^var /m.test(like.text) ? "const" : "var";

/** A member of an object. A file that has only `var` may have to run where there is no shorthand. */
export const printMember = (key: string, name: string, like: ts.SourceFile): string =>
  key === name && constKeyword(like) === "const" ? name : `${key}: ${name}`;

function requires(group: readonly Import[], like: ts.SourceFile): string[] {
  const style = styleOf(like);
  const keyword = constKeyword(like);
  const call = `require(${quoted(group[0]?.specifier ?? "", style)})`;
  const members = group.filter(({ imported }) => imported !== "*");
  const whole = group.filter(({ imported }) => imported === "*").map(({ local }) => `${keyword} ${local} = ${call}`);
  const items = members.map(({ local, imported }) => (local === imported ? local : `${imported}: ${local}`));
  const parts =
    keyword === "var" || members.length === 0
      ? members.map(({ local, imported }) => `var ${local} = ${call}.${imported}`)
      : [listed("const {", items, `} = ${call}`, style)];
  return [...whole, ...parts].map((statement) => statement + style.semicolon);
}

function declarations(group: readonly Import[], like: ts.SourceFile): string[] {
  const style = styleOf(like);
  const { specifier = "", attributes } = group[0] ?? {};
  const from = ` from ${quoted(specifier, style)}${attributes ? ` ${attributes}` : ""}${style.semicolon}`;
  const keyword = (typeOnly: boolean): string => (typeOnly ? "import type" : "import");
  const single = ({ local, imported, typeOnly, equals }: Import): string =>
    equals
      ? `${keyword(typeOnly)} ${local} = require(${quoted(specifier, style)})${style.semicolon}`
      : `${keyword(typeOnly)} ${imported === "*" ? "* as " : ""}${local}${from}`;
  const named = group.filter(({ imported }) => imported !== "*" && imported !== "default");
  const together = marksTypesInline(like) && named.some(({ typeOnly }) => !typeOnly);
  const lists = [...groupBy(named, ({ typeOnly }) => typeOnly && !together)];
  const leader = group.find(({ imported, typeOnly }) => imported === "default" && !typeOnly);
  const joined = lists.some(([typeOnly]) => !typeOnly) ? leader : undefined;
  return [
    ...group.filter((each) => !named.includes(each) && each !== joined).map(single),
    ...lists.map(([typeOnly, list]) => {
      const before = `${keyword(typeOnly)} ${joined && !typeOnly ? `${joined.local}, ` : ""}{`;
      const items = list.map((each) => specifierText(each, together));
      return braced(before, items, `}${from}`, style);
    }),
  ];
}

/** Formatters leave one name on the statement's line, however long that is. */
export function braced(before: string, items: readonly string[], after: string, style: CodeStyle): string {
  return listed(before, items, after, items.length === 1 ? { ...style, width: Infinity } : style);
}

export function specifierText({ local, imported, typeOnly }: Import, marked: boolean): string {
  return `${typeOnly && marked ? "type " : ""}${local === imported ? local : `${imported} as ${local}`}`;
}

/** Whether a file writes `import { a, type B }`. */
export function marksTypesInline(source: ts.SourceFile): boolean {
  const declarations = source.statements.filter(ts.isImportDeclaration);
  return declarations.some((each) => findAll(each, ts.isImportSpecifier).some(({ isTypeOnly }) => isTypeOnly));
}
