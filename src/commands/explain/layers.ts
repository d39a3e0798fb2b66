import { matcher } from "../../patterns.js";
import type { Layer } from "../../project/config/layers.js";
import { CONFIG_FILE, type Config } from "../../project/config/schema.js";
import type { Settings } from "../../project/config/settings.js";
import type { Rule } from "../../rules/rule.js";
import type { Origin, Setting } from "./model.js";

type Sets = (part: Pick<Config, "rules">) => boolean;

/** Each of a rule's settings at a file, with the part of the config that had the last word on it. */
export function settingsOf(settings: Settings, rule: Rule, file: string): Setting[] {
  const values = { ...settings.at(file).of(rule), baseline: settings.baselinePath(rule) };
  return Object.entries(values).map(([name, value]) => ({
    rule: rule.name,
    name,
    value,
    origin: originOf(settings.layers, file, (part) => part.rules?.[rule.name]?.[name] !== undefined),
  }));
}

/** Any override beats the top level of every file, and a file beats those that it extends. */
function originOf(layers: readonly Layer[], file: string, sets: Sets): Origin | null {
  const overriding = layers.flatMap((layer) =>
    (layer.config.overrides ?? []).flatMap((part, index) => {
      const pattern = part.files.find((each) => matcher([each])(file));
      return pattern !== undefined && sets(part) ? originIn(layer, { index, pattern }) : [];
    }),
  );
  const topLevel = layers.findLast(({ config }) => sets(config));
  return overriding.at(-1) ?? (topLevel ? originIn(topLevel, null) : null);
}

function originIn({ file }: Layer, override: Origin["override"]): Origin {
  return { file, extended: file !== CONFIG_FILE, override };
}
