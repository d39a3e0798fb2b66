import { isDeepStrictEqual } from "node:util";
import { matcher } from "../../patterns.js";
import { CONFIG_FILE, type Config } from "../../project/config/schema.js";
import { Settings } from "../../project/config/settings.js";
import { isUncheckedKind } from "../../project/files/scope.js";
import type { Side } from "../../project/project.js";
import { Refusal } from "../../refusal.js";
import { isSourceFile } from "../../syntax/languages.js";
import type { Former } from "./former.js";
import { loosenings } from "./loosening.js";
import { withOldNames } from "./renames.js";

/** How the config differs from the base's. */
export interface ConfigDifference {
  /** The config of that time, or today's where there was none to go by. */
  settings: Settings;
  /** Today's config, as it applies to the files of that time. */
  today: Settings;
  changed: boolean;
  /** One for each way in which it was relaxed. */
  phrases: string[];
}

export function configDifference(project: Side, { tree, settings }: Former): ConfigDifference {
  const same = { settings: project.settings, today: project.settings, changed: false, phrases: [] };
  if (!settings) return same;
  if (settings instanceof Refusal) {
    const phrase = "the config at the base is not valid, so there is nothing to compare this one with";
    return { ...same, changed: true, phrases: [phrase] };
  }
  if (settings.layers.length > 0 && project.settings.layers.length === 0) {
    return { ...same, settings, changed: true, phrases: [`${CONFIG_FILE} was deleted`] };
  }
  const { config } = project.settings;
  if (isDeepStrictEqual(settings.config, config)) return same;

  const today = withOldNames({ config, tree: project.tree }, { config: settings.config, tree });
  const where = placeOfChange(settings, project.settings);
  const phrases = loosenings(settings.config, withoutIdleExclusions(today, project));
  return { settings, today: new Settings(today), changed: true, phrases: phrases.map((phrase) => phrase + where) };
}

/** A finding stands at the project's own config, so it has to say when only one that this extends was edited. */
function placeOfChange(before: Settings, after: Settings): string {
  const edited = after.layers.filter((layer) => !before.layers.some((old) => isDeepStrictEqual(old, layer)));
  const files = edited.map(({ file }) => file);
  return files.length === 0 || files.includes(CONFIG_FILE) ? "" : `, in ${files.join(" or ")}`;
}

/** A pattern for a kind of file that is not checked takes nothing out, unless a folder is named like one. */
function withoutIdleExclusions(config: Config, { tree, settings }: Side): Config {
  const isChecked = (file: string): boolean => isSourceFile(file, settings.version);
  const isIdle = (pattern: string): boolean =>
    isUncheckedKind(pattern) && !isChecked(pattern) && !tree.paths.filter(isChecked).some(matcher([pattern]));
  return { ...config, exclude: config.exclude?.filter((pattern) => !isIdle(pattern)) };
}
