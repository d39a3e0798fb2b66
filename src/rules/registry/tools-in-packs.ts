import type { Site } from "../../registry/model.js";
import { debt, registryRule } from "./rule.js";

export const toolsInPacks = registryRule({
  name: "tools-in-packs",
  summary: "Every definition and handler belongs to a pack",
  rationale:
    "A migration to packs only ends if nothing new is added to the old place. Freeze what is still outside, put each new tool in a pack, and move the rest a few at a time.",
  options: {},
  needs: ["packs"],
  debts({ tools, handlers, packs, packFiles }) {
    if (packFiles === null) return [];
    // What a pack imports is part of it, wherever that is written.
    const isOutside = ({ file, pack }: Site & { pack: string | null }): boolean =>
      !packFiles.includes(packs.find(({ id }) => id === pack)?.file ?? file);
    const help = "Move it into a pack, in a file that the registry's `packs` matches.";
    return [
      ...tools
        .filter(isOutside)
        .map((tool) => debt(tool, "definition", `${tool.name} is defined outside the packs`, help)),
      ...handlers
        .filter(isOutside)
        .map((handler) => debt(handler, "handler", `${handler.name} is handled outside the packs`, help)),
    ];
  },
});
