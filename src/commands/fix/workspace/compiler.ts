import { posix } from "node:path";
import { ts } from "ts-morph";
import { memoize } from "../../../collections.js";
import { LIB_FOLDER, type CompilerFiles } from "./files.js";
import type { CompilerConfig } from "./tsconfig.js";

/** Where the source of a package of the project is, for one that is not built. By absolute paths. */
export type SourceResolver = (specifier: string, from: string) => string | undefined;

/** Makes programs, and keeps what one has parsed and resolved for the next. */
export class Compiler {
  readonly #registry = ts.createDocumentRegistry(true);
  readonly #parsed = new Map<string, ts.SourceFile>();
  readonly #latest = new Map<string, ts.SourceFile>();
  readonly #resolutions: (tsconfig: CompilerConfig) => ts.ModuleResolutionCache;

  constructor(root: string) {
    this.#resolutions = memoize(({ options }: CompilerConfig) =>
      ts.createModuleResolutionCache(root, (name) => name, options),
    );
  }

  program(tsconfig: CompilerConfig, roots: readonly string[], sources: CompilerSources): ts.Program {
    const { options, ambient } = tsconfig;
    const { files } = sources;
    const cache = this.#resolutions(tsconfig);
    const settings = this.#registry.getKeyForCompilationSettings(options);
    const host: ts.CompilerHost = {
      ...files,
      jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeInfo,
      useCaseSensitiveFileNames: () => true,
      getCanonicalFileName: (name) => name,
      getNewLine: () => "\n",
      getDefaultLibLocation: () => LIB_FOLDER,
      getDefaultLibFileName: () => `${LIB_FOLDER}/${ts.getDefaultLibFileName(options)}`,
      getModuleResolutionCache: () => cache,
      readDirectory: undefined,
      writeFile: () => undefined,
      getSourceFile: (name, format) => this.#parse(settings, name, format, sources),
      resolveModuleNameLiterals: (literals, from, _reference, _options, source) =>
        literals.map((literal) => {
          const mode = ts.getModeForUsageLocation(source, literal, options);
          // A cached failure would hide a file that a plan has added since.
          const kept = sources.editedText(from) === undefined ? cache : undefined;
          const found = ts.resolveModuleName(literal.text, from, options, files, kept, undefined, mode);
          return found.resolvedModule ? found : unbuilt(literal.text, from, sources.resolveSource);
        }),
    };
    return ts.createProgram({ rootNames: [...ambient, ...roots], options, host });
  }

  /** The tree of this text, if a program has had it. */
  parsed(name: string, text: string): ts.SourceFile | undefined {
    const source = this.#latest.get(name);
    return source?.text === text ? source : undefined;
  }

  #parse(
    settings: string,
    name: string,
    format: ts.ScriptTarget | ts.CreateSourceFileOptions,
    { files, editedText }: CompilerSources,
  ): ts.SourceFile | undefined {
    const edited = editedText(name);
    const key = `${settings}\0${name}\0${edited === undefined ? "" : "edited"}`;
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

/** One state of the project's files. */
export interface CompilerSources {
  files: CompilerFiles;
  /** The text of a file that differs from the disk. */
  editedText: (name: string) => string | undefined;
  resolveSource: SourceResolver;
}

function unbuilt(specifier: string, from: string, resolve: SourceResolver): ts.ResolvedModuleWithFailedLookupLocations {
  const name = specifier.startsWith(".") || from.includes("/node_modules/") ? undefined : resolve(specifier, from);
  if (name === undefined) return { resolvedModule: undefined };
  return { resolvedModule: { resolvedFileName: name, extension: posix.extname(name), isExternalLibraryImport: false } };
}
