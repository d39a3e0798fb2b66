import { ts } from "ts-morph";
import { quoted, type CodeStyle } from "../text/style.js";

export const FINAL_ANSWER = "FinalAnswer";
export const IN_LIST_ORDER = "inListOrder";
export const COMPOSE = "composeToolPacks";

/** The name of a variable that holds the `deps` object. */
export const DEPS_NAME = /dep(endencie)?s$/i;

const RESERVED = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof undefined var void while with yield`.split(/\s+/),
);

const isWord = (name: string): boolean => /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name);

export const canName = (name: string): boolean => isWord(name) && !RESERVED.has(name);

/** The first of the names that is free, or else the last with as many underscores as it takes. */
export function freeName(names: readonly string[], taken: ReadonlySet<string>): string {
  return names.find((name) => canName(name) && !taken.has(name)) ?? freeName([`_${names.at(-1) ?? ""}`], taken);
}

/** A name as the key of an object. A plain `__proto__` would set the prototype. */
export function keyFor(name: string, style: CodeStyle): string {
  if (name === "__proto__") return `[${quoted(name, style)}]`;
  return isWord(name) ? name : quoted(name, style);
}

export function keyOf(member: ts.NamedDeclaration): string | undefined {
  const { name } = member;
  return name && (ts.isMemberName(name) || ts.isStringLiteralLike(name)) ? name.text : undefined;
}

export function propertyOf(object: ts.ObjectLiteralExpression, key: string): ts.Expression | undefined {
  const member = object.properties.find((each) => keyOf(each) === key);
  if (member && ts.isShorthandPropertyAssignment(member)) return member.name;
  return member && ts.isPropertyAssignment(member) ? member.initializer : undefined;
}
