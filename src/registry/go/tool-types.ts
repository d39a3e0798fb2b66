import type { GoBinding } from "../../syntax/go/bindings.js";
import type { File } from "../../syntax/go/file.js";
import { callOf, field, fieldsOf, lastName, namesOf, receiverOf, returnsOf, typesIn } from "../../syntax/go/nodes.js";
import { bareName, unwrap, type Node } from "../../syntax/go/nodes.js";
import { isAdapter, isToolMethod, runningMethodsIn } from "../../syntax/go/tool-types.js";
import { builderOf, type GoToolDraft } from "./draft.js";
import { resultOf, stringOf } from "./evaluate.js";
import type { Program } from "./program.js";
import { tagsOf } from "./tags.js";

/** The tools that are a type with `Name` and `Execute` methods. Its other methods may be anywhere in its package. */
export function toolTypesIn(program: Program, file: File, tags: readonly string[]): GoToolDraft[] {
  return runningMethodsIn(file).flatMap((execute) => {
    if (isAdapter(execute, file)) return [];
    const type = program.inPackage(execute, receiverOf(execute) ?? "").find(({ kind }) => kind === "type");
    return (type && draftOf(program, type, execute, tags)) ?? [];
  });
}

function draftOf(program: Program, type: GoBinding, execute: Node, tags: readonly string[]): GoToolDraft | undefined {
  const files = program.filesWith(type.name, type.name.text);
  const bindings = files.flatMap((file) => file.bindings);
  const method = (name: string): Node | undefined => methodOf(program, type, name, new Set());
  const naming = method("Name");
  const describing = method("Description");
  if (!(naming ?? describing) || !isToolMethod(execute, bindings)) return undefined;
  const name = naming && resultOf(naming);
  // A decorator passes on the name of the tool that it wraps, and defines none.
  if (lastName(callOf(name)?.callee) === "Name") return undefined;
  const isOwn = naming && receiverOf(naming) === type.name.text;
  const mayInherit = embeddedIn(type).some((base) => !program.values.lookUp(base));
  return {
    name: stringOf(program, name),
    at: (isOwn ? name : undefined) ?? type.name,
    anchor: type.declaration,
    description: describing || mayInherit ? stringOf(program, describing && resultOf(describing)) : "",
    tags: tagsOf(program, tags, (key) => {
      const getter = method(key);
      return getter && (resultOf(getter) ?? getter);
    }),
    handler: execute,
    builder: builderOf(program, constructorOf(type, bindings)),
  };
}

/** A type's own method, or the one that it gets from a type that it embeds. */
function methodOf(program: Program, type: GoBinding, name: string, seen: Set<number>): Node | undefined {
  if (seen.has(type.name.id)) return undefined;
  seen.add(type.name.id);
  const methods = program.inPackage(type.name, name).map(({ declaration }) => declaration);
  const own = methods.find((method) => receiverOf(method) === type.name.text);
  if (own) return own;
  const bases = embeddedIn(type).flatMap((base) => program.values.lookUp(base) ?? []);
  return bases.map((base) => methodOf(program, base, name, seen)).find(Boolean);
}

function embeddedIn({ type }: GoBinding): Node[] {
  return fieldsOf(type).flatMap((one) => (namesOf(one).length === 0 && bareName(field(one, "type"))) || []);
}

/** Of several constructors, the exported one with the most parameters answers for the tool. */
function constructorOf(type: GoBinding, bindings: readonly GoBinding[]): Node | undefined {
  const isIt = (node: Node | undefined): boolean => lastName(node) === type.name.text;
  const builds = ({ kind, declaration }: GoBinding): boolean =>
    kind === "function" &&
    (isIt(typesIn(field(declaration, "result"))[0]) ||
      returnsOf(declaration).some(([first]) => first && isIt(field(unwrap(first), "type"))));
  const all = bindings.filter(builds);
  const exported = all.filter(({ name }) => /^\p{Lu}/u.test(name.text));
  const arity = (fn: Node): number => typesIn(field(fn, "parameters")).length;
  return (exported.length > 0 ? exported : all)
    .map(({ declaration }) => declaration)
    .sort((a, b) => arity(b) - arity(a))[0];
}
