import type { ESLint, Linter } from "eslint";
import { fingerprintOf } from "../project/editor/fingerprint.js";
import { eslintRules } from "./rules.js";
import { ADVICE } from "./session.js";

export interface Plugin {
  meta: { name: string; version: string; namespace: string };
  rules: NonNullable<ESLint.Plugin["rules"]>;
  configs: { recommended: Linter.Config };
}

const recommended: Linter.Config = {
  name: "ratchetlint/recommended",
  rules: Object.fromEntries(
    Object.keys(eslintRules).map((name) => [`ratchetlint/${name}`, name === ADVICE ? "warn" : "error"]),
  ),
  // `eslint --cache` knows nothing of the files that a rule reads, but it does hash the settings, as JSON.
  // So the digest is worked out only when something asks for it.
  settings: { ratchetlint: { toJSON: () => fingerprintOf(process.cwd()) } },
};

const plugin: Plugin = {
  meta: { name: "ratchetlint", version: VERSION, namespace: "ratchetlint" },
  // typescript-eslint describes the same rule objects with types of its own.
  rules: eslintRules as unknown as Plugin["rules"],
  configs: { recommended },
};
recommended.plugins = { ratchetlint: plugin };

export default plugin;
