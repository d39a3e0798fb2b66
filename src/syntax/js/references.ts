import type { TSESTree } from "@typescript-eslint/types";
import { EVERY_VALUE, RESULT, type Imported } from "../tool-facts.js";
import { boundaryOf, isImported, type Boundary } from "./exports.js";
import type { Unit } from "./inventory.js";
import { blockOf, encloses, membersOf, memberValue, selfAt, type Module } from "./module.js";
import { dottedName, isClass, isFunction, isMember, lastName, memberName, startOf, stringOf } from "./nodes.js";
import { unwrap, type Node, type Path } from "./nodes.js";
import { resultsOf } from "./results.js";

/** Where a reference ends: at a node of this file, or at an import. */
export type Referent = Node | Imported;

/** One search. Code may be circular, so it is cut off after a number of steps. */
interface Search {
  from: Path;
  budget: number;
}

const MAX_STEPS = 2000;
const MAX_PATH = 8;

/** Follows references further than `Module` does: into classes, tables and factories, and up to the file's imports. */
export class References {
  readonly #module: Module;
  #boundary: Boundary | undefined;

  constructor(module: Module) {
    this.#module = module;
  }

  get boundary(): Boundary {
    return (this.#boundary ??= boundaryOf(this.#module.inventory.program));
  }

  /** What an expression stands for, or with a `path`, what that leads to from there. */
  targetsOf(expression: Node, from: Path, path: readonly string[] = []): Referent[] {
    return this.#follow(expression, path, { from, budget: MAX_STEPS });
  }

  /** What other files find under an exported name and the members after it. */
  exported(path: readonly string[]): Referent[] {
    const { exports, stars, whole } = this.boundary;
    const search = { from: { node: this.#module.inventory.program, up: undefined }, budget: MAX_STEPS };
    const [name = "default", ...rest] = path;
    const own = exports.get(name);
    if (own) return this.#follow(own, rest, search);
    if (whole) return this.#follow(whole, name === "default" ? rest : path, search);
    const everything = name === EVERY_VALUE ? [...exports.values()] : [];
    return [
      ...everything.flatMap((value) => this.#follow(value, rest, search)),
      ...(name === "default" ? [] : stars.map((specifier) => ({ specifier, path: [...path] }))),
    ];
  }

  /** The functions among some targets, seen through wrappers and factories. */
  functionsAmong(targets: readonly Referent[], from: Path, depth = 0): (Unit | Imported)[] {
    return targets.flatMap((target): (Unit | Imported)[] => {
      if (isImported(target)) return [target];
      const unit = this.#module.functionOf(target, from);
      if (unit) return [unit];
      if (target.type !== "CallExpression" || depth > 2) return [];
      const among = (inner: Referent[]): (Unit | Imported)[] => this.functionsAmong(inner, from, depth + 1);
      const wrapped = among(target.arguments.flatMap((argument) => this.targetsOf(argument, from)));
      return wrapped.length > 0 ? wrapped : among(this.targetsOf(target.callee, from, [RESULT]));
    });
  }

  #follow(start: Referent, path: readonly string[], search: Search): Referent[] {
    if (search.budget-- <= 0 || path.length > MAX_PATH) return [];
    if (isImported(start)) return [{ specifier: start.specifier, path: [...start.path, ...path] }];
    const node = this.#module.resolve(start, search.from);
    const source = this.#sourceOf(node, path, search.from);
    if (source) return this.#follow(source[0], source[1], search);
    const [step, ...rest] = path;
    if (step === undefined) return [node];
    const inherited = step === RESULT || (step !== EVERY_VALUE && valuesIn(node, step).length > 0) ? [] : basesOf(node);
    return [
      ...valuesIn(node, step).flatMap((value) => this.#follow(value, rest, search)),
      ...inherited.flatMap((base) => this.#follow(base, path, search)),
    ];
  }

  /** Where a node gets its value, and the path that is left to go from there. */
  #sourceOf(node: Node, path: readonly string[], from: Path): [Referent, readonly string[]] | undefined {
    switch (node.type) {
      case "Identifier":
        return this.#binding(node, path);
      case "MemberExpression":
        return memberSource(node, path, from);
      case "ImportExpression":
        return loaded(node.source, path);
      case "NewExpression":
        return lastName(node.callee) === "Map" ? undefined : [node.callee, path];
      case "CallExpression":
        return callSource(node, path);
      default:
        return undefined;
    }
  }

  /** The names that `Module` does not know: destructured ones, classes and imports. */
  #binding(use: TSESTree.Identifier, path: readonly string[]): [Referent, readonly string[]] | undefined {
    const { declarations, program } = this.#module.inventory;
    for (const declaration of declarations.toReversed()) {
      const { node } = declaration;
      if (node.id?.type !== "ObjectPattern" || !("init" in node) || !node.init) continue;
      const property = node.id.properties.find((each) => each.type === "Property" && lastName(each.value) === use.name);
      const key = property && memberName(property);
      if (key !== undefined && encloses(blockOf(declaration), use)) return [node.init, [key, ...path]];
    }
    const target = this.boundary.imports.get(use.name) ?? classNamed(program, use.name);
    return target && [target, path];
  }
}

function loaded(source: Node | undefined, path: readonly string[]): [Referent, readonly string[]] | undefined {
  const specifier = stringOf(source);
  return specifier === undefined ? undefined : [{ specifier, path: [] }, path];
}

function callSource(call: TSESTree.CallExpression, path: readonly string[]): [Referent, readonly string[]] | undefined {
  const {
    callee,
    arguments: [first],
  } = call;
  const name = dottedName(callee) ?? "";
  if (name === "require") return loaded(first, path);
  if (name === "Object.freeze" && first) return [first, path];
  if (callee.type === "MemberExpression" && lastName(callee) === "bind") return [callee.object, path];
  if (path.length === 0) return undefined;
  // `defineTool({ ... })` gives back what it is given.
  return first && unwrap(first).type === "ObjectExpression" && /^define|tool$/i.test(lastName(callee) ?? "")
    ? [first, path]
    : [callee, [RESULT, ...path]];
}

function memberSource(
  access: TSESTree.MemberExpression,
  path: readonly string[],
  from: Path,
): [Referent, readonly string[]] | undefined {
  // Which of a table's values a computed key picks is not known, so it stands for all.
  const name = lastName(access) ?? EVERY_VALUE;
  const owner = access.object.type === "ThisExpression" ? selfAt(from) : access.object;
  return owner && [owner, [name, ...path]];
}

function classNamed(program: Node, name: string): Node | undefined {
  const statements = program.type === "Program" ? program.body : [];
  return statements
    .map((statement) => ("declaration" in statement ? statement.declaration : statement))
    .find((node) => node?.type === "ClassDeclaration" && node.id?.name === name) as Node | undefined;
}

/** One step along a path. */
function valuesIn(node: Node, step: string): Node[] {
  if (step === RESULT) return isFunction(node) ? resultsOf(node) : [];
  if (node.type === "NewExpression") return step === EVERY_VALUE ? entriesOfMap(node) : [];
  const owner = isClass(node) ? node.body : node;
  if (step !== EVERY_VALUE) return [memberValue(owner, step) ?? assignedInConstructor(owner, step) ?? []].flat();
  return owner.type === "ObjectExpression"
    ? owner.properties.flatMap((each) => (isMember(each) ? each.value : []))
    : [];
}

function entriesOfMap({ arguments: [entries] }: TSESTree.NewExpression): Node[] {
  const list = entries && unwrap(entries);
  const pairs = list?.type === "ArrayExpression" ? list.elements : [];
  return pairs.flatMap((pair) => (pair?.type === "ArrayExpression" && pair.elements[1]) || []);
}

function assignedInConstructor(owner: Node, name: string): Node | undefined {
  const constructor = memberValue(owner, "constructor");
  const statements = constructor?.type === "FunctionExpression" ? constructor.body.body : [];
  const assignments = statements.flatMap((statement) =>
    statement.type === "ExpressionStatement" && statement.expression.type === "AssignmentExpression"
      ? statement.expression
      : [],
  );
  return assignments.find(({ left }) => dottedName(left) === `this.${name}`)?.right;
}

/** Where an object or a class gets the members that it does not write out, the last one first. */
function basesOf(node: Node): Node[] {
  if (isClass(node)) return node.superClass ? [node.superClass] : [];
  const spreads = membersOf(node).flatMap((member) => (member.type === "SpreadElement" ? member.argument : []));
  return spreads.sort((a, b) => startOf(b) - startOf(a));
}
