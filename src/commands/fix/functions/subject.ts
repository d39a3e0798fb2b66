import { ts } from "ts-morph";
import { memoize, remembered } from "../../../collections.js";
import type { Span } from "../../../syntax/facts.js";
import { styleOf, type CodeStyle } from "../text/style.js";
import type { TypedModule, Workspace } from "../workspace/workspace.js";
import { usesIn, type Use } from "./flow/variables.js";
import { isTopLevel, isUnit, nodesIn, type EnclosingUnit } from "./tree.js";

/** A file, and the project around it. */
export interface ModuleInProject extends TypedModule {
  workspace: Workspace;
}

/** The function or handler that is to be cut, with all that the stages ask about it. */
export interface CutSubject extends ModuleInProject {
  style: CodeStyle;
  /** Whether the compiler checks the file's types. */
  isChecked: boolean;
  extent: Span;
  /** The smallest node that holds all of `extent`. */
  node: ts.Node;
  /** None for an arm of a dispatcher. */
  unit: EnclosingUnit | undefined;
  /** The statement at the top level that holds it. */
  top: ts.Node;
  /** The uses of variables in `top`. */
  uses: Use[];
}

export function subjectAt(workspace: Workspace, file: string, extent: Span): CutSubject {
  const module = workspace.open(file);
  const node = nodeAround(module.source, extent);
  const top = ts.findAncestor(node, (each) => ts.isSourceFile(each) || isTopLevel(each.parent)) ?? node;
  const unit = nodesIn([node])
    .filter(isUnit)
    .find(({ end }) => end === extent[1]);
  const style = styleOf(module.source);
  const isChecked = style.typed || module.tsconfig.checksJs || /^\s*\/\/\s*@ts-check/m.test(module.source.text);
  return { ...module, workspace, style, isChecked, extent, node, unit, top, uses: usesIn(top, module.checker) };
}

function nodeAround(node: ts.Node, extent: Span): ts.Node {
  const child = ts.forEachChild(node, (each) => (each.pos <= extent[0] && extent[1] <= each.end ? each : undefined));
  return child ? nodeAround(child, extent) : node;
}

/** Remembers an answer for each subject and key, for as long as the subject lives. Many cuts ask the same. */
export function perSubject<Subject extends ModuleInProject, Key, Answer>(
  compute: (subject: Subject, key: Key) => Answer,
): (subject: Subject, key: Key) => Answer {
  const memoryOf = remembered((subject: Subject) => memoize((key: Key) => compute(subject, key)));
  return (subject, key) => memoryOf(subject)(key);
}
