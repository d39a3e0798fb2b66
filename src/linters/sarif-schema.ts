import * as v from "valibot";
import { position } from "./json.js";

// As much of SARIF 2.1.0 as it takes to count results.

const text = v.nullish(v.string());
const index = v.nullish(v.number(), -1);

function list<Item extends v.GenericSchema>(item: Item): v.GenericSchema<unknown, v.InferOutput<Item>[]> {
  return v.nullish(v.array(item), []);
}

const artifactLocation = v.object({ uri: text, uriBaseId: text, index });
const message = v.nullish(v.object({ text, id: text, arguments: list(v.string()) }), { arguments: [] });
const messageStrings = v.nullish(v.record(v.string(), v.object({ text })));

const location = v.object({
  physicalLocation: v.nullish(
    v.object({
      artifactLocation: v.nullish(artifactLocation),
      region: v.nullish(v.object({ startLine: position, startColumn: position })),
    }),
  ),
});

const notification = v.object({ level: text, message, locations: list(location) });
const descriptor = v.object({ id: text, messageStrings });
const component = v.object({ name: text, rules: list(descriptor) });

export const resultSchema = v.object({
  ruleId: text,
  ruleIndex: index,
  rule: v.nullish(v.object({ id: text, index, toolComponent: v.nullish(v.object({ index })) })),
  kind: text,
  level: text,
  baselineState: text,
  message,
  locations: list(location),
  suppressions: list(v.object({ status: text })),
});

const runSchema = v.object({
  tool: v.object({ driver: component, extensions: list(component) }),
  invocations: list(
    v.object({
      executionSuccessful: v.nullish(v.boolean()),
      toolExecutionNotifications: list(notification),
      toolConfigurationNotifications: list(notification),
    }),
  ),
  columnKind: text,
  externalPropertyFileReferences: v.nullish(v.object({ results: list(v.unknown()) })),
  originalUriBaseIds: v.nullish(v.record(v.string(), artifactLocation)),
  artifacts: list(v.object({ location: v.nullish(artifactLocation) })),
  // Each result is checked as it is read, so that no copy of them all is held.
  results: v.nullish(v.array(v.unknown())),
});

export const logSchema = v.object({ version: v.literal("2.1.0"), runs: list(runSchema) });

export type SarifRun = v.InferOutput<typeof runSchema>;
export type SarifResult = v.InferOutput<typeof resultSchema>;
export type SarifLocation = v.InferOutput<typeof location>;
export type ArtifactLocation = v.InferOutput<typeof artifactLocation>;
export type RuleDescriptor = v.InferOutput<typeof descriptor>;
