import type { Style } from "./style.js";

/** `const search: ToolHandler = ...`, and a table that is called `toolHandlers`, wherever they are looked up. */
export const namedHandlers: Style[] = [
  {
    since: 2,
    form: "variable",
    handler: /Tool(Handler|Callback|Executor)$/,
    table: /tool_?(handlers|handler_?map|executors|functions|implementations)$/i,
    signs: [/tool_?(handler|callback|executor|functions|implementations)/i],
  },
];
