import { measuredDebts } from "./measured-debts.js";
import { headroom, limit } from "./options.js";
import type { FileRule } from "./rule.js";

const help = "Move the most deeply nested block into a function of its own, or return early.";

export const cognitiveComplexity: FileRule<{ max: number; headroom: number }> = {
  kind: "file",
  name: "cognitive-complexity",
  summary: "A function is too hard to follow",
  rationale: `Each break in the flow costs the reader, and more so the deeper it is nested. ${help}`,
  // Naming it in the config turns it on.
  level: "off",
  options: {
    max: limit(15, "The highest cognitive complexity that is no debt."),
    headroom,
  },
  columns: "subject value",
  carry: { by: "text", room: 3 },
  needs: "syntax",
  fixable: true,
  focus: ({ max }) => ({ cognitiveAbove: max }),
  debts: (facts, { max }, file) =>
    measuredDebts(file, facts.cognitive, max, ({ name, value }) => ({
      message: `${name} has cognitive complexity ${value}`,
      help,
    })),
};
