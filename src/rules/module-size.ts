import type { LineCounting } from "../syntax/facts.js";
import { headroom, leniency, limit, type Option } from "./options.js";
import type { FileRule } from "./rule.js";

const help = "Move a part that stands on its own into a new module, and put new code there.";
const head = { line: 1, column: 1, length: 0 };

type Values = Record<"max" | "hardCap" | "headroom", number> & Readonly<LineCounting>;

/** From version 2 only code counts, so that a comment is free and deleting one buys nothing. */
const skip = (description: string): Option<boolean> => ({
  ...leniency(description),
  revised: { since: 2, fallback: true },
});

const lineOffset: Option<number> = {
  ...limit(0, 'Added to each count, for a list made by a script that counts `split("\\n").length`.'),
  noLooser: (before, after) => after >= before,
};

export const moduleSize: FileRule<Values> = {
  kind: "file",
  name: "module-size",
  summary: "A file has too many lines",
  rationale: `A long module has several jobs, and every change to one of them meets the others. ${help}`,
  level: "error",
  options: {
    max: limit(800, "The most lines in a file."),
    hardCap: limit(1000, "Neither `accept` nor `--allow-loosening` takes a file across this."),
    headroom,
    skipBlankLines: skip("Leave out lines that hold only white space."),
    skipComments: skip("Leave out lines that hold only comments."),
    skipImports: skip("Leave out lines that hold only imports."),
    lineOffset,
  },
  columns: "value",
  carry: { by: "text", room: 50 },
  needs: "text",
  fixable: true,
  focus: ({ skipBlankLines, skipComments, skipImports, lineOffset }) => ({
    skipBlankLines,
    skipComments,
    skipImports,
    lineOffset,
  }),
  debts({ lines }, { max, hardCap, skipBlankLines, skipComments, skipImports }, file) {
    if (lines === undefined || lines <= max) return [];
    const message = `The file has ${lines} lines${skipBlankLines && skipComments && skipImports ? " of code" : ""}`;
    return [{ file, subject: null, detail: null, value: lines, limit: max, hardCap, head, message, help }];
  },
};
