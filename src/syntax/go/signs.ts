import type { ConfigVersion } from "../../version.js";
import { GO_STYLES } from "./styles.js";

const DISPATCHER_SIGNS = [/CallTool|tools\/call/, /\bswitch\b[^{\n]*(name|tool)/i];

/** Whether a file is worth parsing for tools. It may say yes in vain, and must not say no to a file with tools. */
export function showsGoToolSigns(text: string, version: ConfigVersion): boolean {
  const signs = GO_STYLES.filter(({ since }) => since <= version).flatMap((style) => style.signs);
  return [...signs, ...DISPATCHER_SIGNS].some((sign) => sign.test(text));
}
