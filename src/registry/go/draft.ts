import { bindingsOf } from "../../syntax/go/bindings.js";
import { declaredName } from "../../syntax/go/names.js";
import { contains, field, typesIn, type Node } from "../../syntax/go/nodes.js";
import { countedStatements } from "../../syntax/go/statements.js";
import type { Definition, Gap, Handler, Site } from "../model.js";
import type { Program } from "./program.js";

/** A tool as it is written, before anything is known of its registration. */
export interface GoToolDraft extends Pick<Definition, "description" | "tags" | "builder"> {
  /** Null where it is computed at run time. */
  name: string | null;
  at: Node;
  /** What registering code must reach: the tool's type, or the declaration that holds its definition. */
  anchor: Node;
  /** Undefined where none was found. */
  handler: Node | undefined;
}

export function builderOf(program: Program, fn: Node | undefined): Definition["builder"] {
  const name = field(fn, "name");
  if (!fn || !name) return null;
  return { ...program.namedAt(declaredName(fn), name), parameters: typesIn(field(fn, "parameters")).length };
}

/** Go handlers decode their arguments into a struct, which is not followed. */
export function handlerAt(
  program: Program,
  name: string,
  site: Site,
  form: Handler["form"],
  body: Node | undefined,
): Handler {
  const statements = body ? countedStatements(body, program.values.version).length : null;
  return { name, ...site, form, pack: null, statements, reads: [], borrows: [], escapes: true };
}

export function gapAt(name: string, site: Site, hides: Gap["hides"]): Gap {
  return { name, ...site, hides, pack: null, shape: "^.*$" };
}

/** The function, or the `var`, `const` or `type` line, that a node is in at the top level. */
export function holderOf(program: Program, node: Node): { name: string; declaration: Node } {
  const outer = program.fileOf(node).declarationAround(node);
  const binding = bindingsOf(outer).find(({ declaration }) => contains(declaration, node));
  const declaration = binding?.declaration ?? outer;
  return { name: declaredName(declaration), declaration };
}
