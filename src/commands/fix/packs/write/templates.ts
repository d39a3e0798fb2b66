import { isAsync } from "../../functions/tree.js";
import type { CodeStyle } from "../../text/style.js";
import { COMPOSE, FINAL_ANSWER, IN_LIST_ORDER } from "../names.js";
import { arrayOf, plainType, spell, type Spelled } from "../plan/spelling.js";
import type { Server } from "../read/server.js";
import type { ModulePart } from "./module.js";

// The code that packs need at run time. It is written with two spaces and semicolons, and its types between « and ».

export function composePart({ checker, dispatcher, style }: Server, definition: Spelled): ModulePart {
  const isString = checker.isTypeAssignableTo(checker.getTypeAtLocation(dispatcher.tested), checker.getStringType());
  const lookup = "owners.get(name)?.handlers[name]";
  const handlerOf =
    isString || !style.typed
      ? `(name«: string») => ${lookup}`
      : `(name: unknown) => (typeof name === "string" ? ${lookup} : undefined)`;
  const code = spell`/** Throws on a name in two packs, where a plain merge would let the later one win. */
export function ${COMPOSE}(packs«: ToolPack[]») {
  const owners = new Map«<string, ToolPack>»();
  const definitions«: ${arrayOf(definition)}» = [];
  for (const pack of packs) {
    const defined = pack.definitions.map((tool) => tool.name);
    for (const name of [...defined, ...Object.keys(pack.handlers)]) {
      const owner = owners.get(name) ?? pack;
      if (owner !== pack) {
        throw new Error(\`\${name} is in two packs: \${owner.packId} and \${pack.packId}.\`);
      }
      owners.set(name, pack);
    }
    definitions.push(...pack.definitions);
  }
  const handlerOf = ${handlerOf};
  return { definitions, handlerOf };
}`;
  return styled(COMPOSE, code, style);
}

export function listOrderPart({ style }: Server, definition: Spelled): ModulePart {
  const tools = arrayOf(definition);
  const code = spell`/**
 * Keeps the order of a list whose tools are moving into packs. A name stands
 * for the definition in a pack, and the packs' other tools come last.
 */
export function ${IN_LIST_ORDER}(packed«: readonly ${tools}», list«: (${definition} | string)[]»)«: ${tools}» {
  const listed = list.map((entry) => {
    if (typeof entry !== "string") return entry;
    const tool = packed.find(({ name }) => name === entry);
    if (!tool) throw new Error(\`No pack defines \${entry}.\`);
    return tool;
  });
  return [...listed, ...packed.filter(({ name }) => !list.includes(name))];
}`;
  return styled(IN_LIST_ORDER, code, style);
}

export function finalAnswerPart({ dispatcher, protocol, style }: Server, answer = plainType("unknown")): ModulePart {
  const type = isAsync(dispatcher.unit) ? spell`${answer} | Promise<${answer}>` : answer;
  const without = protocol.ending === "return" ? "awaiting it" : "the steps that follow a handler";
  const code = spell`/** An answer that the dispatcher returns as it is, without ${without}. */
export class ${FINAL_ANSWER} {«
  readonly value: ${type};
»
  constructor(value«: ${type}») {
    this.value = value;
  }
}`;
  return styled(FINAL_ANSWER, code, style);
}

function styled(name: string, { text, names }: Spelled, style: CodeStyle): ModulePart {
  const code = text
    .replace(/«([^»]*)»/g, style.typed ? "$1" : "")
    .replace(/^export /m, style.modules === "esm" ? "export " : "")
    .replace(/^( {2})+/gm, (indent) => style.indent.repeat(indent.length / 2))
    .replace(/;$/gm, style.semicolon)
    .replaceAll('"string"', `${style.quote}string${style.quote}`);
  return { text: code, names: style.typed ? names : [], declares: [name], exports: [name] };
}
