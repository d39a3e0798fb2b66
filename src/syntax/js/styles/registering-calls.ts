import type { Style } from "./style.js";

const signs = [/\b(tool|(register|add|define|create|make)\w*Tool)\s*[(<]/];

/** `server.registerTool(name, config, handler)` and its kin, in the MCP SDK and in LangChain. */
export const registeringCalls: Style[] = [
  { since: 1, form: "call", callee: /^(tool|(register|add)\w*Tool)$/, leastArguments: 1, signs },
  // These also take a lone factory, which is no handler.
  { since: 1, form: "call", callee: /^(define|create|make)\w*Tool$/, leastArguments: 2, signs },
];
