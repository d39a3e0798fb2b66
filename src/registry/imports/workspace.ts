import { posix } from "node:path";
import { memoize } from "../../collections.js";
import { parseJson } from "../../json.js";
import type { Source } from "../../syntax/source.js";

/** A project's files, and its place in a repository whose configs it may extend. */
export interface ImportSources extends Source {
  /** The way from the repository's top to the root: empty, or ending in `/`. */
  prefix: string;
  /** The text of a config above the root, by a path that starts with `../`. */
  above(file: string): string | undefined;
}

const PACKAGES = "/node_modules/";
export const PACKAGE_PATH = /^((?:@[^/]+\/)?[^/]+)\/?(.*)$/;
const DECLARATION_FILE = /\.d\.[cm]?ts$/;
const BUILD_OUTPUT = /^(.*\/)?(?:dist|build|out|lib)\/(?:(?:esm?|cjs|node|src)\/)?(.+)$/;

/**
 * A workspace as a resolver sees it: the repository lies at `/`, and `/node_modules` holds only the project's own
 * packages, so nothing has to be installed or built.
 */
export class Mount {
  readonly #workspace: ImportSources;
  readonly #root: string;
  #packages: Map<string, string> | undefined;

  constructor(workspace: ImportSources) {
    this.#workspace = workspace;
    this.#root = `/${workspace.prefix}`;
  }

  pathOf(file: string): string {
    return posix.join(this.#root, file);
  }

  /** The project's file at a path. Build output that is not there stands for its source. */
  fileAt(path: string): string | undefined {
    const file = this.#relative(path);
    if (file === undefined || file.startsWith("../") || DECLARATION_FILE.test(file)) return undefined;
    const [, folder = "", rest] = BUILD_OUTPUT.exec(file) ?? [];
    const sources = rest === undefined || rest.endsWith(".json") ? [] : [`${folder}src/${rest}`, folder + rest];
    return [file, ...sources].find((each) => this.#workspace.has(each));
  }

  /** Of the folders of installed packages only the project's own exist. Any other is taken on trust. */
  mayBeFolder(path: string): boolean {
    return `${path}/` === PACKAGES || (!path.endsWith("/node_modules") && this.#relative(path) !== undefined);
  }

  /** A manifest or a tsconfig, as far as it can be made out. */
  readonly json = memoize((path: string): Record<string, unknown> | undefined => {
    const file = this.#relative(path);
    if (file === undefined) return undefined;
    const isAbove = file.startsWith("../");
    if (!isAbove && !this.#workspace.has(file)) return undefined;
    const text = isAbove ? this.#workspace.above(file) : this.#workspace.read(file);
    if (text === undefined) return undefined;
    const { value } = parseJson(text, { comments: true });
    return typeof value === "object" && value !== null ? { ...value } : {};
  });

  /** Where a path really is, with one of the project's packages at its own folder. */
  realPath(path: string): string | undefined {
    const file = this.#relative(path);
    return file === undefined ? undefined : this.pathOf(file);
  }

  #relative(path: string): string | undefined {
    if (!path.startsWith(PACKAGES)) return path.includes(PACKAGES) ? undefined : posix.relative(this.#root, path);
    const [, name = "", rest = ""] = PACKAGE_PATH.exec(path.slice(PACKAGES.length)) ?? [];
    const folder = (this.#packages ??= this.#ownPackages()).get(name);
    return folder === undefined ? undefined : posix.join(folder, rest);
  }

  /** The folder of each package in the project, by its name. */
  #ownPackages(): Map<string, string> {
    const manifests = this.#workspace.paths.filter(
      (file) => posix.basename(file) === "package.json" && !file.includes("node_modules/"),
    );
    this.#workspace.preload(manifests);
    const packages = new Map<string, string>();
    for (const file of manifests.sort()) {
      const name = this.json(this.pathOf(file))?.name;
      if (typeof name === "string") packages.set(name, posix.dirname(file));
    }
    return packages;
  }
}
