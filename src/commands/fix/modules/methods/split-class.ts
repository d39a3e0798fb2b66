import { ts } from "ts-morph";
import type { Task } from "../../refactoring.js";
import { split, type Split } from "../split.js";
import { withFunctionsFor } from "./lift.js";
import { looseMethodsOf, type LooseMethod } from "./loose.js";

/** Splits a file whose length is in its classes, with the help of the methods that can leave as functions. */
export function splitWithMethods(task: Task, refused: ReadonlySet<string>): Split | undefined {
  const { file, workspace } = task;
  const module = workspace.open(file);
  const classes = module.source.statements.filter(ts.isClassDeclaration);
  const attempt = (methods: readonly LooseMethod[]): Split | undefined => {
    if (methods.length === 0) return undefined;
    const result = split(task, refused, workspace.with(new Map([[file, withFunctionsFor(methods, module.source)]])));
    return typeof result === "string" ? undefined : result;
  };
  // A method becomes a function only in order to leave, so those that would stay are tried again as methods.
  let methods = classes.flatMap((owner) => looseMethodsOf(owner, module, workspace));
  for (;;) {
    const result = attempt(methods);
    const leaving = methods.filter(({ name }) => result?.groups.some(({ names }) => names.includes(name)));
    if (!result || leaving.length === methods.length) return result;
    methods = leaving;
  }
}
