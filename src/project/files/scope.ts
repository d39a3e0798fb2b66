import { matcher } from "../../patterns.js";
import { isSourceFile } from "../../syntax/analyse.js";
import { CONFIG_FILE, type Config } from "../config/schema.js";

const NOT_WRITTEN_BY_HAND = /\.d\.([^./]+\.)?[cm]?ts$|\.min\.[cm]?js$/;
const DEPENDENCIES = /(^|\/)node_modules\//;
const SKIPPED_FOLDERS = /(?<=^|\/)(dist|vendor|testdata)(?=\/)/g;

/** These hold JavaScript, so their owners are the likeliest to believe that they are checked. */
export const COMPONENTS = /\.(vue|svelte|astro|marko|riot|gjs|gts|coffee|es6)$/;
const OTHER_LANGUAGES = /\.(py|rb|rs|java|kt|scala|swift|cs|php|c|cc|cpp|dart|ex|lua|zig)$/;

export const isUncheckedKind = (file: string): boolean => COMPONENTS.test(file) || OTHER_LANGUAGES.test(file);

function namedFolders(pattern: string): string[] {
  return pattern.split(/[/{},()|]/).filter((name) => `${name}/`.match(SKIPPED_FOLDERS));
}

export const namesSkippedFolder = (pattern: string): boolean => namedFolders(pattern).length > 0;

/** Says why a path is out of a config's scope, or undefined where it is in. It knows nothing of git or the disk. */
export function exclusions({ include, exclude = [] }: Config): (file: string) => string | undefined {
  const included = include?.map((pattern) => ({ matches: matcher([pattern]), names: namedFolders(pattern) }));
  const isExcluded = matcher(exclude);
  return (file) => {
    if (!isSourceFile(file)) return "it is not a kind of source file that ratchetlint checks";
    if (NOT_WRITTEN_BY_HAND.test(file)) return "it is a declaration file or a minified one";
    if (DEPENDENCIES.test(file)) return "it is in node_modules";
    if (isExcluded(file)) return `"exclude" has "${exclude.find((pattern) => matcher([pattern])(file)) ?? ""}"`;
    const matching = included?.filter(({ matches }) => matches(file));
    if (matching?.length === 0) return 'no "include" pattern matches it';
    const folder = file.match(SKIPPED_FOLDERS)?.find((name) => !matching?.some(({ names }) => names.includes(name)));
    return folder && `it is in a ${folder} folder that no "include" pattern names`;
  };
}

/** The files of a project. */
export interface Scope {
  files: string[];
  /** The folders, each ending in `/`, whose own config takes files out of this project. */
  nested: string[];
}

/** Divides `paths` by `config`. The folders that count as other projects are those with a config among `configsIn`. */
export function scopeOf(config: Config, paths: readonly string[], configsIn: readonly string[] = paths): Scope {
  const whyOut = exclusions(config);
  const configs = configsIn.filter((path) => path.endsWith(`/${CONFIG_FILE}`));
  const folders = configs.map((path) => path.slice(0, -CONFIG_FILE.length)).sort();
  const nested = new Set<string>();
  const files = paths.filter((file) => {
    if (whyOut(file) !== undefined) return false;
    const folder = folders.find((candidate) => file.startsWith(candidate));
    if (folder !== undefined) nested.add(folder);
    return folder === undefined;
  });
  return { files, nested: [...nested].sort() };
}
