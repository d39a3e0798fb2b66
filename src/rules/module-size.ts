import { headroom, leniency, limit } from "./options.js";
import type { FileRule } from "./rule.js";

const help = "Move a part that stands on its own into a new module, and put new code there.";
const head = { line: 1, column: 1, length: 0 };

export const moduleSize: FileRule<{
  max: number;
  hardCap: number;
  headroom: number;
  skipBlankLines: boolean;
  skipComments: boolean;
}> = {
  kind: "file",
  name: "module-size",
  summary: "A file has too many lines",
  rationale: `A long module has several jobs, and every change to one of them meets the others. ${help}`,
  level: "error",
  options: {
    max: limit(800, "The most lines in a file."),
    hardCap: limit(1000, "Neither `accept` nor `--allow-loosening` takes a file across this."),
    headroom,
    skipBlankLines: leniency("Leave out lines that hold only white space."),
    skipComments: leniency("Leave out lines that hold only comments."),
  },
  columns: "value",
  carry: { by: "text", room: 50 },
  needs: "text",
  fixable: true,
  focus: ({ skipBlankLines, skipComments }) => ({ skipBlankLines, skipComments }),
  debts({ lines }, { max, hardCap }, file) {
    if (lines === undefined || lines <= max) return [];
    const message = `The file has ${lines} lines`;
    return [{ file, subject: null, detail: null, value: lines, limit: max, hardCap, head, message, help }];
  },
};
