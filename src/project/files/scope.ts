import { matcher } from "../../patterns.js";
import { languageOf, type Language } from "../../syntax/languages.js";
import type { ConfigVersion } from "../../version.js";
import { CONFIG_FILE, type Config } from "../config/schema.js";
import { versionOf } from "../config/settings.js";
import type { Attributes } from "./attributes.js";
import type { Tree } from "./tree.js";

const DEPENDENCIES = /(^|\/)node_modules\//;
const YARN = /(^|\/)(\.yarn\/|\.pnp\.(c?js|loader\.mjs)$)/;
const SKIPPED_FOLDERS = /(?<=^|\/)(dist|vendor|testdata)(?=\/)/g;

export const GENERATED_SINCE: ConfigVersion = 2;

/** These hold JavaScript, so their owners are the likeliest to believe that they are checked. */
export const COMPONENTS = /\.(vue|svelte|astro|marko|riot|gjs|gts|coffee|es6)$/;
const OTHER_LANGUAGES = /\.(py|rb|rs|java|kt|scala|swift|cs|php|c|cc|cpp|dart|ex|lua|zig)$/;

export const isUncheckedKind = (file: string): boolean => COMPONENTS.test(file) || OTHER_LANGUAGES.test(file);

/** Those of `dist`, `vendor` and `testdata` that a pattern names, and so brings into scope. */
export function namedFolders(pattern: string): string[] {
  return pattern.split(/[/{},()|]/).filter((name) => `${name}/`.match(SKIPPED_FOLDERS));
}

/** Why a file is out of scope. */
export interface Exclusion {
  /** "version" is a file of a language that a later config version brings. */
  kind: "language" | "version" | "declaration" | "dependency" | "yarn" | "config" | "folder" | "generated" | "nested";
  /** To follow "because". */
  phrase: string;
}

/** Undefined for a path that is in scope, whether or not there is such a file. */
export type WhyOut = (file: string) => Exclusion | undefined;

const UNKNOWN_KIND: Exclusion = { kind: "language", phrase: "it is not a kind of source file that ratchetlint checks" };
const GENERATED: Exclusion = { kind: "generated", phrase: ".gitattributes marks it as linguist-generated" };

/** What leaves a path out of a project, apart from the projects below it. */
export function exclusionsOf(config: Config, attributes: Pick<Attributes, "isGenerated">): WhyOut {
  const version = versionOf(config);
  const byPatterns = patternExclusions(config);
  return (file) => {
    const language = languageOf(file);
    if (!language) return UNKNOWN_KIND;
    return (
      exclusionByName(file, language) ??
      byPatterns(file) ??
      exclusionByVersion(language, version) ??
      (version >= GENERATED_SINCE && attributes.isGenerated(file) ? GENERATED : undefined)
    );
  };
}

function exclusionByName(file: string, language: Language): Exclusion | undefined {
  if (language.notWrittenByHand?.test(file)) {
    return { kind: "declaration", phrase: "it is a declaration file or a minified one" };
  }
  if (DEPENDENCIES.test(file)) return { kind: "dependency", phrase: "it is in node_modules" };
  return YARN.test(file) ? { kind: "yarn", phrase: "it is one of Yarn's own files" } : undefined;
}

function exclusionByVersion({ since }: Language, version: ConfigVersion): Exclusion | undefined {
  if (since <= version) return undefined;
  return { kind: "version", phrase: `its kind of file is checked from "version": ${since} of the config on` };
}

function patternExclusions({ include, exclude = [] }: Config): WhyOut {
  const included = include?.map((pattern) => ({ matches: matcher([pattern]), names: namedFolders(pattern) }));
  const excluded = exclude.map((pattern) => ({ matches: matcher([pattern]), pattern }));
  return (file) => {
    const exclusion = excluded.find(({ matches }) => matches(file));
    if (exclusion) return { kind: "config", phrase: `"exclude" has "${exclusion.pattern}"` };
    const matching = included?.filter(({ matches }) => matches(file));
    if (matching?.length === 0) return { kind: "config", phrase: 'no "include" pattern matches it' };
    const folder = file.match(SKIPPED_FOLDERS)?.find((name) => !matching?.some(({ names }) => names.includes(name)));
    if (folder === undefined) return undefined;
    return { kind: "folder", phrase: `it is in a ${folder} folder that no "include" pattern names` };
  };
}

/** The files of a project. */
export interface Scope {
  files: string[];
  /** The source files that are left out only because the tree's `.gitattributes` call them generated. */
  generated: string[];
  /** The source files that only a later version of the config would check. */
  later: string[];
  /** The folders, each ending in `/`, whose own config takes files out of this project. */
  nested: string[];
  whyOut: WhyOut;
}

export interface Narrowing {
  /** The part of the tree to divide. */
  paths?: readonly string[];
  /** The tree whose configs say which folders are other projects. */
  configsIn?: Tree;
}

/** Divides a tree's files by a config. */
export function scopeOf(config: Config, tree: Tree, { paths = tree.paths, configsIn = tree }: Narrowing = {}): Scope {
  const byConfig = exclusionsOf(config, tree.attributes);
  const folders = projectFolders(configsIn);
  const projectOf = (file: string): string | undefined => folders.find((folder) => file.startsWith(folder));
  const whyOut: WhyOut = (file) => {
    const exclusion = byConfig(file);
    const folder = exclusion ? undefined : projectOf(file);
    return folder === undefined ? exclusion : { kind: "nested", phrase: `${folder} is a project of its own` };
  };

  const files: string[] = [];
  const generated: string[] = [];
  const later: string[] = [];
  const nested = new Set<string>();
  for (const file of paths) {
    const kind = whyOut(file)?.kind;
    if (kind === undefined) files.push(file);
    else if (kind === "nested") nested.add(projectOf(file) ?? "");
    else if (kind === "generated" && projectOf(file) === undefined) generated.push(file);
    else if (kind === "version" && projectOf(file) === undefined) later.push(file);
  }
  return { files, generated, later, nested: [...nested].sort(), whyOut };
}

/** The folders below the root that have a config, each ending in `/`, the outer ones first. */
export function projectFolders({ paths, links }: Tree): string[] {
  const ending = `/${CONFIG_FILE}`;
  const configs = paths.concat(links).filter((file) => file.endsWith(ending));
  return configs.map((file) => file.slice(0, -CONFIG_FILE.length)).sort();
}
