import type { GrantRow, Listing, Registry } from "../../registry/model.js";
import type { Debt } from "../rule.js";
import { strangers } from "./doubts.js";
import { debt, registryRule, where } from "./rule.js";

export const grantParity = registryRule({
  name: "grant-parity",
  summary: "The grants table has one row for each tool, and the packs agree with it",
  rationale:
    "A missing row denies, so the tool is unreachable. A row with no tool is a typo, or a grant that waits for the next tool of that name. A pack that states other grants than the table misleads its reviewers. Change the tool and its row together.",
  options: {},
  needs: ["grants"],
  debts: (registry) =>
    registry.grants
      ? [
          ...missingRows(registry, registry.grants),
          ...strayRows(registry, registry.grants),
          ...drift(registry, registry.grants),
        ]
      : [],
});

function missingRows({ tools }: Registry, table: Listing<GrantRow>): Debt[] {
  if (table.unread.length > 0) return [];
  const rows = new Set(table.entries.map(({ name }) => name));
  const help = `Add its row at ${where(table)}. An empty array allows everyone.`;
  return tools
    .filter(({ name }) => !rows.has(name))
    .map((tool) => debt(tool, "no-row", `${tool.name} has no row in ${table.name}, so every call is denied`, help));
}

function strayRows(registry: Registry, table: Listing<GrantRow>): Debt[] {
  const help = "Correct the name or delete the row. If the tool is defined elsewhere, list it under `external`.";
  const onlyInPacks = registry.packs
    .flatMap(({ grants }) => grants)
    .filter((row) => !table.entries.some(({ name }) => name === row.name));
  return strangers(registry, [...table.entries, ...onlyInPacks]).missing.map((row) =>
    debt(row, "no-tool", `${row.name} has a grant row, but no tool has that name`, help),
  );
}

function drift({ packs }: Registry, table: Listing<GrantRow>): Debt[] {
  const rows = new Map(table.entries.map((row) => [row.name, row]));
  return packs.flatMap((pack) =>
    pack.grants.flatMap((own) => {
      const row = rows.get(own.name);
      if (!row?.grants || !own.grants) return [];
      const inPack = own.grants;
      const inTable = row.grants;
      const differences = [
        ...inTable.filter((grant) => !inPack.includes(grant)).map((grant) => `-${grant}`),
        ...inPack.filter((grant) => !inTable.includes(grant)).map((grant) => `+${grant}`),
      ];
      if (differences.length === 0) return [];
      const message = `${pack.name} grants ${own.name} to [${inPack.join(", ")}], but ${table.name} to [${inTable.join(", ")}]`;
      return [
        debt(
          own,
          `differs:${differences.sort().join(",")}`,
          message,
          `Make this row and the one at ${where(row)} the same.`,
        ),
      ];
    }),
  );
}
