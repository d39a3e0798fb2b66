import { isDeepStrictEqual } from "node:util";
import { CONFIG_FILE } from "../../project/config/schema.js";
import type { Settings } from "../../project/config/settings.js";
import { GENERATED_SINCE, projectFolders, scopeOf } from "../../project/files/scope.js";
import type { Tree } from "../../project/files/tree.js";
import type { BaseCommit } from "../../project/git/merge-base.js";
import type { Project, Side } from "../../project/project.js";
import { CONSENT_HELP } from "../../ratchets/change.js";
import type { Finding } from "../../ratchets/finding.js";
import { configDifference } from "../config/difference.js";
import { formerOf } from "../config/former.js";

/** The project as it was at the merge base. */
export interface Base {
  tree: Tree;
  /** The config of that time, or today's where there was none to go by. */
  settings: Settings;
  /** Today's config, as it applies to the files of that time. */
  today: Settings;
  /** Whether the config differs, or what else decides the scope: the nested projects, and what counts as generated. */
  reconfigured: boolean;
  /** How it was relaxed since. */
  relaxed: { file: string; phrase: string }[];
}

export async function baseOf(project: Project, commit: BaseCommit): Promise<Base> {
  const former = await formerOf(project, commit);
  const { tree } = former;
  const { settings, today, changed, phrases } = configDifference(project, former);
  const oldFolders = projectFolders(tree);
  // The change that first brings a config sets the rules, so it cannot relax them.
  const newlyNested = former.settings ? project.scope.nested.filter((folder) => !oldFolders.includes(folder)) : [];
  const relaxed = [
    ...phrases.map((phrase) => ({ file: CONFIG_FILE, phrase })),
    ...newlyNested.map((folder) => ({
      file: folder + CONFIG_FILE,
      phrase: `this new config takes ${folder} out of the project`,
    })),
  ];
  const reconfigured =
    changed ||
    !former.settings ||
    !isDeepStrictEqual(oldFolders, projectFolders(project.tree)) ||
    generatedDiffer(project, tree);
  return { tree, settings, today, reconfigured, relaxed };
}

function generatedDiffer({ scope, settings }: Project, tree: Tree): boolean {
  const wasGenerated = (file: string): boolean => tree.attributes.isGenerated(file);
  if (settings.version < GENERATED_SINCE) return false;
  return scope.files.some(wasGenerated) || scope.generated.some((file) => tree.has(file) && !wasGenerated(file));
}

/** The base's files among `paths`, divided by today's config and by its own. */
export function sidesOf(project: Project, base: Base, paths: readonly string[]): { underToday: Side; underOwn: Side } {
  const { tree, today, settings } = base;
  const underToday = { tree, settings: today, scope: scopeOf(today.config, tree, { paths, configsIn: project.tree }) };
  if (!base.reconfigured) return { underToday, underOwn: underToday };
  const underOwn = { tree, settings, scope: scopeOf(settings.config, tree, { paths }) };
  // Code that was checked at the base may have moved from where today's config no longer looks.
  const gone = underOwn.scope.files.filter((file) => !project.tree.has(file));
  const files = [...new Set([...underToday.scope.files, ...gone])];
  return { underToday: { ...underToday, scope: { ...underToday.scope, files } }, underOwn };
}

export function configFindings({ relaxed }: Base, allowLoosening: boolean): Finding[] {
  return relaxed.map(({ file, phrase }) => ({
    rule: "config",
    status: "loosened",
    severity: allowLoosening ? "note" : "error",
    file,
    line: null,
    column: null,
    endColumn: null,
    subject: null,
    detail: phrase,
    value: null,
    allowed: null,
    limit: null,
    from: null,
    reason: null,
    until: null,
    owner: null,
    message: `The config was relaxed: ${phrase}.`,
    help: `Undo that. ${CONSENT_HELP}`,
  }));
}
