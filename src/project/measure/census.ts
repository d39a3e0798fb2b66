import type { Rule } from "../../rules/rule.js";
import type { Facts, Focus } from "../../syntax/facts.js";
import { focusAt, focusOf, type FileSettings, type RuleSettings } from "../config/settings.js";
import type { Side } from "../project.js";
import { Cache } from "./cache.js";
import { Measurer } from "./measurer.js";
import { parsers } from "./parsers.js";

/** Settings under which every subject of a rule is a debt. */
export const withoutLimit = (settings: RuleSettings): RuleSettings => ({ ...settings, level: "error", max: -1 });

/** Measures every subject of `rules`, also those within their limits. Such facts are large, so they are not cached. */
export async function census(
  { tree, settings }: Side,
  files: readonly string[],
  rules: readonly Rule[],
  more: Partial<Focus> = {},
): Promise<Map<string, Facts>> {
  const at = (file: string): FileSettings => {
    const here = settings.at(file);
    const of = (rule: Rule): RuleSettings => (rules.includes(rule) ? withoutLimit(here.of(rule)) : here.of(rule));
    return { of, focus: { ...focusAt(file, focusOf(of)), ...more } };
  };
  const release = parsers.hold();
  try {
    return await new Measurer(new Cache(undefined, 0), parsers).measure(tree, files, { at });
  } finally {
    release();
  }
}
