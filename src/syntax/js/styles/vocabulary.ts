/** Names that say by themselves that a function runs a tool. */
export const HANDLER_KEYS = ["execute", "Execute", "handler", "_call", "func"];

/** Names that are as common outside tools. They count only where none of `HANDLER_KEYS` stands beside them. */
export const PLAIN_HANDLER_KEYS = ["run", "handle", "call", "invoke", "callback", "cb", "fn"];

export const TOOL_CLASS = /Tool(Base|Invocation)?$/;

/** Where a tool class keeps its name, as a field, a getter or a static. */
export const NAME_KEYS = ["name", "toolName", "getName", "Name", "NAME"];
export const ID_KEYS = ["toolId", "TOOL_ID", "TOOL_NAME", "ID", "id"];

/** Whether some code reaches for the handler of a tool that it is given. */
export function wrapsHandler(code: string): boolean {
  return /\b(\w*[tT]ool|base|def|definition|original|inner|t)\??\.(execute|handler?|run|invoke|callback|func)\b/.test(
    code,
  );
}
