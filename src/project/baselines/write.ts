import path from "node:path";
import { hasHeader } from "../../ratchets/text/lines.js";
import { rewrite, type Write } from "../files/write.js";

/** Our own format is written with LF. A home-grown list keeps its line ends, like the rest of its shape. */
export function baselineWrite(root: string, file: string, text: string): Write {
  const target = path.join(root, file);
  return hasHeader(text) ? { path: target, content: text } : rewrite(target, text);
}
