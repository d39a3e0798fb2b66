import { gapHiding, strangers } from "./doubts.js";
import { debt, registryRule } from "./rule.js";

export const handlerParity = registryRule({
  name: "handler-parity",
  summary: "Every definition has a handler, and every handler a definition",
  rationale:
    "A tool with no handler is offered to the model and fails when it is called. A handler with no definition is dead code, or a tool that can be called without being listed. Give both halves the same name, or delete the one that is left.",
  options: {},
  debts: (registry) => [
    ...registry.tools
      .filter((tool) => tool.handlers.length === 0 && !gapHiding(registry, "handlers", tool.name, tool.pack))
      .map((tool) =>
        debt(
          tool,
          "no-handler",
          `${tool.name} is defined but has no handler`,
          "Add a handler under this name, or delete the definition.",
        ),
      ),
    ...strangers({ ...registry, external: [] }, registry.handlers).missing.map((handler) =>
      debt(
        handler,
        "no-definition",
        `${handler.name} has ${handler.form === "case" ? "an inline case" : "a handler"} but no definition`,
        "Define the tool, or delete the handler. Record an alias that is unlisted on purpose with `ratchetlint accept`.",
      ),
    ),
  ],
});
