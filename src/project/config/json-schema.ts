import { toJsonSchema } from "@valibot/to-json-schema";
import { configSchema } from "./schema.js";

/** The config's JSON Schema, which the build writes to dist/schema.json. */
export const jsonSchema = {
  ...toJsonSchema(configSchema),
  title: "ratchetlint config",
  // Editors built on VS Code's JSON service read these two.
  allowComments: true,
  allowTrailingCommas: true,
};
