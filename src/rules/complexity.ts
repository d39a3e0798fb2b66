import { measuredDebts } from "./measured-debts.js";
import { choice, headroom, limit } from "./options.js";
import type { FileRule } from "./rule.js";

const help = "Move a group of branches into a function of its own, or replace them with a look-up.";

export const complexity: FileRule<{ max: number; headroom: number; variant: "classic" | "modified" }> = {
  kind: "file",
  name: "complexity",
  summary: "A function has too many paths through it",
  rationale: `Each branch is one more path to understand and to test. ${help}`,
  level: "error",
  options: {
    max: limit(15, "The highest cyclomatic complexity that is no debt."),
    headroom,
    variant: choice(["classic", "modified"], "classic", "`modified` counts a whole switch as one branch."),
  },
  columns: "subject value",
  carry: { by: "text", room: 3 },
  needs: "syntax",
  fixable: true,
  focus: ({ max, variant }) => ({ complexityAbove: max, variant }),
  debts: (facts, { max }, file) =>
    measuredDebts(file, facts.functions, max, ({ name, value }) => ({
      message: `${name} has complexity ${value}`,
      help,
    })),
};
