import { ts } from "ts-morph";
import { insert, replace, type Edit } from "../../text/edits.js";
import { listed } from "../../text/style.js";
import type { Move } from "../plan/move.js";
import { callOf, type Declared, type Mention } from "../read/scope.js";
import { prependItem } from "./text.js";

/** How one function gets at what stayed with the dispatcher. */
export interface DepsUse {
  /** The parameter without its type: `deps`, or a pattern. Undefined where it needs none. */
  parameter: string | undefined;
  /** A first statement that unpacks `deps`, where a pattern will not do. */
  unpacking: string | undefined;
  edits: Edit[];
}

/** A variable that cannot change is unpacked, so that the code stays as it is. All else is reached through `deps`. */
export function depsUseOf(move: Move, mentions: readonly Mention[], indent: string): DepsUse {
  const { server, signature, placement } = move;
  const { name: deps, declared: holder } = signature.deps;
  const isUnpacked = (declared: Declared): boolean =>
    declared.kind !== "member" && (placement.deps.get(declared)?.form ?? "accessor") !== "accessor";
  const needed = mentions.flatMap(({ declared }) => declared ?? []);
  const unpacked = [...new Set(needed.filter(isUnpacked).map(({ name }) => name))];
  const edits = mentions.flatMap((mention) =>
    mention.declared && !isUnpacked(mention.declared) ? editsOf(move, mention) : [],
  );
  const isWhole = (declared: Declared): boolean =>
    placement.takesDeps.has(declared) || (placement.deps.has(declared) && !isUnpacked(declared)) || declared === holder;
  const narrow = { ...server.style, width: server.style.width - indent.length };
  if (!needed.some(isWhole)) {
    return {
      parameter: unpacked.length > 0 ? listed("{", unpacked, "}", { ...narrow, width: Infinity }) : undefined,
      unpacking: undefined,
      edits,
    };
  }
  const unpacking =
    unpacked.length > 0 ? listed("const {", unpacked, `} = ${deps}${server.style.semicolon}`, narrow) : undefined;
  return { parameter: deps, unpacking, edits };
}

function editsOf(move: Move, mention: Mention): Edit[] {
  const { server, signature, placement } = move;
  const { declared, node, name } = mention;
  const deps = signature.deps.name;
  if (declared && placement.homes.has(declared)) {
    const call = placement.takesDeps.has(declared) ? callOf(mention) : undefined;
    const renamed = declared.kind === "member" ? [replace(node, name)] : [];
    return call ? [...renamed, prependItem(call.arguments, deps, server.source)] : renamed;
  }
  if (!declared || !placement.deps.has(declared)) return [];
  if (ts.isPropertyAccessExpression(node)) return [replace(node.expression, deps), replace(node.name, name)];
  const key = ts.isShorthandPropertyAssignment(node.parent) ? `${name}: ` : "";
  return [insert(node.getStart(), `${key}${deps}.`)];
}
