import { ts } from "ts-morph";
import { contains, pathOf, unwrap } from "../../functions/tree.js";
import { keyFor } from "../names.js";
import { functionOf, type Declared } from "../read/scope.js";
import type { Server } from "../read/server.js";
import { joined, spell, spellFunction, spellNode, spellType, typed, type Spelled } from "./spelling.js";

/** The type that moved code is to see. What a guard before the arms has found out holds only for a `constant`. */
export function typeOfDeclared(server: Server, declared: Declared, constant: boolean): Spelled | undefined {
  const node = declared.variable?.declaration ?? declared.nodes[0];
  const type = checkedTypeOf(server, declared, constant);
  const annotation = node && annotationOf(server, node);
  const narrowed = constant && type && narrowedType(server, declared, type);
  if (narrowed) return spellType(server, narrowed) ?? (annotation && spell`NonNullable<${annotation}>`);
  return annotation ?? inferredType(server, declared, type) ?? (node && returnTypeOf(server, node));
}

/** The public members of an instance of a class of the dispatcher's file, for when the class cannot leave it. */
export function shapeOfDeclared(server: Server, declared: Declared): Spelled | undefined {
  const { checker, source, style } = server;
  const type = checkedTypeOf(server, declared, true);
  if (!type?.isClass() || type.symbol.valueDeclaration?.getSourceFile() !== source) return undefined;
  const members = type.getProperties().flatMap((property) => {
    const node = property.valueDeclaration;
    if (
      !node ||
      property.name.startsWith("#") ||
      ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier
    )
      return [];
    const isPlainMethod = ts.isMethodDeclaration(node) && property.declarations?.length === 1;
    const own = isPlainMethod ? spellFunction(server, node) : spellType(server, checker.getTypeOfSymbol(property));
    return own ? spell`\n${style.indent}${typed(keyFor(property.name, style), own)}${style.semicolon}` : [];
  });
  return spell`{${joined(members, "")}\n}`;
}

function checkedTypeOf(
  { checker }: Server,
  { variable, mentions: [mention] }: Declared,
  constant: boolean,
): ts.Type | undefined {
  const symbol = variable?.symbol ?? (mention && checker.getSymbolAtLocation(mention.node));
  const type = symbol && checker.getTypeOfSymbol(symbol);
  // A getter widens the type of a constant such as `"a"`.
  return type?.isLiteral() && !constant ? checker.getBaseTypeOfLiteralType(type) : type;
}

function inferredType(server: Server, declared: Declared, type: ts.Type | undefined): Spelled | undefined {
  const routine = functionOf(declared);
  return (routine && spellFunction(server, routine)) ?? (type && spellType(server, type));
}

/** The narrower type that the arms agree on when they first mention it. */
function narrowedType(
  { checker, dispatcher }: Server,
  { name, mentions }: Declared,
  declared: ts.Type,
): ts.Type | undefined {
  if (pathOf(dispatcher.tested) === name) {
    const tested = checker.getTypeAtLocation(dispatcher.tested);
    return tested === declared ? undefined : tested;
  }
  const typed = mentions.filter(({ node }) => !ts.isShorthandPropertyAssignment(node.parent));
  const firsts = dispatcher.arms.flatMap(({ holder }) => typed.find(({ node }) => contains(holder, node)) ?? []);
  const [type, other] = new Set(firsts.map(({ node }) => checker.getTypeAtLocation(node)));
  const isNarrower =
    type && type !== declared && (declared.flags & ts.TypeFlags.Any || !checker.isTypeAssignableTo(declared, type));
  return isNarrower && !other ? type : undefined;
}

function annotationOf(server: Server, node: ts.Node): Spelled | undefined {
  if (!ts.isVariableDeclaration(node) && !ts.isParameter(node) && !ts.isPropertyDeclaration(node)) return undefined;
  const cast = node.initializer && ts.isAsExpression(node.initializer) ? node.initializer.type : undefined;
  const written = node.type ?? (cast && !ts.isConstTypeReference(cast) ? cast : undefined);
  const type = written && spellNode(server, written);
  if (!type || ts.isVariableDeclaration(node) || !node.questionToken) return type;
  return ts.isFunctionTypeNode(written) ? spell`(${type}) | undefined` : spell`${type} | undefined`;
}

/** For `const client = await connect()`, where the type has no name that can be imported. */
function returnTypeOf(server: Server, node: ts.Node): Spelled | undefined {
  const value = ts.isVariableDeclaration(node) && node.initializer ? unwrap(node.initializer) : undefined;
  const call = value && ts.isAwaitExpression(value) ? value.expression : value;
  if (!call || !ts.isCallExpression(call) || pathOf(call.expression) === undefined) return undefined;
  const names = server.scope.mentionsIn(call.expression).map((each) => ({ ...each, as: "type" as const }));
  if (!names.every(({ imported }) => imported)) return undefined;
  const returned = spell`ReturnType<typeof ${{ text: call.expression.getText(), names }}>`;
  return call === value ? returned : spell`Awaited<${returned}>`;
}
