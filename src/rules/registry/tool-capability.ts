import type { Registry, Tool } from "../../registry/model.js";
import type { Debt } from "../rule.js";
import { debt, registryRule } from "./rule.js";

const MAX_LISTED = 15;

export const toolCapability = registryRule({
  name: "tool-capability",
  summary: "Every tool carries a known capability tag, and no mutating tool claims to be read-only",
  rationale:
    "Confirmation prompts, read-only tiers and parallel calls all go by the tag. A tool with none, or with a misspelt one, falls on whichever side the code happens to default to. Tag every tool.",
  options: {},
  needs: ["capability"],
  debts: ({ tools, capability }) =>
    capability ? tools.flatMap((tool) => [...badTag(tool, capability), ...falseHint(tool)]) : [],
});

function badTag(tool: Tool, { key, values }: NonNullable<Registry["capability"]>): Debt[] {
  const tag = tool.tags[key];
  const choices =
    values === null
      ? "a valid tag"
      : `one of ${values.slice(0, MAX_LISTED).map(String).join(", ")}${values.length > MAX_LISTED ? ", …" : ""}`;
  if (tag === undefined) return [debt(tool, "missing", `${tool.name} has no ${key}`, `Set its ${key} to ${choices}.`)];
  if (tag === null || values === null || tag.some((spelling) => spelling === null || values.includes(spelling)))
    return [];
  const written = String(tag[0]);
  const help = `Use ${choices}, or add it to the registry's \`capability.values\`.`;
  return [debt(tool, `unknown:${written}`, `${tool.name} has the unknown ${key} "${written}"`, help)];
}

function falseHint(tool: Tool): Debt[] {
  if (!tool.mutating || !tool.tags["annotations.readOnlyHint"]?.includes(true)) return [];
  const help = "Clients skip their confirmation for read-only tools. Set the hint to false, or correct the tag.";
  return [debt(tool, "read-only-hint", `${tool.name} mutates, but has readOnlyHint: true`, help)];
}
