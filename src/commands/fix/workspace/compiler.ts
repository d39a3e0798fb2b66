import { posix } from "node:path";
import { ts } from "ts-morph";
import { memoize } from "../../../collections.js";
import { LIB_FOLDER, type CompilerFiles } from "./files.js";
import type { CompilerConfig } from "./tsconfig.js";

/** Where the source of a package of the project is, for one that is not built. By absolute paths. */
export type SourceResolver = (specifier: string, from: string) => string | undefined;

/** One state of the project's files. */
export interface CompilerSources {
  files: CompilerFiles;
  /** The text of a file that differs from the disk. */
  editedText: (name: string) => string | undefined;
}

/** Makes programs, and keeps what one has parsed and resolved for the next. */
export class Compiler {
  readonly #disk: CompilerFiles;
  readonly #resolveSource: SourceResolver;
  readonly #registry = ts.createDocumentRegistry(true);
  readonly #parsed = new Map<string, ts.SourceFile>();
  readonly #latest = new Map<string, ts.SourceFile>();
  readonly #resolutions: (tsconfig: CompilerConfig) => ts.ModuleResolutionCache;
  #previous: ts.Program | undefined;

  constructor(disk: CompilerFiles, resolveSource: SourceResolver) {
    this.#disk = disk;
    this.#resolveSource = resolveSource;
    this.#resolutions = memoize(({ options }: CompilerConfig) =>
      ts.createModuleResolutionCache(disk.getCurrentDirectory(), (name) => name, options),
    );
  }

  /** With the roots of the last one, it costs little more than the files that differ. */
  program(tsconfig: CompilerConfig, roots: readonly string[], sources: CompilerSources): ts.Program {
    const { options, ambient } = tsconfig;
    // Where `paths` start has no bearing on a tree, and would keep two packages from sharing any.
    const settings = this.#registry.getKeyForCompilationSettings({ ...options, pathsBasePath: undefined });
    const host: ts.CompilerHost = {
      ...sources.files,
      jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeInfo,
      useCaseSensitiveFileNames: () => true,
      getCanonicalFileName: (name) => name,
      getNewLine: () => "\n",
      getDefaultLibLocation: () => LIB_FOLDER,
      getDefaultLibFileName: () => `${LIB_FOLDER}/${ts.getDefaultLibFileName(options)}`,
      getModuleResolutionCache: () => this.#resolutions(tsconfig),
      readDirectory: undefined,
      writeFile: () => undefined,
      getSourceFile: (name, format) => this.#parse(settings, name, format, sources),
      resolveModuleNameLiterals: (literals, from, _reference, _options, source) =>
        literals.map((literal) => {
          const mode = ts.getModeForUsageLocation(source, literal, options);
          return this.#resolve({ specifier: literal.text, from, mode }, tsconfig, sources);
        }),
    };
    const oldProgram = this.#previous?.getCompilerOptions() === options ? this.#previous : undefined;
    this.#previous = ts.createProgram({ rootNames: [...ambient, ...roots], options, host, oldProgram });
    return this.#previous;
  }

  /** The tree of this text, if a program has had it. */
  parsed(name: string, text: string): ts.SourceFile | undefined {
    const source = this.#latest.get(name);
    return source?.text === text ? source : undefined;
  }

  /** What the disk answers is kept for all states. Only an edited file can import one that a plan has added. */
  #resolve(
    { specifier, from, mode }: { specifier: string; from: string; mode: ts.ResolutionMode },
    tsconfig: CompilerConfig,
    { files, editedText }: CompilerSources,
  ): ts.ResolvedModuleWithFailedLookupLocations {
    const lookIn = (where: CompilerFiles, cache?: ts.ModuleResolutionCache): ts.ResolvedModuleFull | undefined =>
      ts.resolveModuleName(specifier, from, tsconfig.options, where, cache, undefined, mode).resolvedModule;
    const resolvedModule =
      lookIn(this.#disk, this.#resolutions(tsconfig)) ??
      (editedText(from) === undefined ? undefined : lookIn(files)) ??
      this.#unbuilt(specifier, from);
    return { resolvedModule };
  }

  #unbuilt(specifier: string, from: string): ts.ResolvedModuleFull | undefined {
    if (specifier.startsWith(".") || from.includes("/node_modules/")) return undefined;
    const name = this.#resolveSource(specifier, from);
    return name === undefined ? undefined : { resolvedFileName: name, extension: posix.extname(name) };
  }

  #parse(
    settings: string,
    name: string,
    format: ts.ScriptTarget | ts.CreateSourceFileOptions,
    { files, editedText }: CompilerSources,
  ): ts.SourceFile | undefined {
    const edited = editedText(name);
    const kind = typeof format === "object" ? format.impliedNodeFormat : undefined;
    const key = [settings, kind, name, edited === undefined].join("\0");
    const known = this.#parsed.get(key);
    if (known && (edited === undefined || edited === known.text)) return known;
    const text = edited ?? files.readFile(name);
    if (text === undefined) return undefined;
    // The checker gives each node its parent.
    const source = ts.createSourceFile(name, text, format);
    this.#parsed.set(key, source);
    this.#latest.set(name, source);
    return source;
  }
}
