import { debt, registryRule } from "./rule.js";

const HELP =
  "Add it where the others are registered, or delete it. If something else registers it, add that declaration to `register`.";

const ASK_IT =
  "Let the dispatcher look the tool's name up in it, before its own cases. Until then none of its tools can be called.";

export const toolRegistered = registryRule({
  name: "tool-registered",
  summary: "Every pack and tool is reached by a registering declaration",
  rationale:
    "A pack that is written, tested and never composed looks finished, and no client can call it. Add it to the declaration that registers the others.",
  options: {},
  needs: ["register"],
  debts: ({ packs, tools, unasked }) => [
    ...unasked.map((registry) =>
      debt(registry, "registry", `${registry.name} composes packs, but no code asks it for a handler`, ASK_IT),
    ),
    ...packs
      .filter(({ registered }) => registered === false)
      .map((pack) => debt(pack, "pack", `The pack ${pack.name} is never registered`, HELP)),
    ...tools
      .filter(({ registered, pack }) => registered === false && pack === null)
      .map((tool) => debt(tool, "tool", `${tool.name} is never registered`, HELP)),
  ],
});
