import { matcher } from "../../patterns.js";
import type { Rule } from "../../rules/rule.js";
import type { Config } from "../../project/config/schema.js";
import type { Settings } from "../../project/config/settings.js";
import type { Setting } from "./model.js";

/** Each of a rule's settings at a file, with the layer that had the last word on it. */
export function settingsOf(settings: Settings, rule: Rule, file: string): Setting[] {
  const values = { ...settings.at(file).of(rule), baseline: settings.baselinePath(rule) };
  return Object.entries(values).map(([name, value]) => ({
    rule: rule.name,
    name,
    value,
    layer: layerOf(settings.config, file, (layer) => layer.rules?.[rule.name]?.[name] !== undefined),
  }));
}

function layerOf(config: Config, file: string, sets: (layer: Pick<Config, "rules">) => boolean): Setting["layer"] {
  const overriding = (config.overrides ?? []).flatMap((layer, override) => {
    const pattern = layer.files.find((each) => matcher([each])(file));
    return pattern !== undefined && sets(layer) ? [{ override, pattern }] : [];
  });
  return overriding.at(-1) ?? (sets(config) ? "config" : "default");
}
