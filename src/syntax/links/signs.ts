import type { Focus } from "../facts.js";
import { showsGoToolSigns } from "../go/signs.js";
import { showsToolSigns } from "../js/styles/signs.js";
import { languageOf } from "../languages.js";
import type { ToolFacts } from "../tool-facts.js";

type ShowsSigns = typeof showsToolSigns;

/** Whether a file can have links or imported labels, by its text alone. */
export function mayLink(file: string, text: string, focus: Focus): boolean {
  return isPromising(text, focus, languageOf(file)?.name === "go" ? showsGoToolSigns : showsToolSigns);
}

/**
 * A check of a few files finds the others' links by `mayLink`. So that it sees what a whole check sees,
 * a file that fails that test has none.
 */
export function withFindableLinks(facts: ToolFacts, text: string, focus: Focus, showsSigns: ShowsSigns): ToolFacts {
  const { links = [], importedLabels = [], ...rest } = facts;
  const hasNone = links.length + importedLabels.length === 0;
  return hasNone || focus.claims || isPromising(text, focus, showsSigns) ? facts : rest;
}

function isPromising(text: string, { handlers, dispatchers, version }: Focus, showsSigns: ShowsSigns): boolean {
  return dispatchers.length > 0 || handlers.some((name) => text.includes(name)) || showsSigns(text, version);
}
