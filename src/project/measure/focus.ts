import { memoize } from "../../collections.js";
import type { Extras, Focus } from "../../syntax/facts.js";
import { isTestFile } from "../../syntax/languages.js";
import { focusAt, focusOf, type FileSettings, type Settings } from "../config/settings.js";

/** Below every value, so that nothing is left out. */
const NO_FLOOR = -1;

/** What the rules that are on want to know of a file. Half of a project may be tests, whose tools are nobody's debt. */
export function checkFocus(settings: Pick<Settings, "at">): (file: string) => Focus {
  const withoutTools = memoize((focus: Focus): Focus => ({ ...focus, skipTools: true }));
  return (file) => {
    const { focus } = settings.at(file);
    const isAskedAbout = focus.dispatchers.length > 0 || focus.claims !== undefined;
    return !isAskedAbout && isTestFile(file, focus.version) ? withoutTools(focus) : focus;
  };
}

/** The focus that asks for a file's outline. It counts as each rule's options say, also where that rule is off. */
export function outlineFocus(settings: Settings, extras: Extras): (file: string) => Focus {
  const under = memoize((here: FileSettings): Focus => ({
    ...focusOf((rule) => ({ ...here.of(rule), level: "error" })),
    version: settings.version,
    statementsAbove: NO_FLOOR,
    ...(extras.explain && { complexityAbove: NO_FLOOR, cognitiveAbove: NO_FLOOR }),
    outline: true,
    ...extras,
  }));
  return (file) => {
    const focus = under(settings.at(file));
    return focus.dispatchers.length === 0 ? focus : focusAt(file, focus);
  };
}
