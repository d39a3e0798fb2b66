import { ts } from "ts-morph";
import { thinExecute } from "../../../../rules/thin-execute.js";
import { nodesIn } from "../../functions/tree.js";
import { replace, type Edit } from "../../text/edits.js";
import { listed } from "../../text/style.js";
import type { Dep } from "../plan/deps.js";
import type { CaseMove } from "../plan/move.js";
import { callOf, functionOf, type Mention } from "../read/scope.js";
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
export function depsUseOf(move: CaseMove, code: readonly ts.Node[], mentions: readonly Mention[]): DepsUse {
  const { server, signature, placement } = move;
  const { style } = server;
  const { name: deps, declared: holder } = signature.deps;
  const needed = [...new Set(mentions.flatMap(({ declared }) => declared ?? []))];
  const members = needed.flatMap((declared) => placement.deps.get(declared) ?? []);
  const constants = members.filter(({ declared, form }) => declared.kind !== "member" && form !== "accessor");
  const isWhole =
    constants.length < members.length || needed.some((each) => each === holder || placement.takesDeps.has(each));
  const unpacked = isWhole && isFull(move, code) ? constants.filter(mayUseThis) : constants;
  const names = unpacked.map(({ declared }) => declared.name);
  const reached = mentions.filter(({ declared }) => unpacked.every((dep) => dep.declared !== declared));
  const edits = reached.flatMap((mention) => editsOf(move, mention));
  if (names.length === 0) return { parameter: isWhole ? deps : undefined, unpacking: undefined, edits };
  if (!isWhole)
    return { parameter: listed("{", names, "}", { ...style, width: Infinity }), unpacking: undefined, edits };
  const narrow = { ...style, width: style.width - style.indent.length };
  return { parameter: deps, unpacking: listed("const {", names, `} = ${deps}${style.semicolon}`, narrow), edits };
}

/** Whether one more statement might be one too many for `thin-execute`. */
function isFull({ server: { settings, file } }: CaseMove, code: readonly ts.Node[]): boolean {
  const statements = nodesIn(code).filter((node) => ts.isStatement(node) && !ts.isBlock(node));
  return statements.length >= (settings.at(file).of(thinExecute).max as number);
}

/** Such a function must be called by its bare name, as it was. */
function mayUseThis({ declared, form }: Dep): boolean {
  if (
    form === "call" ||
    !declared.mentions.some((each) => callOf(each) ?? ts.isTaggedTemplateExpression(each.node.parent))
  )
    return false;
  const routine = functionOf(declared);
  return !routine || nodesIn([routine]).some(({ kind }) => kind === ts.SyntaxKind.ThisKeyword);
}

function editsOf(move: CaseMove, mention: Mention): Edit[] {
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
  return [replace(node, `${key}${deps}.${name}`)];
}
