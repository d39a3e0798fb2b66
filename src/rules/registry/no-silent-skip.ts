import type { SilentSkip } from "../../registry/model.js";
import { debt, numbered, registryRule } from "./rule.js";

const WORDING: Record<SilentSkip["form"], { fault: string; help: string }> = {
  exists: {
    fault: "skips what does not exist and says nothing",
    help: "Throw or log when it is missing, and name the path.",
  },
  catch: {
    fault: "swallows a failure and says nothing",
    help: "Let the error through, or log it with the name of what was not registered.",
  },
};

export const noSilentSkip = registryRule({
  name: "no-silent-skip",
  summary: "Registration does not leave a tool out in silence",
  rationale:
    "When a file is missing or an import throws, a registration that carries on starts a server that looks healthy and lacks tools. Fail, or say what was left out.",
  options: {},
  needs: ["register"],
  debts: ({ skips }) =>
    numbered(
      skips.map((skip) => {
        const { fault, help } = WORDING[skip.form];
        return debt(skip, `${skip.form}:${skip.what}`, `${skip.name} ${fault}`, help);
      }),
    ),
});
