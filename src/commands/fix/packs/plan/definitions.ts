import { ts } from "ts-morph";
import { groupBy } from "../../../../collections.js";
import { isLocal, usesIn } from "../../functions/flow/variables.js";
import { contains, nodesIn, unwrap, wrapped } from "../../functions/tree.js";
import { importsOf } from "../../imports/bindings.js";
import { rebased } from "../../imports/specifiers.js";
import { namesOf } from "../../modules/declarations.js";
import { tieToModule } from "../../modules/hazards.js";
import { referencesIn } from "../../modules/references.js";
import { keyFor, keyOf } from "../names.js";
import type { Mention } from "../read/scope.js";
import type { Server } from "../read/server.js";
import { canListPacks, otherUsesOfRegistry, toolListOf, type ListOfTools } from "../read/tool-list.js";
import { canRunAtLoad, registryPlaceIn } from "./loading.js";
import { plainType, spellNode, spellType, type Spelled } from "./spelling.js";

/** A tool's definition that can leave the list. */
export interface MovedDefinition {
  name: string;
  element: ts.Expression;
  mentions: Mention[];
}

export interface Definitions {
  list: ListOfTools | undefined;
  movable: Map<string, MovedDefinition>;
  /** A `[...TOOLS, ...registry.definitions]`, which `TOOLS` alone will stand for. */
  joint: ts.ArrayLiteralExpression | undefined;
}

export function definitionsOf(server: Server): Definitions {
  const list = toolListOf(server);
  const joint = list && jointListOf(server, list);
  if (!list || !canChange(server, list, joint)) return { list, movable: new Map(), joint: undefined };
  const movable = new Map<string, MovedDefinition>();
  for (const [name, [entry, twin]] of groupBy(list.entries, (each) => each.name)) {
    const mentions = entry?.kind === "definition" && !twin ? mentionsOf(server, list, entry.element) : undefined;
    if (name !== undefined && entry && mentions) movable.set(name, { name, element: entry.element, mentions });
  }
  return { list, movable, joint };
}

/** The type of a definition, where the project names one: for its packs, or else for its list. */
export function definitionTypeOf(server: Server, list: ListOfTools | undefined): Spelled | undefined {
  const sample = server.lookup?.registry.packs.at(-1)?.literal;
  if (!sample) return list && elementTypeOf(server, list);
  const member = server.checker.getContextualType(sample)?.getProperty("definitions")?.valueDeclaration;
  const element = member && ts.isPropertySignature(member) && member.type ? elementOf(member.type) : undefined;
  return element && spellNode(server, element);
}

function elementTypeOf(server: Server, { whole, module }: ListOfTools): Spelled | undefined {
  const holder =
    ts.isSatisfiesExpression(whole.parent) || ts.isAsExpression(whole.parent) ? whole.parent : wrapped(whole).parent;
  const written = (holder as Partial<ts.VariableDeclaration>).type;
  const element = written && !ts.isFunctionLike(holder) ? elementOf(written) : undefined;
  const spelled = element && spellNode(server, element);
  // Its own file is about to import the packs.
  if (spelled && !spelled.names.some(({ file }) => file === module.file)) return spelled;
  const expected = server.checker.getContextualType(whole)?.getNonNullableType().getNumberIndexType();
  const named = expected && module.file === server.file ? spellType(server, expected) : undefined;
  return named && /^[A-Z][\w$.]*$/.test(named.text) ? named : undefined;
}

/** The members of an interface that the list's definitions fit. */
export function definitionMembersOf(server: Server, list: ListOfTools | undefined): Spelled[] {
  const objects = list?.entries.map(({ element }) => unwrap(element)).filter(ts.isObjectLiteralExpression) ?? [];
  if (objects.length === 0) return ["name: string", "description: string", "inputSchema: object"].map(plainType);
  const members = groupBy(
    objects.flatMap(({ properties }) => [...properties]),
    keyOf,
  );
  return [...members].flatMap(([key, written]) => {
    const kinds = new Set(written.map((member) => kindOf(server.checker.getTypeAtLocation(member))));
    const type = kinds.size === 1 ? [...kinds].join("") : "unknown";
    return key === undefined
      ? []
      : plainType(`${keyFor(key, server.style)}${written.length < objects.length ? "?" : ""}: ${type}`);
  });
}

function kindOf(type: ts.Type): string {
  const { StringLike, NumberLike, BooleanLike, Object, Intersection, NonPrimitive } = ts.TypeFlags;
  if (type.flags & StringLike) return "string";
  if (type.flags & NumberLike) return "number";
  if (type.flags & BooleanLike) return "boolean";
  const isObject = (each: ts.Type): boolean => (each.flags & (Object | Intersection | NonPrimitive)) !== 0;
  return (type.isUnion() ? type.types : [type]).every(isObject) ? "object" : "unknown";
}

function elementOf(type: ts.TypeNode): ts.TypeNode | undefined {
  if (ts.isTypeOperatorNode(type)) return elementOf(type.type);
  if (ts.isArrayTypeNode(type))
    return ts.isParenthesizedTypeNode(type.elementType) ? type.elementType.type : type.elementType;
  return ts.isTypeReferenceNode(type) && /^(Readonly)?Array$/.test(type.typeName.getText())
    ? type.typeArguments?.[0]
    : undefined;
}

/** The packs' definitions must be listed already, in one place, or there must be none. */
function canChange(server: Server, list: ListOfTools, joint: ts.Node | undefined): boolean {
  const { lookup, checker } = server;
  if (!canListPacks(server, list) || list.whole.pos < registryPlaceIn(list.module).latest) return false;
  if (!lookup) return true;
  const defined = lookup.registry.packs.flatMap((pack) => pack.defined);
  const isListed =
    list.whole !== list.literal || joint !== undefined || list.entries.some(({ kind }) => kind === "registry");
  const isInJoint = (use: ts.Node | string): boolean =>
    typeof use !== "string" && joint !== undefined && contains(joint, use);
  const hasDefinitions = checker.getTypeAtLocation(lookup.root).getProperty("definitions") !== undefined;
  const isKnown = !defined.includes(undefined) && (isListed || defined.length === 0);
  return hasDefinitions && isKnown && otherUsesOfRegistry(server, list).every(isInJoint);
}

function jointListOf(
  { lookup, scope, source }: Server,
  { whole, module }: ListOfTools,
): ts.ArrayLiteralExpression | undefined {
  const { parent } = wrapped(whole);
  if (!lookup || module.source !== source || !ts.isVariableDeclaration(parent)) return undefined;
  const name = parent.name.getText();
  const [only, other] = scope.top(name)?.mentions ?? [];
  const joint = only?.node.parent.parent;
  if (!joint || other || !ts.isArrayLiteralExpression(joint) || /^export\b/.test(parent.parent.parent.getText()))
    return undefined;
  return joint.elements.map((each) => each.getText()).join() === `...${name},...${lookup.root.text}.definitions`
    ? joint
    : undefined;
}

/** Undefined where the definition must be evaluated where it is. */
function mentionsOf(server: Server, { module }: ListOfTools, element: ts.Expression): Mention[] | undefined {
  const references = referencesIn(element, module);
  const usesThis = nodesIn([element]).some(({ kind }) => kind === ts.SyntaxKind.ThisKeyword);
  if (usesThis || tieToModule(element, references, false) !== undefined || !canRunAtLoad(server, element))
    return undefined;
  const variables = usesIn(element, module.checker).map(({ variable }) => variable);
  if (variables.some((variable) => isLocal(variable) && !contains(element, variable.declaration))) return undefined;
  if (module.file === server.file) return server.scope.mentionsIn(element);
  const own = new Set(module.source.statements.flatMap(namesOf));
  const imports = importsOf(module.source).map((each) => ({
    ...each,
    specifier: rebased(each.specifier, module.file, server.file),
  }));
  const mentions = references.map((each) => ({ ...each, imported: imports.find(({ local }) => local === each.name) }));
  return mentions.some(({ name, imported }) => !imported && own.has(name)) ? undefined : mentions;
}
