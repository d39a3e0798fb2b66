import type { Place, Span } from "./facts.js";
import type { InlineCase } from "./tool-facts.js";

// What makes a switch a tool dispatcher, as far as that is the same in every language.

const TOOL_NAME = /^_*(name|tool)$|tool_?name$/i;
const DISPATCHING = /(execute|handle|call|dispatch|run|invoke).*tool|tool.*(call|handler)/i;
const PRESENTING =
  /^[_#]*([Ff]ormat|[Rr]ender|[Dd]escribe|[Ss]anitize|[Pp]arse|[Gg]et|[Ii]s|[Cc]reate|[Ll]og)(?![a-z])/;

/** Whether the last name of a tested value, such as `name` in `request.params.name`, may be a tool's name. */
export function isToolName(tested: string): boolean {
  return TOOL_NAME.test(tested);
}

/** `executeTool` and `handleToolCall`, but not `formatToolCall`. */
export function isDispatchingName(functionName: string): boolean {
  return DISPATCHING.test(functionName) && !PRESENTING.test(functionName);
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
