import type { Settings } from "../../project/config/settings.js";
import type { Facts, Focus } from "../../syntax/facts.js";
import { factsOfScript } from "../../syntax/js/parse.js";

/** What the rules would see in a text that stood at `file`. `more` adds to their focus, as `explain` or `outline` do. */
export function measure(settings: Settings, file: string, text: string, more: Partial<Focus> = {}): Facts {
  return factsOfScript(file, text, { ...settings.at(file).focus, ...more });
}
