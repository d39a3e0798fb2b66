import type { ConfigVersion } from "../version.js";
import type { Place, Span } from "./facts.js";
import type { InlineCase } from "./tool-facts.js";

// What makes a switch a tool dispatcher, as far as that is the same in every language.

const TOOL_NAME = /^_*(name|tool)$|tool_?name$/i;
const FUNCTION_NAME = /^_*(function|func|fn)_?name$/i;
const DISPATCHING = /(execute|handle|call|dispatch|run|invoke).*tool|tool.*(call|handler)/i;
const CALLS_FUNCTION = /(execute|handle|dispatch|run|invoke).*function_?call/i;
/** `summarizeToolCall` and `toolCallLabel` are about a call, and do not make it. */
const DESCRIBING =
  /^[_#]*(summari[sz]e|display|print|show|extract|convert|normali[sz]e|validate|should|has|can)(?![a-z])|(Label|Title|Icon|Summary|Description|Preview|Row|View)s?$/;
const PRESENTING =
  /^[_#]*([Ff]ormat|[Rr]ender|[Dd]escribe|[Ss]anitize|[Pp]arse|[Gg]et|[Ii]s|[Cc]reate|[Ll]og)(?![a-z])/;

/** Whether the last name of a tested value, such as `name` in `request.params.name`, may be a tool's name. */
export function isToolName(tested: string, version: ConfigVersion): boolean {
  return TOOL_NAME.test(tested) || (version >= 2 && isFunctionName(tested));
}

/** Whether a text could be what a client calls a tool by, unlike a title or a path. */
export function looksLikeToolName(text: string): boolean {
  return /^[A-Za-z][\w.-]{0,127}$/.test(text) && !text.endsWith(".");
}

/** The APIs of models call a tool a function. */
export function isFunctionName(tested: string): boolean {
  return FUNCTION_NAME.test(tested);
}

/** `executeTool` and `handleToolCall`, but not `formatToolCall`. */
export function isDispatchingName(functionName: string, version: ConfigVersion): boolean {
  if (isPresentingName(functionName)) return false;
  if (version < 2) return DISPATCHING.test(functionName);
  return (DISPATCHING.test(functionName) || CALLS_FUNCTION.test(functionName)) && !DESCRIBING.test(functionName);
}

export function isPresentingName(functionName: string): boolean {
  return PRESENTING.test(functionName);
}

/** A switch nested in an arm belongs to that tool, and names no further ones. */
export function outermostArms<Arm>(arms: readonly Arm[], spanOf: (arm: Arm) => Span): Arm[] {
  let covered = 0;
  const isOutermost = (arm: Arm): boolean => {
    const [start, end] = spanOf(arm);
    if (start < covered) return false;
    covered = end;
    return true;
  };
  return arms.toSorted((a, b) => spanOf(a)[0] - spanOf(b)[0]).filter(isOutermost);
}

interface Labelled {
  labels: readonly { name: string; head: Span }[];
}

/** Each name once, at its first label. */
export function casesOf(arms: readonly Labelled[], locate: (span: Span) => Place): InlineCase[] {
  const cases = new Map<string, InlineCase>();
  for (const { name, head } of arms.flatMap((arm) => arm.labels)) {
    if (!cases.has(name)) cases.set(name, { name, head: locate(head) });
  }
  return [...cases.values()];
}
