import { ts } from "ts-morph";
import type { Plans, Task } from "./refactoring.js";

/**
 * The plans, if TypeScript reads the file as it runs. It takes `(a = b)` above a block for a broken arrow function, and
 * nothing that is proved of such a tree holds for the code. An octal number and the like leave the tree as it should be.
 */
export function* unlessMisread({ workspace, file }: Task, plans: Plans): Plans {
  const { program, source } = workspace.open(file);
  for (const { messageText, start } of program.getSyntacticDiagnostics(source)) {
    const message = ts.flattenDiagnosticMessageText(messageText, " ");
    const line = source.getLineAndCharacterOfPosition(start).line + 1;
    if (/expected/i.test(message)) return `TypeScript cannot parse line ${line}: ${message}`;
  }
  return yield* plans;
}
