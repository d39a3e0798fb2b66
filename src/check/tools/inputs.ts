import { memoize } from "../../collections.js";
import type { Tree } from "../../project/files/tree.js";
import { digestOf } from "../../project/measure/cache.js";
import type { ImportSources } from "../../registry/imports/workspace.js";
import type { Source } from "../../syntax/source.js";

/** All that a result which spans files was made from, so that it can be kept for as long as none of it changes. */
export interface Inputs {
  /** The files that were read or looked for, each with its id, or with null where it did not exist. */
  followed: [file: string, id: string | null][];
  /** A new manifest may be the package that an import could not find, and a new Go file joins its package unasked. */
  manifests: string;
}

export interface InputRecorder {
  workspace: ImportSources;
  /** Reads a file without making it an input. */
  peek: (file: string) => string | undefined;
  inputs: () => Inputs;
}

/** A tree as the resolver of imports wants it. `prefix` is the way from the repository's top to the root. */
export function workspaceOf(tree: Source & Pick<Tree, "stored">, prefix: string): ImportSources {
  return {
    prefix,
    paths: tree.paths,
    has: (file) => tree.has(file),
    idOf: (file) => tree.idOf(file),
    read: (file) => tree.read(file),
    above: (file) => tree.stored(file),
    preload: (files) => tree.preload(files),
  };
}

/** A view of `tree` that notes what is asked of it. What `tree` shares with `near` is read there, which is faster than git. */
export function record(tree: Tree, near: Tree, prefix: string): InputRecorder {
  const isNear = (file: string): boolean => near.has(file) && near.idOf(file) === tree.idOf(file);
  const peek = memoize((file: string) => (isNear(file) ? near : tree).read(file));
  const followed = new Set<string>();
  const noting =
    <T>(ask: (file: string) => T) =>
    (file: string): T => {
      followed.add(file);
      return ask(file);
    };
  return {
    workspace: {
      ...workspaceOf(tree, prefix),
      has: noting((file) => tree.has(file)),
      idOf: noting((file) => tree.idOf(file)),
      read: noting(peek),
      above: noting((file) => tree.stored(file)),
      preload: (files) => tree.preload(tree === near ? files : files.filter((file) => !isNear(file))),
    },
    peek,
    inputs: () => ({ followed: [...followed].map((file) => [file, idIn(tree, file)]), manifests: manifestsIn(tree) }),
  };
}

/** Whether asking the same of `tree` would give the same answers. */
export function holdsFor({ followed, manifests }: Inputs, tree: Tree): boolean {
  return followed.every(([file, id]) => idIn(tree, file) === id) && manifests === manifestsIn(tree);
}

function idIn(tree: Tree, file: string): string | null {
  if (!file.startsWith("../")) return tree.idOf(file) ?? null;
  const text = tree.stored(file);
  return text === undefined ? null : digestOf(text);
}

function manifestsIn({ paths }: Tree): string {
  const manifests = paths.filter((file) => /(package\.json|go\.mod|xmcp\.config\.\w+|(?<!_test)\.go)$/.test(file));
  return digestOf(manifests.sort().join("\n"));
}
