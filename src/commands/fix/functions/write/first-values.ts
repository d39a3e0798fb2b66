import { ts } from "ts-morph";
import type { Edit } from "../../text/edits.js";
import type { Crossing } from "../flow/crossings.js";
import { assignmentAt } from "../flow/variables.js";
import type { CutSubject } from "../subject.js";
import { ancestorsOf } from "../tree.js";
import { isCutAgain, type WrittenStep } from "./step.js";

/** The edit that makes `const rate = 2;` of `rate = 2;`, where the piece would else open with `let rate;`. */
export function declaringEdit({ style }: CutSubject, step: WrittenStep, local: Crossing): Edit | undefined {
  const { cut, exits, signature } = step.piece;
  const { variable, inside } = local;
  const [first, ...later] = inside;
  const { node } = first;
  const statement = node.parent.parent;
  const type = signature.variables.get(variable)?.text;
  if (!assignmentAt(first, "=") || !cut.nodes.includes(statement) || isCutAgain(step, statement)) return undefined;
  if (variable.kind !== "let" || (type && !style.typed)) return undefined;
  // A jump may hand the variable back, and a function declaration can be called from above.
  const mayComeFirst = (each: ts.Node): boolean =>
    each.pos < statement.end || ancestorsOf(each, cut.unit).some(ts.isFunctionDeclaration);
  if ([...later.map((use) => use.node), ...exits.quiet, ...exits.loud].some(mayComeFirst)) return undefined;
  const keyword = later.some(({ writes }) => writes) ? "let" : "const";
  return { start: node.getStart(), end: node.end, text: `${keyword} ${variable.name}${type ? `: ${type}` : ""}` };
}
