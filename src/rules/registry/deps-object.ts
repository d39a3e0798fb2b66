import { limit } from "../options.js";
import { debt, registryRule } from "./rule.js";

export const depsObject = registryRule<{ max: number }>({
  name: "deps-object",
  summary: "A mutating tool takes its dependencies as one object",
  rationale:
    "Tools that write share their safeguards: locks, limits, an audit log. Passed by position, each new one changes every constructor and every call, and the tool that is missed goes unguarded. Pass one deps object.",
  options: { max: limit(1, "The most parameters that a mutating tool's constructor or factory may take.") },
  needs: ["mutating", "capability"],
  debts: ({ tools, knowsMutating }, optionsFor) =>
    tools.flatMap(({ name, builder, mutating }) => {
      if (!knowsMutating || !mutating || !builder) return [];
      const { max } = optionsFor(builder.file);
      if (builder.parameters <= max) return [];
      const message = `${builder.name}, which builds the mutating tool ${name}, takes ${builder.parameters} parameters`;
      const help = "Gather them in one deps object that all the mutating tools share.";
      return [{ ...debt({ ...builder, name }, "parameters", message, help), value: builder.parameters, limit: max }];
    }),
});
