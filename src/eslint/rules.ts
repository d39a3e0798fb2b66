import type { JSONSchema, TSESLint, TSESTree } from "@typescript-eslint/utils";
import { RuleCreator } from "@typescript-eslint/utils/eslint-utils";
import { toJsonSchema } from "@valibot/to-json-schema";
import { plain } from "../plain.js";
import { ruleSchema, type RuleConfig } from "../project/config/schema.js";
import type { Finding } from "../ratchets/finding.js";
import { ADVICE, editorRules, Session } from "./session.js";

type EslintRule = TSESLint.RuleModule<"finding", readonly RuleConfig[]>;

const MOVE_HINT = "If this code was only moved or renamed, run `ratchetlint --update`.";
const TOP = { line: 1, column: 0 };

function createRule(name: string, description: string, schema: JSONSchema.JSONSchema4[]): EslintRule {
  return RuleCreator.withoutDocs<readonly RuleConfig[], "finding">({
    meta: {
      type: "suggestion",
      docs: { description },
      schema,
      defaultOptions: schema.map(() => ({})),
      messages: { finding: "{{text}}" },
    },
    create(context) {
      const session = Session.join(name, context);
      const report = (loc: TSESTree.SourceLocation | TSESTree.Position, text: string): void =>
        context.report({ loc, messageId: "finding", data: { text: plain(text) } });
      return {
        Program(): void {
          const faults = session.faultsFor(name);
          if (faults.length > 0)
            report(TOP, `ratchetlint cannot fully check this file. ${faults.join(" ").replaceAll("\n", " ")}`);
          for (const finding of session.findingsFor(name)) report(locationOf(finding), textOf(finding, name));
        },
      };
    },
  });
}

function locationOf({ line, column, endColumn }: Finding): TSESTree.SourceLocation {
  if (line === null || column === null || endColumn === null) return { start: TOP, end: TOP };
  return { start: { line, column: column - 1 }, end: { line, column: endColumn - 1 } };
}

function textOf({ rule, status, message, help }: Finding, reporter: string): string {
  return [reporter === ADVICE && `${rule}:`, message, help, status === "new" && MOVE_HINT].filter(Boolean).join(" ");
}

export const eslintRules: Record<string, EslintRule> = Object.fromEntries([
  ...editorRules.map((rule): [string, EslintRule] => {
    // ESLint reads draft 4, which has no room for the later draft's `$schema` or its empty `required`.
    const { properties } = toJsonSchema(ruleSchema(rule, true));
    const schema = { type: "object", properties, additionalProperties: false } as JSONSchema.JSONSchema4;
    return [rule.name, createRule(rule.name, rule.summary, [schema])];
  }),
  [ADVICE, createRule(ADVICE, "A gain to record, a warning, or a fault in the config or a baseline", [])],
]);
