import { constructionOf } from "../../syntax/go/constructors.js";
import type { File } from "../../syntax/go/file.js";
import { callOf, childrenOf, field, lastName, namesOf, unwrap, type Node } from "../../syntax/go/nodes.js";
import { handlersOf, registrationsOf } from "../../syntax/go/registrations.js";
import { holderOf, type GoToolDraft } from "./draft.js";
import { stringOf } from "./evaluate.js";
import type { Program } from "./program.js";
import { fromOptions } from "./tool-values.js";

const MAX_LEVELS = 3;

/** The tools that a call such as `MustTool(name, description, handler)` makes. */
export function constructedToolsIn(program: Program, file: File): GoToolDraft[] {
  const { values } = program;
  return registrationsOf(file, values).flatMap(({ node }): GoToolDraft[] => {
    const made = constructionOf(node, values);
    if (!made) return [];
    const draft = {
      name: stringOf(program, made.name),
      at: made.name,
      anchor: holderOf(program, node).declaration,
      description: stringOf(program, made.description),
      tags: fromOptions(program, node).tags,
      handler: handlersOf(made.handler, values)[0],
      builder: null,
    };
    return [draft];
  });
}

/** A function that is handed the name makes one tool for each call. One that other packages call is a library. */
export function namedByCallers(program: Program, drafts: readonly GoToolDraft[]): GoToolDraft[] {
  const byPlace = new Map<number, GoToolDraft>();
  for (const draft of drafts.flatMap((each) => atCallers(program, each, 0))) {
    if (!byPlace.get(draft.at.id)?.handler) byPlace.set(draft.at.id, draft);
  }
  return [...byPlace.values()];
}

function atCallers(program: Program, draft: GoToolDraft, level: number): GoToolDraft[] {
  const parameter = draft.name === null && level < MAX_LEVELS ? parameterOf(program, draft.at) : undefined;
  if (!parameter) return [draft];
  const { fn, index } = parameter;
  const name = field(fn, "name")?.text ?? "";
  const calls = program
    .filesWith(fn, `${name}(`)
    .flatMap(({ root }) => root.descendantsOfType("call_expression"))
    .filter((call) => lastName(field(call, "function")) === name);
  if (calls.length === 0) return name.endsWith("Tool") ? [] : [draft];
  return calls.flatMap((call) => {
    const at = callOf(call)?.args[index] ?? call;
    const anchor = holderOf(program, call).declaration;
    return atCallers(program, { ...draft, name: stringOf(program, at), at, anchor, builder: null }, level + 1);
  });
}

function parameterOf(program: Program, expression: Node): { fn: Node; index: number } | undefined {
  const binding = program.values.lookUp(unwrap(expression));
  if (binding?.declaration.type !== "parameter_declaration") return undefined;
  const fn = program.fileOf(expression).declarationAround(expression);
  const index = childrenOf(field(fn, "parameters"))
    .flatMap(namesOf)
    .findIndex(({ id }) => id === binding.name.id);
  return index < 0 ? undefined : { fn, index };
}
