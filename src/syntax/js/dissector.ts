import { groupBy } from "../../collections.js";
import type { Anatomy, Focus, Mark, Span } from "../facts.js";
import type { CountedHandler } from "./handlers.js";
import { headOf } from "./names.js";
import { endOf, isFunction, spanOf, startOf, type Node, type Path } from "./nodes.js";
import type { Step, Unit } from "./inventory.js";

/** Says how values came about. It only reads the trail of the walk that counted them, so the two cannot disagree. */
export class Dissector {
  readonly #text: string;
  readonly #trail: readonly Step[];
  readonly #byUnit: Map<Unit, Step[]>;
  readonly #branching: readonly Step["as"][];

  constructor(text: string, trail: readonly Step[], variant: Focus["variant"]) {
    this.#text = text;
    this.#trail = trail;
    this.#byUnit = groupBy(trail, ({ unit }) => unit);
    this.#branching = ["branch", variant === "classic" ? "case" : "switch"];
  }

  ofFunction(unit: Unit): Anatomy {
    const steps = this.#byUnit.get(unit) ?? [];
    const marks = steps.filter(({ as }) => this.#branching.includes(as)).map(({ node }) => markOf(node, this.#text));
    return { extent: extentOf(unit.path), marks };
  }

  ofHandler({ path, head, spans, body }: CountedHandler): Anatomy {
    const [[start, end]] = spans() as [Span];
    const steps = this.#trail.filter(({ node }) => start <= startOf(node) && startOf(node) < end);
    const statements = steps.filter(({ as }) => as === "statement").map(({ node }) => startOf(node));
    const isArm = !isFunction(path.node);
    const isExpression = !isArm && body[0]?.type !== "BlockStatement";
    return {
      extent: isArm ? [head()[0], end] : extentOf(path),
      marks: [...(isExpression ? [start] : []), ...statements].map((at) => ({ at, kind: "statement" })),
    };
  }
}

/** A method's or a constant's name stands before its function. */
export function extentOf(path: Path): Span {
  return [Math.min(headOf(path)[0], startOf(path.node)), endOf(path.node)];
}

/** An operator may stand many lines below the start of its expression. */
export function markOf(node: Node, text: string): Mark {
  const after = (operand: Node, kind: string): Mark => ({ at: text.indexOf(kind, endOf(operand)), kind });
  switch (node.type) {
    case "LogicalExpression":
    case "AssignmentExpression":
      return after(node.left, node.operator);
    case "ConditionalExpression":
      return { ...after(node.test, "?"), kind: "?:" };
    case "MemberExpression":
      return after(node.object, "?.");
    case "CallExpression":
      return after(node.callee, "?.");
    case "AssignmentPattern":
      return { at: startOf(node), kind: "default value" };
    default:
      return { at: startOf(node), kind: /^[a-z]+/.exec(text.slice(...spanOf(node)))?.[0] ?? "branch" };
  }
}
