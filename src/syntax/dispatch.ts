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
