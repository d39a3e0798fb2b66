import type { Span } from "../../../syntax/facts.js";
import type { Plan, Task } from "../refactoring.js";
import type { Workspace } from "../workspace/workspace.js";

/** A file that statements have moved to. */
export interface NewFile {
  to: string;
  /** The statements, as they stood. */
  texts: string[];
}

/** The plan that takes a task's file, and the new files that it gave code to, to the state `after`. */
export function planOfMoves(task: Task, after: Workspace, newFiles: readonly NewFile[]): Plan {
  const text = task.workspace.read(task.file) ?? "";
  const spansOf = (statement: string): Span[] => {
    const start = text.indexOf(statement);
    return start === -1 ? [] : [[start, start + statement.length]];
  };
  const created = newFiles.map(({ to, texts }) => ({ file: to, name: null, spans: texts.flatMap(spansOf) }));
  const files = [task.file, ...newFiles.map(({ to }) => to)];
  return {
    changes: new Map(files.map((file) => [file, after.read(file) ?? ""])),
    fixes: [{ target: task.targets[0], created }],
  };
}
