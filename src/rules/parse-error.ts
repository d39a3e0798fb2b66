import type { FileRule } from "./rule.js";

const help = 'Fix the file, or list it under "exclude" in ratchetlint.config.json if it is not source code.';

export const parseError: FileRule<Record<string, never>> = {
  kind: "file",
  name: "parse-error",
  summary: "A file cannot be analysed",
  rationale: `What cannot be read cannot be checked, and must not pass as if it had been. ${help}`,
  level: "error",
  options: {},
  columns: "none",
  carry: { by: "text", room: 0 },
  needs: "nothing",
  focus: () => ({}),
  debts({ fault }, _options, file) {
    if (!fault) return [];
    const message = `The file cannot be analysed: ${fault.message.replace(/\.$/, "")}`;
    return [{ file, subject: null, detail: null, value: null, limit: null, head: fault.head ?? null, message, help }];
  },
};
