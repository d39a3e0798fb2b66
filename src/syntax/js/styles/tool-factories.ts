import type { Style } from "./style.js";
import { HANDLER_KEYS, PLAIN_HANDLER_KEYS } from "./vocabulary.js";

const CALL = /tool\s*[(<]/i;

/** `tool({ execute })` and `new DynamicTool({ func })`: a definition that is passed to a function named for tools. */
export const toolFactories: Style[] = [
  {
    since: 1,
    form: "member",
    handlers: HANDLER_KEYS,
    owner: { is: "argument", of: /tool$/i },
    signs: [CALL, /\b(execute|handler|_call|func)\b/],
  },
  {
    since: 2,
    form: "member",
    handlers: [...HANDLER_KEYS, ...PLAIN_HANDLER_KEYS, "createTask"],
    owner: { is: "argument", of: /tool(task)?$/i, typed: /Tool(Definition|Def|Spec)?$/ },
    signs: [
      /tool(task)?\s*[(<]|(:|satisfies|as)\s*[\w.]*Tool(Definition|Def|Spec)?\b/i,
      /\b(execute|handler?|_?call|func|run|invoke|callback|cb|fn|createTask)["']?\s*[(:,}]/,
    ],
  },
];
