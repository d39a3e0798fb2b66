import * as v from "valibot";
import { parseJson } from "../../json.js";
import { configSchema, type Config } from "../../project/config/schema.js";

/** What is sound in a config that is not, so that the rest of the set-up is still examined as it was meant. */
export function salvageConfig(text: string): Config {
  const { value } = parseJson(text, { comments: true });
  const config: unknown = JSON.parse(JSON.stringify(value ?? {}));
  // Each round removes what the first complaint is about, or what holds it where that is something missing.
  for (;;) {
    const [issue] = v.safeParse(configSchema, config, { abortEarly: true }).issues ?? [];
    if (!issue) return Array.isArray(config) ? {} : (config as Config);
    const step = issue.path?.findLast(({ input, key }) => Object.hasOwn(input as object, key as PropertyKey));
    if (!step) return {};
    if (Array.isArray(step.input)) step.input.splice(step.key as number, 1);
    else Reflect.deleteProperty(step.input as object, step.key as string);
  }
}
