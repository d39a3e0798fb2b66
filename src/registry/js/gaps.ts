import type { ts } from "ts-morph";
import type { Gap } from "../model.js";
import { shapeOf } from "../wildcards.js";
import { syntaxErrorIn } from "./modules.js";
import { declarationName, namedAt } from "./nodes.js";

/** `parts` is the known text around the unknown stretches of the hidden names. */
export function gapAt(node: ts.Node, hides: Gap["hides"], pack: string | null = null, parts = ["", ""]): Gap {
  return { ...namedAt(declarationName(node), node), hides, pack, shape: shapeOf(parts) };
}

/** After a syntax error, the tree is the parser's guess. */
export function syntaxGaps(file: ts.SourceFile): Gap[] {
  const head = syntaxErrorIn(file);
  return head ? [{ ...gapAt(file, "everything"), unparsed: true, head }] : [];
}
