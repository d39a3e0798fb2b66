import { showsToolSigns } from "../../syntax/js/styles/signs.js";
import type { ConfigVersion } from "../../version.js";

/** Callees that take a definition: `tool`, `registerTool`, `addTool`, `definePageTool`, `Tool.define`. */
export const TOOL_MAKER = /^(tool|(register|add|define|create|make|build)\w*tool(task)?)$|^tool\.define$/i;

/** Each row is one way to write a tool or a dispatcher, as the patterns that its file's text must all match. */
const SIGNS: readonly (readonly RegExp[])[] = [
  [/\binput_?schema\b/i],
  [/\bdefinitions\b/, /\bhandlers\b/],
  [/\b(tool|(register|add|define|create|make|build|new )\w*tool(task)?|tool\.define)\s*[(<]/i],
  [
    /\bclass\s/,
    /\w*Tool(Base)?\b|\bdescription\b/,
    /\b(name|toolName|Name)\b|\bsuper\(/,
    /\b(extends|implements|execute)\b/,
  ],
  [
    /\bdescription\b/,
    /\b(parameters|schema|args)\s*[:=,}]/,
    /\b(execute|handler|func|_call)\b|["']object["']|\.object\(/,
  ],
  [/CallTool|tools\/call/],
  [/switch\s*\([\w.?]*(name|tool)\)/i, /\bawait\b/],
  [
    /(execute|handle|call|dispatch|run|invoke)\w*tool|tool\w*(call|handler)/i,
    /\bswitch\b|(name|tool)\s*[!=]==?|(name|tool)[\])]/i,
  ],
  [/handler(s|_?map)\b([^=\n]*=|:\s*\{)/i],
];

/** Whether a file is worth parsing. It may say yes in vain, and must not say no to a file with tools. */
export function mayHoldTools(text: string, version: ConfigVersion): boolean {
  const shows = (patterns: readonly RegExp[]): boolean => patterns.every((pattern) => pattern.test(text));
  return SIGNS.some(shows) || (version >= 2 && showsToolSigns(text, version));
}
