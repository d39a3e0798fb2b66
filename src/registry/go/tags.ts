import { elementsOf, fieldValue, type Node } from "../../syntax/go/nodes.js";
import type { Definition } from "../model.js";
import { evaluate, tagOf } from "./evaluate.js";
import type { Program } from "./program.js";

const capitalised = (key: string): string => key.charAt(0).toUpperCase() + key.slice(1);

/** Reads each key under its exported spelling: `annotations.readOnlyHint` is `ReadOnlyHint` in `member("Annotations")`. */
export function tagsOf(
  program: Program,
  keys: readonly string[],
  member: (name: string) => Node | undefined,
): Definition["tags"] {
  const tags: Definition["tags"] = {};
  for (const key of keys) {
    const [first = "", ...rest] = key.split(".");
    let node = member(capitalised(first)) ?? member(first);
    for (const step of rest) {
      const outer = node && evaluate(program, node);
      // What is no literal stays as it is, and so turns out to be computed.
      if (outer && elementsOf(outer)) node = fieldValue(outer, capitalised(step));
    }
    if (node) tags[key] = tagOf(program, node);
  }
  return tags;
}
