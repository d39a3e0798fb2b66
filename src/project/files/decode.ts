import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/**
 * Text as every reader sees it: UTF-8, or what its BOM says, with LF for CRLF.
 * A checkout that converts line ends therefore has the same facts, offsets included, as the commit.
 */
export function decode(bytes: Buffer): string {
  return legacyHookDecode(bytes).replaceAll("\r\n", "\n");
}
