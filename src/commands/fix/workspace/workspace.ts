import { posix } from "node:path";
import { ts } from "ts-morph";
import { workspaceOf } from "../../../check/tools/inputs.js";
import { memoize } from "../../../collections.js";
import { createResolver, type Resolver } from "../../../registry/imports/resolver.js";
import type { Tree } from "../../../project/files/tree.js";
import type { Source } from "../../../syntax/source.js";
import { applyEdits, type Edit } from "../text/edits.js";
import { Compiler } from "./compiler.js";
import { compilerFiles, isScript, relativeTo } from "./files.js";
import { tsconfigFinder, type CompilerConfig } from "./tsconfig.js";

/** A file with its types. Symbols and types are comparable only within one `checker`. */
export interface TypedModule {
  /** Relative to the root, where `source.fileName` is absolute. */
  file: string;
  source: ts.SourceFile;
  checker: ts.TypeChecker;
  program: ts.Program;
  tsconfig: CompilerConfig;
}

type Files = Source & Pick<Tree, "stored">;

/** What all states of one workspace share. */
interface Origin {
  root: string;
  tree: Files;
  prefix: string;
  compiler: Compiler;
  tsconfigOf: (name: string) => CompilerConfig;
  resolve: Resolver;
  /** Each file is read once, so that all stages see the same text. */
  read: (file: string) => string | undefined;
  /** The scripts that match a pattern, as they are on the disk. */
  search: (pattern: string) => readonly string[];
  /** The files that programs start from. They only get more, so that one program can build on the last. */
  roots: Set<string>;
  /** The latest answer to a question about each file, with the text that it holds for. */
  answers: (question: unknown) => Map<string, { text: string; answer: unknown }>;
}

/** A project's files with edits in memory, and their types on demand. It never changes: `with` gives the next state. */
export class Workspace {
  /** The text of each file that was edited or added. */
  readonly texts: ReadonlyMap<string, string>;
  readonly #origin: Origin;
  readonly #programs = new Map<CompilerConfig, ts.Program>();
  #resolve: Resolver | undefined;
  #addedNames: string[] | undefined;

  private constructor(origin: Origin, texts: ReadonlyMap<string, string>) {
    this.#origin = origin;
    this.texts = texts;
  }

  /** `root` is absolute, and `prefix` is the way to it from the top of the repository. Nothing is parsed yet. */
  static of(root: string, tree: Files, prefix = ""): Workspace {
    const folder = root.replaceAll("\\", "/");
    const resolve = createResolver(workspaceOf(tree, prefix));
    const resolverAt = memoize((from: string) => memoize((specifier: string) => resolve(specifier, from)));
    const read = memoize((file: string) => tree.read(file));
    const disk = compilerFiles(folder, tree);
    const origin: Origin = {
      root: folder,
      tree,
      prefix,
      compiler: new Compiler(disk, (specifier, from) => {
        const file = resolve(specifier, relativeTo(folder, from));
        return file && `${folder}/${file}`;
      }),
      tsconfigOf: tsconfigFinder(disk),
      resolve: (specifier, from) => resolverAt(from)(specifier),
      read,
      search: memoize((source: string) => {
        const pattern = new RegExp(source);
        return tree.paths.filter((file) => isScript(file) && pattern.test(read(file) ?? ""));
      }),
      roots: new Set(),
      answers: memoize(() => new Map()),
    };
    return new Workspace(origin, new Map());
  }

  with(changes: ReadonlyMap<string, readonly Edit[] | string>): Workspace {
    const texts = new Map(this.texts);
    for (const [file, change] of changes) {
      texts.set(file, typeof change === "string" ? change : applyEdits(this.read(file) ?? "", change));
    }
    return new Workspace(this.#origin, texts);
  }

  get paths(): string[] {
    const { tree } = this.#origin;
    return [...tree.paths, ...[...this.texts.keys()].filter((file) => !tree.has(file))];
  }

  has(file: string): boolean {
    return this.texts.has(file) || this.#origin.tree.has(file);
  }

  read(file: string): string | undefined {
    return this.texts.get(file) ?? this.#origin.read(file);
  }

  /** A file's text before any edit. */
  original(file: string): string | undefined {
    return this.#origin.read(file);
  }

  /** The scripts, tests included, whose text matches a pattern without flags. */
  scriptsMatching(pattern: RegExp): string[] {
    const unedited = this.#origin.search(pattern.source).filter((file) => !this.texts.has(file));
    const matches = (file: string): boolean => this.#answer(pattern.source, file, (text) => pattern.test(text));
    return [...unedited, ...[...this.texts.keys()].filter(isScript).filter(matches)].sort();
  }

  /** The project's name for the file that holds a node. */
  fileOf(node: ts.Node): string {
    return relativeTo(this.#origin.root, node.getSourceFile().fileName);
  }

  /** The file of the project that a specifier names, as seen from another. */
  resolve(specifier: string, from: string): string | undefined {
    const known = this.#origin.resolve(specifier, from);
    if (known !== undefined || !this.texts.has(from) || !this.#mayBeAdded(specifier)) return known;
    return (this.#resolve ??= createResolver(workspaceOf(this.#source(), this.#origin.prefix)))(specifier, from);
  }

  /** Syntax alone, which is far cheaper than `open`. No checker knows these nodes. */
  parse(file: string): ts.SourceFile {
    return ts.createSourceFile(this.#nameOf(file), this.read(file) ?? "", ts.ScriptTarget.Latest, true);
  }

  /** What `summarize` makes of a file's syntax. */
  summary<Summary>(file: string, summarize: (source: ts.SourceFile) => Summary): Summary {
    const { compiler } = this.#origin;
    return this.#answer(summarize, file, (text) =>
      summarize(compiler.parsed(this.#nameOf(file), text) ?? this.parse(file)),
    );
  }

  tsconfigOf(file: string): CompilerConfig {
    return this.#origin.tsconfigOf(this.#nameOf(file));
  }

  /** Says that these files will be opened, so that those of one tsconfig share a program and a checker. */
  expect(files: Iterable<string>): this {
    for (const file of files) this.#origin.roots.add(file);
    return this;
  }

  /** A file with its types. The program holds only the files that were expected or opened, and what they import. */
  open(file: string): TypedModule {
    const name = this.#nameOf(file);
    const tsconfig = this.tsconfigOf(file);
    let program = this.#programs.get(tsconfig);
    if (!program?.getSourceFile(name)) {
      this.#origin.roots.add(file);
      program = this.#compile(tsconfig);
      this.#programs.set(tsconfig, program);
    }
    const source = program.getSourceFile(name);
    if (!source) throw new Error(`TypeScript cannot read ${file}.`);
    return { file, source, checker: program.getTypeChecker(), program, tsconfig };
  }

  /** Lets go of the types, which are most of the memory, of a state that is past but may still be referred to. */
  release(): void {
    this.#programs.clear();
  }

  /** An answer about a file is remembered, by all states, for as long as its text is the same. */
  #answer<Answer>(question: unknown, file: string, compute: (text: string) => Answer): Answer {
    const answers = this.#origin.answers(question);
    const text = this.read(file) ?? "";
    if (answers.get(file)?.text !== text) answers.set(file, { text, answer: compute(text) });
    return answers.get(file)?.answer as Answer;
  }

  /** A resolver for this state starts with no cache, so it is asked only for what a plan may have added. */
  #mayBeAdded(specifier: string): boolean {
    this.#addedNames ??= [...this.texts.keys()].filter((file) => !this.#origin.tree.has(file)).map(nameInImports);
    return this.#addedNames.some((name) => specifier.includes(name));
  }

  #compile(tsconfig: CompilerConfig): ts.Program {
    const { root, compiler, roots } = this.#origin;
    const own = [...roots].filter((file) => this.has(file) && this.tsconfigOf(file) === tsconfig);
    const names = own.sort().map((file) => this.#nameOf(file));
    return compiler.program(tsconfig, names, {
      files: compilerFiles(root, this.#source()),
      editedText: (name) => this.texts.get(relativeTo(root, name)),
    });
  }

  #source(): Files {
    return {
      paths: this.paths,
      has: (file) => this.has(file),
      read: (file) => this.read(file),
      idOf: () => undefined,
      stored: (file) => this.#origin.tree.stored(file),
      preload: (files) => this.#origin.tree.preload(files),
    };
  }

  #nameOf(file: string): string {
    return `${this.#origin.root}/${file}`;
  }
}

/** What any specifier for a file holds. An index is named by its folder, or by dots alone. */
function nameInImports(file: string): string {
  const { name } = posix.parse(file);
  return name === "index" ? "" : name;
}
