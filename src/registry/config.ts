/* eslint-disable @typescript-eslint/explicit-function-return-type -- valibot infers the config's type from these */
import * as v from "valibot";
import { VALID_PATTERN } from "../patterns.js";
import { referenceSchema } from "../reference.js";

function described<Schema extends v.GenericSchema>(schema: Schema, description: string) {
  return v.pipe(schema, v.description<v.InferOutput<Schema>, string>(description));
}

function key<Schema extends v.GenericSchema>(schema: Schema, description: string) {
  return v.optional(described(schema, description));
}

const text = v.pipe(v.string(), v.nonEmpty("must not be empty"));
const texts = v.array(text);
const pattern = v.pipe(text, v.regex(VALID_PATTERN, 'must use / between folders, and no leading "!"'));
const patterns = v.pipe(v.array(pattern), v.nonEmpty("needs at least one pattern"));
const reference = referenceSchema('must be written as "file#declaration"');
const tagValues = v.array(v.union([v.string(), v.number(), v.boolean(), v.null()]));

const capability = v.strictObject({
  key: key(text, 'The key of the tag, which may be a dotted path. By default "kind".'),
  values: key(v.union([tagValues, reference]), "The valid tags, or a reference to a list, enum or union of them."),
});

const mutating = v.strictObject({
  tags: key(tagValues, "The capability tags that mutate. By default Edit, Delete, Move and Execute."),
  key: key(text, "A key that is true on the tools that mutate."),
  names: key(texts, "The names of the tools that mutate. `*` is a wildcard."),
});

const list = v.strictObject({
  source: described(reference, "The array, set or name-to-true map, as file#declaration."),
  max: key(v.pipe(v.number(), v.integer(), v.minValue(0)), "The most tools that it may hold."),
  mutating: key(v.picklist(["all", "none"]), "Whether it must hold all the mutating tools, or none of them."),
  except: key(texts, "The tools that `mutating` does not apply to. `*` is a wildcard."),
  frozen: key(v.boolean(), "Makes every member a debt, so that the list can only shrink."),
});

const registry = v.strictObject({
  files: key(patterns, "Where the tools and their dispatchers are. By default every file in scope."),
  packs: key(patterns, "Where the packs are. Every definition and handler belongs there."),
  register: key(
    v.union([reference, v.pipe(v.array(reference), v.nonEmpty("needs at least one reference"))]),
    "The declarations that compose packs or register tools.",
  ),
  grants: key(reference, "The object from tool name to grants."),
  namePattern: key(text, "A regular expression that every tool name must match."),
  external: key(texts, "Tools that lists or grants name and that are defined elsewhere. `*` is a wildcard."),
  capability: key(v.union([capability, reference]), "The tag that every tool carries, or a reference to its values."),
  mutating: key(mutating, "Which tools mutate: those that any of these keys picks."),
  lists: key(v.array(list), "Lists of tool names, such as a lean profile or a read-only tier."),
});

/** The top-level keys of the config that belong to registries. */
export const registryEntries = {
  registries: key(v.array(registry), "The tool registries to check across files: one for each server."),
  mirrors: key(
    v.array(v.pipe(v.array(reference), v.minLength(2, "needs at least two references"))),
    "Groups of lists, enums or string unions that must hold the same names.",
  ),
};

export type RegistryEntry = v.InferOutput<typeof registry>;
export type ListEntry = v.InferOutput<typeof list>;

export interface RegistryConfig {
  registries?: RegistryEntry[] | undefined;
  mirrors?: string[][] | undefined;
}
