import { isDeepStrictEqual } from "node:util";
import { matcher } from "../../patterns.js";
import type { Project, Side } from "../../project/project.js";
import type { RegistryEntry } from "../../registry/config.js";
import type { KnownRule } from "../../rules/index.js";
import { modelOf } from "../tools/registries.js";

const NOWHERE = (): boolean => false;

/**
 * The files for which this change turns a registry's check on, where the base cannot say what it would have found:
 * the config names packs or declarations that only the change brings. Turning a check on makes nothing worse.
 */
export async function turnedOnIn(
  project: Project,
  rule: KnownRule,
  base: { underToday: Side; underOwn: Side },
): Promise<(file: string) => boolean> {
  if (rule.kind !== "project") return NOWHERE;
  const checkedBy = ({ settings }: Side): RegistryEntry[] =>
    (settings.config.registries ?? []).filter((registry) => rule.applies({ registries: [registry] }));
  const checked = checkedBy(base.underOwn);
  if (rule.applies(base.underOwn.settings.config) && checkedBy(project).length <= checked.length) return NOWHERE;

  // A base that makes no sense under today's config is read under its own.
  const underToday = await modelOf(project, base.underToday);
  if (!isDeepStrictEqual(underToday, await modelOf(project, base.underOwn))) return NOWHERE;
  const wasChecked = matcher(checked.flatMap(({ files = ["**"], packs = [] }) => [...files, ...packs]));
  return (file) => !wasChecked(file);
}
