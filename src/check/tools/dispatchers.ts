import { Refusal } from "../../refusal.js";
import { inlineCases } from "../../rules/inline-cases.js";
import { CONFIG_FILE, type Config } from "../../project/config/schema.js";
import { splitReference } from "../../reference.js";
import type { Survey } from "../survey.js";

/** Every `file#function` under "dispatchers", in overrides too. */
export function configuredDispatchers(config: Config): string[] {
  const layers = [config, ...(config.overrides ?? [])];
  return layers.flatMap((layer) => (layer.rules?.[inlineCases.name]?.dispatchers ?? []) as string[]);
}

/** Refuses a configured dispatcher that does not exist. */
export function verifyDispatchers({ side: { settings, scope }, facts }: Survey): void {
  if (!settings.rules.includes(inlineCases)) return;
  for (const reference of configuredDispatchers(settings.config)) {
    const [file, name] = splitReference(reference);
    if (!scope.files.includes(file)) throw unresolved(reference, `${file} is not among the files that are checked`);
    if (facts.get(file)?.missingDispatchers?.includes(name))
      throw unresolved(reference, `${file} has no function ${name}`);
  }
}

function unresolved(reference: string, cause: string): Refusal {
  return new Refusal(
    `${CONFIG_FILE}: "dispatchers" names ${reference}, but ${cause}.\nCorrect the reference, or remove it.`,
  );
}
