import type { Style } from "./style.js";
import { HANDLER_KEYS, TOOL_CLASS } from "./vocabulary.js";

const signs = [/\b(class|extends|implements)\s[^{;]{0,200}Tool/];

/** `class Search extends BaseTool`, and an editor's `LanguageModelTool` with its `invoke`. */
export const toolClasses: Style[] = [
  { since: 1, form: "member", handlers: HANDLER_KEYS, owner: { is: "class", named: TOOL_CLASS }, signs },
  {
    since: 2,
    form: "member",
    handlers: ["run", "invoke", "call", "callback", "handle"],
    owner: { is: "class", named: TOOL_CLASS },
    signs,
  },
  // A bare `ToolHandler` serves every tool.
  {
    since: 2,
    form: "member",
    handlers: ["execute", "handle", "run"],
    owner: { is: "class", named: /\wToolHandler$/ },
    signs,
  },
];
