import { bareName, field, typesIn, type Node } from "../../syntax/go/nodes.js";
import type { Program } from "./program.js";

const MENTIONS = ["identifier", "type_identifier", "qualified_type", "selector_expression"];

/**
 * Which of `anchors`, the types and declarations that hold tools, the registering declarations lead to. All are ids.
 * The search stops at a tool's constructor and skips its methods: a tool that calls another does not register it.
 */
export function reachedFrom(program: Program, roots: readonly Node[], anchors: ReadonlySet<number>): Set<number> {
  const reached = new Set(roots.map(({ id }) => id));
  const pending = [...roots];
  const missing = new Set([...anchors].filter((id) => !reached.has(id)));
  const toolType = (list: Node | undefined): Node | undefined => {
    const name = bareName(typesIn(list)[0]);
    const declaration = name && program.values.lookUp(name)?.declaration;
    return declaration && anchors.has(declaration.id) ? declaration : undefined;
  };
  // The loop also reaches what it appends. A registry in good order ends it early, with little else parsed.
  for (const declaration of pending) {
    for (const mention of declaration.descendantsOfType(MENTIONS)) {
      if (missing.size === 0) return reached;
      for (const target of targetsOf(program, mention)) {
        if (toolType(field(target, "receiver"))) continue;
        const next = toolType(field(target, "result")) ?? target;
        if (!reached.has(next.id) && next.type !== "type_spec") pending.push(next);
        reached.add(next.id);
        missing.delete(next.id);
      }
    }
  }
  return reached;
}

/** The top-level declarations that a name may refer to. A field leads to its type. */
function targetsOf(program: Program, mention: Node): Node[] {
  const { values } = program;
  const binding = values.lookUp(mention);
  if (binding)
    return program.fileOf(binding.name).named(binding.name.text).includes(binding) ? [binding.declaration] : [];
  if (mention.type !== "selector_expression") return [];
  const type = values.typeOf(mention);
  const declared = type && values.lookUp(type);
  return declared ? [declared.declaration] : values.methodsOf(mention);
}
