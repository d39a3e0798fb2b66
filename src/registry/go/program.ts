import { posix } from "node:path";
import type { Tree } from "web-tree-sitter";
import { memoize } from "../../collections.js";
import type { Place, Span } from "../../syntax/facts.js";
import type { GoBinding } from "../../syntax/go/bindings.js";
import { File } from "../../syntax/go/file.js";
import { field, spanOf, type Node } from "../../syntax/go/nodes.js";
import type { Parse } from "../../syntax/go/parser.js";
import { Values } from "../../syntax/go/values.js";
import { locator } from "../../syntax/lines.js";
import type { Source } from "../../syntax/source.js";
import type { ConfigVersion } from "../../version.js";
import type { Named, Site } from "../model.js";
import type { Layout } from "./layout.js";

interface Opened {
  path: string;
  file: File;
  locate: (span: Span) => Place;
}

/** The Go files of a project, parsed as names lead to them. Its nodes are valid until `close`. */
export class Program {
  readonly values: Values;
  /** The files that were needed and did not parse. */
  readonly unparsed: Site[] = [];
  readonly #source: Source;
  readonly #layout: Layout;
  readonly #parse: Parse;
  readonly #opened = new Map<Tree, Opened>();

  constructor(source: Source, layout: Layout, parse: Parse, version: ConfigVersion) {
    this.values = new Values(
      version,
      (name) => this.#lookUp(name),
      (name, type) => this.#methods(name, type),
    );
    this.#source = source;
    this.#layout = layout;
    this.#parse = parse;
  }

  /** Undefined where the file does not parse. */
  readonly open = memoize((path: string): File | undefined => {
    const text = this.#source.read(path) ?? "";
    const parsed = this.#parse(text);
    const locate = locator(text);
    if ("fault" in parsed) {
      this.unparsed.push({ file: path, head: locate(parsed.at ?? [0, 0]) });
      return undefined;
    }
    const file = new File(parsed.tree.rootNode, text, this.values.version);
    this.#opened.set(parsed.tree, { path, file, locate });
    return file;
  });

  close(): void {
    for (const tree of this.#opened.keys()) tree.delete();
  }

  fileOf(node: Node): File {
    return this.#home(node).file;
  }

  siteOf(node: Node): Site {
    const { path, locate } = this.#home(node);
    return { file: path, head: locate(spanOf(node)) };
  }

  namedAt(name: string, node: Node): Named {
    return { name, ...this.siteOf(node) };
  }

  /** The top-level declarations of a name in the package that `near` is in, methods included. */
  inPackage(near: Node, name: string): GoBinding[] {
    return this.#declared(this.#folder(near), name);
  }

  /** The files of the package that `near` is in which have this text in them. */
  filesWith(near: Node, text: string): File[] {
    return this.#layout.filesWith(this.#folder(near), text).flatMap((path) => this.open(path) ?? []);
  }

  #home(node: Node): Opened {
    return this.#opened.get(node.tree) as Opened;
  }

  #folder(node: Node): string {
    return posix.dirname(this.#home(node).path);
  }

  #declared(folder: string | undefined, name: string): GoBinding[] {
    const paths = folder === undefined ? [] : this.#layout.filesDeclaring(folder, name);
    return paths.flatMap((path) => this.open(path)?.named(name) ?? []);
  }

  #lookUp(node: Node): GoBinding | undefined {
    const { type } = node;
    const file = this.fileOf(node);
    if (type === "identifier" || type === "type_identifier") {
      const dotted = file.imports.get(".");
      const folders = [this.#folder(node), dotted && this.#layout.folderOf(dotted)];
      return file.lookUp(node) ?? folders.flatMap((folder) => this.#declared(folder, node.text)).find(isNoMethod);
    }
    if (type !== "selector_expression" && type !== "qualified_type") return undefined;
    const name = field(node, "field") ?? field(node, "name");
    const folder = this.#packageOf(field(node, "operand") ?? field(node, "package"), file);
    return this.#declared(folder, name?.text ?? "").find(isNoMethod);
  }

  #packageOf(qualifier: Node | undefined, file: File): string | undefined {
    if (!qualifier?.type.endsWith("identifier") || file.lookUp(qualifier)) return undefined;
    const name = qualifier.text;
    const path = file.imports.get(name);
    if (path !== undefined) return this.#layout.folderOf(path);
    if (this.inPackage(qualifier, name).some(isNoMethod)) return undefined;
    // A package need not be named after its folder.
    const declaresIt = (folder: string): boolean => this.#layout.filesWith(folder, `package ${name}\n`).length > 0;
    return this.#imported(file).find(declaresIt) ?? this.#layout.folderNamed(name);
  }

  #imported({ imports }: File): string[] {
    return [...imports.values()].flatMap((path) => this.#layout.folderOf(path) ?? []);
  }

  /** In the package of the type, or failing that in any package that the file can see. */
  #methods(name: Node, type: Node | undefined): GoBinding[] {
    const owner = type && this.#lookUp(type);
    if (type && !owner) return [];
    const folders = owner ? [this.#folder(owner.name)] : [this.#folder(name), ...this.#imported(this.fileOf(name))];
    return folders.flatMap((folder) => this.#declared(folder, name.text)).filter(({ kind }) => kind === "method");
  }
}

const isNoMethod = ({ kind }: GoBinding): boolean => kind !== "method";
