import { groupBy, memoize } from "../../collections.js";
import type { ConfigVersion } from "../../version.js";
import { countBelow } from "../lines.js";
import { bindingsOf, localsOf, type GoBinding } from "./bindings.js";
import { unquote } from "./lexical.js";
import { childrenOf, contains, field, FUNCTIONS, type Node } from "./nodes.js";

const nameOf = ({ name }: GoBinding): string => name.text;

/** One parsed file, and what its names refer to. Most files are never asked, so every index is built on first need. */
export class File {
  readonly root: Node;
  readonly text: string;
  readonly version: ConfigVersion;
  /** The top-level ones, in order. */
  readonly declarations: readonly Node[];
  readonly #starts: readonly number[];
  readonly #locals = memoize((declaration: Node) => groupBy(localsOf(declaration), nameOf));
  readonly #functions = memoize((declaration: Node) => declaration.descendantsOfType(FUNCTIONS));
  #bindings: GoBinding[] | undefined;
  #byName: Map<string, GoBinding[]> | undefined;
  #imports: Map<string, string> | undefined;

  constructor(root: Node, text: string, version: ConfigVersion) {
    this.version = version;
    this.root = root;
    this.text = text;
    this.declarations = childrenOf(root);
    this.#starts = this.declarations.map((node) => node.startIndex);
  }

  /** What the file declares at the top level, methods included. */
  get bindings(): readonly GoBinding[] {
    return (this.#bindings ??= this.declarations.flatMap(bindingsOf));
  }

  /** Import paths, by the name that the file uses for each. */
  get imports(): ReadonlyMap<string, string> {
    return (this.#imports ??= new Map(
      this.declarations
        .filter((node) => node.type === "import_declaration")
        .flatMap((node) => node.descendantsOfType("import_spec").map(importOf)),
    ));
  }

  /** The top-level bindings of one name. There may be many methods, and more than one `init`. Nothing can name `_`. */
  named(name: string): readonly GoBinding[] {
    if (name === "_") return [];
    return (this.#byName ??= groupBy(this.bindings, nameOf)).get(name) ?? [];
  }

  /** What an identifier refers to, where this file declares it. */
  lookUp(identifier: Node): GoBinding | undefined {
    const { text: name, startIndex: at } = identifier;
    const locals = this.#locals(this.declarationAround(identifier)).get(name);
    const local = locals?.findLast(({ visible: [start, end] }) => start <= at && at < end);
    return local ?? this.named(name).find(({ kind }) => kind !== "method");
  }

  /** The nodes of a type, from the declarations whose text has a `sign` of them. Searching a tree is far slower. */
  search(type: string, sign: RegExp): Node[] {
    return this.declarations.filter(({ text }) => sign.test(text)).flatMap((node) => node.descendantsOfType(type));
  }

  declarationAround(node: Node): Node {
    return this.declarations[countBelow(this.#starts, node.startIndex + 1) - 1] ?? this.root;
  }

  /** The functions that a node is in, the innermost first. */
  functionsAround(node: Node): Node[] {
    const functions = this.#functions(this.declarationAround(node));
    return functions.filter((fn) => fn.id !== node.id && contains(fn, node)).reverse();
  }
}

function importOf(spec: Node): [name: string, path: string] {
  const path = unquote(field(spec, "path")?.text ?? "");
  const folder = path
    .replace(/[/.]v\d+$/, "")
    .split("/")
    .at(-1);
  return [field(spec, "name")?.text ?? folder ?? path, path];
}
