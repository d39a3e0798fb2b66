import { ts } from "ts-morph";
import { ID_KEYS, NAME_KEYS, PLAIN_HANDLER_KEYS } from "../../syntax/js/styles/vocabulary.js";
import { apply, argumentsOf } from "./calls.js";
import { callsTo, readInContexts } from "./contexts.js";
import type { Context } from "./contexts.js";
import { callableNameAmong, fieldAmong, HANDLER_KEYS, hasName, INVOCATION_KEYS, SCHEMA_KEYS } from "./drafts.js";
import type { ToolDraft } from "./drafts.js";
import { evaluate } from "./evaluate.js";
import { baseOf, constructorOf, instantiate, lineageOf, staticsOf } from "./instances.js";
import { versionAt } from "./modules.js";
import { declarationName, hasModifier, lastName, ownName } from "./nodes.js";
import type { Search } from "./search.js";
import { isSightedClass } from "./tool-sightings.js";
import { list, slot, textOf, TOP } from "./values.js";
import type { Class, Slot, TableValue } from "./values.js";

const TOOL_TYPE = /Tool(Base)?$/;

/** Other spellings of a field, as a property, a method or a static. */
const SPELLINGS = {
  name: NAME_KEYS,
  description: ["description", "getDescription", "Description"],
  inputSchema: [...SCHEMA_KEYS, "argsShape", "getInputSchema", "getSchema", "InputSchema"],
};

/** The tool that a class is, or where its constructor is given the name, one for each `new`. */
export function draftsOfClass(node: ts.ClassLikeDeclaration, search: Search): ToolDraft[] {
  const cls: Class = { kind: "class", node, env: TOP };
  if (hasModifier(node, ts.SyntaxKind.AbstractKeyword) || !isToolClass(cls)) return [];
  const draft: ToolDraft = { fields: toolFields(cls, instantiate(cls)), node, via: [], pack: null };
  if (!draft.fields.fields.has("name") || (versionAt(node) >= 2 && isOtherKindOfTool(cls, draft.fields))) return [];
  const calls = (): ReturnType<typeof callsTo> => callsTo(node, search);
  // A base class is no tool, whatever placeholder it has for a name, unless it is also used as it is.
  if (isExtended(node, search) && calls().length === 0) return [];
  if (hasName(draft)) return [draft];
  const instances = calls().flatMap((call) => {
    const read = ({ env, via }: Context): ToolDraft[] => [
      { ...draft, fields: toolFields(cls, instantiate(cls, argumentsOf(call, env), env)), via: [...via, call] },
    ];
    return readInContexts(call, search, read, hasName);
  });
  return instances.length > 0 ? instances : [draft];
}

function isToolClass(cls: Class): boolean {
  const { node } = cls;
  if (versionAt(node) >= 2 && isSightedClass(node)) return true;
  const members = new Set(node.members.map(ownName));
  const declares = (keys: readonly string[]): boolean => keys.some((key) => members.has(key));
  if (members.has("description") && declares(SCHEMA_KEYS) && declares(HANDLER_KEYS)) return true;
  if (TOOL_TYPE.test(declarationName(node)) && (declares(HANDLER_KEYS) || members.has("description"))) return true;
  const supertypes = lineageOf(cls)
    .flatMap((layer) => layer.node.heritageClauses ?? [])
    .flatMap(({ types }) => types);
  return supertypes.some(({ expression }) => TOOL_TYPE.test(lastName(expression)));
}

function isExtended(node: ts.ClassLikeDeclaration, search: Search): boolean {
  const name = declarationName(node);
  const bases = search(node, `extends ${name}`)
    .filter(ts.isClassLike)
    .flatMap((other) => baseOf(other) ?? []);
  return bases.some((base) => lastName(base) === name && evaluate(base).node === node);
}

/** An instance, with each field under the key that a definition would have. */
export function toolFields(cls: Class, instance: TableValue): TableValue {
  const fields = new Map(instance.fields);
  for (const [key, spellings] of Object.entries(SPELLINGS)) {
    const field = fieldAmong(instance, spellings) ?? fieldAmong(staticsOf(cls), spellings);
    if (field) fields.set(key, called(field));
  }
  const id = versionAt(cls.node) >= 2 ? idOf(cls, fields.get("name"), instance) : undefined;
  if (id) fields.set("name", id);
  return { ...instance, fields };
}

/** Where the instance's name is missing or computed, a static or an id may spell it out. */
function idOf(cls: Class, name: Slot | undefined, instance: TableValue): Slot | undefined {
  if (textOf(name?.value()) !== undefined) return undefined;
  const ofClass = callableNameAmong(staticsOf(cls), [...NAME_KEYS, ...ID_KEYS]);
  // A name that the constructor is given is left for each `new` to tell.
  const isGiven = name !== undefined && (constructorOf(cls)?.parameters ?? []).some((each) => ownName(each) === "name");
  return isGiven ? undefined : (ofClass ?? (name ? undefined : callableNameAmong(instance, ID_KEYS)));
}

/** A drawing tool or a developer's tool has a name, and nothing that a model could be told or could run. */
function isOtherKindOfTool(cls: Class, fields: TableValue): boolean {
  const keys = ["description", "inputSchema", ...HANDLER_KEYS, ...INVOCATION_KEYS, ...PLAIN_HANDLER_KEYS];
  const mayInherit = lineageOf(cls).every(({ node }) => baseOf(node));
  return !mayInherit && !fieldAmong(fields, keys);
}

/** A method such as `name()` stands for what it returns. */
function called(field: Slot): Slot {
  return slot(field.node, () => {
    const value = field.value();
    return value.kind === "closure" ? apply(value, list(field.node), TOP) : value;
  });
}
