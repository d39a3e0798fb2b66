import { ts } from "ts-morph";
import type { GrantRow, Listing, NameList } from "../model.js";
import { valueOfDeclaration } from "./declarations.js";
import { evaluate } from "./evaluate.js";
import { originOf } from "./exports.js";
import { instantiate } from "./instances.js";
import { asList, asTable, memberOf } from "./members.js";
import { declarationName, namedAt, siteOf } from "./nodes.js";
import { toolFields } from "./tool-classes.js";
import { filled, list, scalar, textOf, unknown } from "./values.js";
import type { List, Slot, TableValue, Value } from "./values.js";

/** The names in an array, a set, a map, an enum or a union of strings. */
export function namesIn(name: string, declaration: ts.Node): NameList {
  const value = ts.isTypeAliasDeclaration(declaration)
    ? typeMembers(declaration.type, [declaration])
    : valueOfDeclaration(declaration);
  const { items, gaps } = value.kind === "table" ? tableMembers(value) : asList(value, declaration);
  const names: NameList = { ...namedAt(name, declaration), entries: [], unread: gaps.map(siteOf) };
  for (const item of items) {
    const entry = nameIn(item.value());
    if (entry.kind !== "scalar") names.unread.push(siteOf(item.node));
    else
      names.entries.push({ ...namedAt(String(entry.value), item.node), ...(entry.member && { member: entry.member }) });
  }
  return names;
}

export function grantsIn(name: string, declaration: ts.Node): Listing<GrantRow> {
  const table = asTable(valueOfDeclaration(declaration), declaration);
  return { ...namedAt(name, declaration), entries: rowsOf(table), unread: table.gaps.map(siteOf) };
}

export function rowsOf({ fields }: TableValue): GrantRow[] {
  return [...fields].map(([name, field]) => {
    const value = field.value();
    const { items, gaps } = textOf(value) === undefined ? asList(value) : list(field.node, [field]);
    const grants = items.flatMap((item) => textOf(item.value()) ?? []);
    return {
      ...namedAt(name, field.node),
      grants: gaps.length === 0 && grants.length === items.length ? grants : null,
    };
  });
}

/** A list may hold the definitions or the classes themselves. */
function nameIn(value: Value): Value {
  const holder = value.kind === "class" ? toolFields(value, instantiate(value)) : value;
  if (holder.kind !== "table") return holder;
  const name = memberOf(holder, "name");
  return textOf(name) === undefined ? unknown(value.node) : name;
}

/** The values of an enum, or of an object that is written like one. Otherwise the keys, less those set to false. */
function tableMembers(table: TableValue): List {
  const rows = [...table.fields];
  const isConstant = ([key, field]: [string, Slot]): boolean =>
    (ts.isEnumDeclaration(table.node) || /^[A-Z]/.test(key)) && textOf(field.value()) !== undefined;
  if (rows.every(isConstant)) return list(table.node, [...table.fields.values()], table.gaps);
  const isOff = (value: Value): boolean => value.kind === "scalar" && value.value === false;
  return keysOf({ ...table, fields: new Map(rows.filter(([, field]) => !isOff(field.value()))) });
}

function keysOf({ node, fields, gaps }: TableValue): List {
  return list(
    node,
    [...fields].map(([key, field]) => filled(scalar(field.node, key))),
    gaps,
  );
}

/** The members of a union, through aliases, `(typeof LIST)[number]` and `keyof typeof TABLE`. */
function typeMembers(type: ts.TypeNode, seen: readonly ts.Node[]): List {
  if (ts.isParenthesizedTypeNode(type)) return typeMembers(type.type, seen);
  if (ts.isLiteralTypeNode(type)) {
    return list(type, type.literal.kind === ts.SyntaxKind.NullKeyword ? [] : [filled(evaluate(type.literal))]);
  }
  if (ts.isUnionTypeNode(type)) {
    const parts = type.types.map((part) => typeMembers(part, seen));
    return list(
      type,
      parts.flatMap((part) => part.items),
      parts.flatMap((part) => part.gaps),
    );
  }
  if (type.kind === ts.SyntaxKind.UndefinedKeyword) return list(type);
  return ts.isTypeReferenceNode(type) ? referredMembers(type, seen) : derivedMembers(type);
}

function referredMembers(type: ts.TypeReferenceNode, seen: readonly ts.Node[]): List {
  const origin = ts.isIdentifier(type.typeName) ? originOf(type.typeName) : undefined;
  if (!origin || seen.includes(origin)) return list(type, [], [type]);
  const alias = [...origin.getSourceFile().statements]
    .filter(ts.isTypeAliasDeclaration)
    .find(({ name }) => name.text === declarationName(origin));
  if (alias) return typeMembers(alias.type, [...seen, origin]);
  return ts.isEnumDeclaration(origin) ? tableMembers(asTable(valueOfDeclaration(origin))) : list(type, [], [type]);
}

function derivedMembers(type: ts.TypeNode): List {
  if (ts.isTypeOperatorNode(type) && type.operator === ts.SyntaxKind.KeyOfKeyword)
    return keysOf(asTable(queried(type.type), type));
  if (!ts.isIndexedAccessTypeNode(type)) return list(type, [], [type]);
  const owner = queried(type.objectType);
  if (type.indexType.kind === ts.SyntaxKind.NumberKeyword) return asList(owner, type);
  const { fields, gaps } = asTable(ts.isTypeOperatorNode(type.indexType) ? owner : unknown(type), type);
  return list(type, [...fields.values()], gaps);
}

/** The value in `typeof value`. */
function queried(type: ts.TypeNode): Value {
  if (ts.isParenthesizedTypeNode(type)) return queried(type.type);
  return ts.isTypeQueryNode(type) ? evaluate(type.exprName) : unknown(type);
}
