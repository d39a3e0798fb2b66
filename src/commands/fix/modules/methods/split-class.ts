import { ts } from "ts-morph";
import { isDirective } from "../../imports/bindings.js";
import type { Task } from "../../refactoring.js";
import { styleOf } from "../../text/style.js";
import { split, type Split } from "../split.js";
import { withFunctionsFor } from "./lift.js";
import { looseMethodsOf, type LooseMethod } from "./loose.js";

/** Splits a file whose length is in its classes. Methods that can go altogether are tried before those that forward. */
export function splitWithMethods(task: Task, refused: ReadonlySet<string>): Split | undefined {
  const module = task.workspace.open(task.file);
  if (!isStrict(module.source)) return undefined;
  const classes = module.source.statements.filter(ts.isClassDeclaration);
  const methods = classes.flatMap((owner) => looseMethodsOf(owner, module, task.workspace));
  const hidden = methods.filter(({ calls }) => calls);
  return (
    splitWith(hidden, task, refused) ?? (hidden.length < methods.length ? splitWith(methods, task, refused) : undefined)
  );
}

/** A method becomes a function only in order to leave, so those that would stay are tried again as methods. */
function splitWith(methods: readonly LooseMethod[], task: Task, refused: ReadonlySet<string>): Split | undefined {
  const [first] = methods;
  if (!first) return undefined;
  const { file, workspace } = task;
  const text = withFunctionsFor(methods, first.node.getSourceFile());
  const result = split(task, refused, workspace.with(new Map([[file, text]])));
  if (typeof result === "string") return undefined;
  const leaving = methods.filter(({ name }) => result.groups.some(({ names }) => names.includes(name)));
  return leaving.length === methods.length ? result : splitWith(leaving, task, refused);
}

/** A class is always strict code, and a function beside it has to be so too. */
function isStrict(source: ts.SourceFile): boolean {
  const [first] = source.statements;
  const isDeclared = first !== undefined && isDirective(first) && first.getText().includes("use strict");
  return isDeclared || styleOf(source).modules === "esm";
}
