import { ts } from "ts-morph";
import { groupBy } from "../../collections.js";
import type { Handler } from "../model.js";
import { usesThrough } from "./arguments.js";
import type { ArgumentUse } from "./arguments.js";
import { parametersOf } from "./calls.js";
import type { ResolvedArm, ResolvedDispatcher } from "./dispatchers.js";
import { ARGUMENTS_NAME, summarise } from "./handlers.js";
import { namedAt, ownName } from "./nodes.js";
import { parameterBehind } from "./provenance.js";
import { inside, TOP } from "./values.js";

/** Each arm of a dispatcher whose label is known, as a handler. */
export function casesOf(dispatcher: ResolvedDispatcher): Handler[] {
  const { arms } = dispatcher;
  const statements = new Set(arms.flatMap((arm) => arm.body));
  const uses = groupBy(usesOfArguments(dispatcher), ({ via }) => ts.findAncestor(via, (node) => statements.has(node)));
  const shared = (uses.get(undefined) ?? []).filter(concernsEveryArm);
  return arms.flatMap(({ name, label, body, statements: size }: ResolvedArm): Handler[] => {
    if (name === undefined) return [];
    const own = body.flatMap((statement) => uses.get(statement) ?? []);
    return [{ ...namedAt(name, label), form: "case", pack: null, ...summarise(own, size, shared) }];
  });
}

/** Outside the arms, arguments that are only logged or handed to the next dispatcher are of no use to an arm. */
function concernsEveryArm(use: ArgumentUse): boolean {
  const statement = ts.findAncestor(use.via, ts.isStatement);
  if ("key" in use || !statement) return true;
  if (ts.isFunctionDeclaration(statement) || ts.isVariableStatement(statement)) return true;
  return ts.isExpressionStatement(statement) && ts.isBinaryExpression(statement.expression);
}

/** The arguments are found beside the name: in the same request, or in the next parameter. */
function usesOfArguments({ node, arms: [arm] }: ResolvedDispatcher): ArgumentUse[] {
  const along = (parameter: ts.ParameterDeclaration, path: string[]): ArgumentUse[] =>
    usesThrough(parameter, { path, env: inside(TOP), seen: [] });
  const lost: ArgumentUse[] = [{ kind: "escape", via: node }];
  const name = arm && parameterBehind(arm.tested);
  if (name && name.path.length > 0) {
    const holder = name.path.slice(0, -1);
    const uses = ["arguments", "args", "input", "params", "parameters"].flatMap((key) =>
      along(name.parameter, [...holder, key]),
    );
    return uses.length > 0 || holder.at(-1) === "params" ? uses : lost;
  }
  const parameters = parametersOf(node);
  const next = name ? parameters[parameters.indexOf(name.parameter) + 1] : undefined;
  const parameter = parameters.find((each) => ARGUMENTS_NAME.test(ownName(each) ?? "")) ?? next;
  return parameter ? along(parameter, []) : lost;
}
