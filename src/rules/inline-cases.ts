import { referenceSchema } from "../reference.js";
import { isTestFile } from "../syntax/languages.js";
import { additions } from "./options.js";
import type { FileRule } from "./rule.js";

const help = "Give the tool a handler in a module of its own, and let the dispatcher look it up in a map.";
const reference = referenceSchema('must be "file#function", as in "src/server.ts#route"');

export const inlineCases: FileRule<{ dispatchers: string[] }> = {
  kind: "file",
  name: "inline-cases",
  summary: "A dispatcher handles a tool inline",
  rationale: `A switch over tool names grows with every tool, and every change to a tool goes through it. ${help}`,
  level: "error",
  options: { dispatchers: additions(reference, "Dispatchers beside those detected, each as `file#function`.") },
  columns: "subject",
  carry: { by: "name" },
  needs: "syntax",
  unrecognised: "label",
  fixable: true,
  focus: ({ dispatchers }) => ({ dispatchers }),
  debts({ cases }, _options, file, version) {
    if (!cases || isTestFile(file, version)) return [];
    return cases.map(({ name, head }) => {
      const message = `Tool ${name} is handled inline in the dispatcher`;
      return { file, subject: name, detail: null, value: null, limit: null, head, message, help };
    });
  },
};
