import { groupBy } from "../../collections.js";
import type { Named, Registry, Tool } from "../../registry/model.js";
import type { ConfigVersion } from "../../version.js";
import type { Debt } from "../rule.js";
import { debt, registryRule, where } from "./rule.js";

/** Version 1 asks for what every model's API takes, and version 2 for what MCP allows. */
const ALLOWED: Record<ConfigVersion, { names: RegExp; inWords: string }> = {
  1: { names: /^[A-Za-z0-9_-]{1,64}$/, inWords: "1 to 64 letters, digits, _ or -" },
  2: { names: /^[A-Za-z0-9_.-]{1,128}$/, inWords: "1 to 128 letters, digits, dots, _ or -" },
};

export const toolNames = registryRule({
  name: "tool-names",
  summary: "Each tool has one name of its own, which every client accepts",
  rationale:
    "When two packs use one name, the later silently shadows the earlier. One name with a space or another character that the protocol does not allow can make a client reject the whole tool list. Rename the tool, or delete the copy.",
  options: {},
  debts: (registry) => [
    ...repeated(registry.tools, "defined"),
    ...repeated(onePerPack(registry), "handled"),
    ...repeated(
      registry.packs.flatMap((pack) => pack.grants),
      "granted",
    ),
    ...registry.tools.flatMap((tool) => misspelt(tool, registry)),
  ],
});

/** A dispatcher may test for one name twice, so all that is outside the packs counts as one owner. */
function onePerPack({ handlers }: Registry): Named[] {
  return [...new Map(handlers.map((handler) => [JSON.stringify([handler.pack, handler.name]), handler])).values()];
}

function repeated(claims: Named[], verb: string): Debt[] {
  return [...groupBy(claims, ({ name }) => name).values()].flatMap(([first, second, ...more]) => {
    if (!first || !second) return [];
    const message = `${first.name} is also ${verb} at ${[first, ...more].map(where).join(" and ")}`;
    const help = "Only one of them takes effect. Rename one, or delete the one that was left behind.";
    return [{ ...debt(second, `${verb}-twice`, message, help), value: 2 + more.length, limit: 1 }];
  });
}

function misspelt(tool: Tool, { namePattern: pattern, version }: Registry): Debt[] {
  const { names, inWords } = ALLOWED[version];
  const debts: Debt[] = [];
  if (!names.test(tool.name)) {
    debts.push(debt(tool, "characters", `"${tool.name}" is a name that clients reject`, `Rename it, with ${inWords}.`));
  }
  if (pattern !== null && !new RegExp(pattern).test(tool.name)) {
    debts.push(
      debt(tool, "pattern", `${tool.name} does not match the registry's namePattern`, `Rename it to match ${pattern}.`),
    );
  }
  return debts;
}
