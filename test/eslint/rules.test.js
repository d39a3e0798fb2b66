import { RuleTester } from "@typescript-eslint/rule-tester";
import os from "node:os";
import path from "node:path";
import { afterAll, describe, it } from "vitest";
import plugin from "../../dist/eslint.js";
import { dispatcher, func, lines, toolClass } from "../support/code.js";

Object.assign(RuleTester, { afterAll, describe, it });

// A folder with no config, so the defaults hold.
const folder = path.join(os.tmpdir(), "ratchetlint-rule-tester");
const tester = new RuleTester({ languageOptions: { parserOptions: { tsconfigRootDir: folder } } });
const sample = (name, code, options = []) => ({ name, code, options, filename: path.join(folder, "a.ts") });
const at = (line, column, endColumn) => [{ messageId: "finding", line, column, endLine: line, endColumn }];

tester.run("complexity", plugin.rules.complexity, {
  valid: [sample("at the limit", func("f", 15)), sample("under a raised limit", func("f", 16), [{ max: 16 }])],
  invalid: [
    { ...sample("over the limit", func("f", 16)), errors: at(1, 17, 18) },
    { ...sample("over a lowered limit", func("f", 3), [{ max: 2 }]), errors: at(1, 17, 18) },
  ],
});

tester.run("thin-execute", plugin.rules["thin-execute"], {
  valid: [
    sample("at the limit", toolClass("ATool", 20)),
    sample("another method", toolClass("ATool", 21).replace("execute", "run")),
  ],
  invalid: [
    { ...sample("over the limit", toolClass("ATool", 21)), errors: at(2, 9, 16) },
    {
      ...sample("a configured name", toolClass("ATool", 21).replace("execute", "run"), [{ handlers: ["run"] }]),
      errors: at(2, 9, 12),
    },
  ],
});

tester.run("inline-cases", plugin.rules["inline-cases"], {
  valid: [sample("a look-up", "function executeTool(name) { return handlers[name](); }")],
  invalid: [{ ...sample("a case", dispatcher("ping")), errors: at(3, 5, 16) }],
});

tester.run("module-size", plugin.rules["module-size"], {
  valid: [
    sample("at the limit", lines("a", 800)),
    sample("comments left out", "// a\n// b\nc();\n", [{ max: 1, skipComments: true }]),
  ],
  invalid: [{ ...sample("over the limit", lines("a", 801)), errors: at(1, 1, 1) }],
});

const advised = path.join(import.meta.dirname, "../../fixtures/advice/rates.ts");
tester.run("advice", plugin.rules.advice, {
  valid: [{ name: "frozen debt", code: func("quote", 20), filename: advised }],
  invalid: [
    { name: "a gain", code: func("quote", 18), filename: advised, errors: at(1, 17, 22) },
    { name: "a warning", code: func("quote", 20) + dispatcher("ping"), filename: advised, errors: at(24, 5, 16) },
  ],
});
