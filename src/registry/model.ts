import type { Place } from "../syntax/facts.js";
import type { ConfigVersion } from "../version.js";

/** Everything that the registry rules and the catalog know: plain data, the same for every language. */
export interface Model {
  registries: Registry[];
  mirrors: NameList[][];
}

export interface Site {
  file: string;
  head: Place;
}

export interface Named extends Site {
  name: string;
}

export type TagValue = string | number | boolean | null;

/** The spellings of one tag, any of which may match: an enum member has its name and then its value. */
export type Tag = TagValue[];

export interface Schema {
  keys: string[];
  /** `open` accepts further keys on purpose; `partial` has further keys that are computed at run time. */
  rest: "closed" | "open" | "partial";
}

export interface Handler extends Named {
  /** `own` is part of its tool's definition, `entry` is a value in a map, and `case` is an arm of a dispatcher. */
  form: "own" | "entry" | "case";
  /** The `id` of its pack. */
  pack: string | null;
  /** Null where its code could not be found. */
  statements: number | null;
  /** The arguments that it reads, each at the place that reads it. */
  reads: Named[];
  /** Arguments that are used on its behalf, such as those that a dispatcher reads for all its arms. */
  borrows: string[];
  /** Whether the arguments go somewhere that could not be followed, so that `reads` may be incomplete. */
  escapes: boolean;
}

/** A tool as a front end finds it. */
export interface Definition extends Named {
  /** Empty where it has none, and null where it is computed at run time. */
  description: string | null;
  /** Null where none was found and there may still be one, so that its arguments are not judged. */
  schema: Schema | null;
  /** By key. An absent tag is left out, and one that is computed at run time is null. */
  tags: Record<string, Tag | null>;
  /** The `id` of its pack. */
  pack: string | null;
  /** The handler that is part of the definition. */
  handler: Handler | null;
  /** The constructor or factory that makes it. */
  builder: (Named & { parameters: number }) | null;
  /** Whether a registering declaration reaches it. Null where none is configured, or where that cannot be known. */
  registered: boolean | null;
}

export interface Tool extends Omit<Definition, "handler"> {
  /** Its own handler, or else those that go by its name. */
  handlers: Handler[];
  /** Null where that depends on a tag that is computed at run time. */
  mutating: boolean | null;
}

export interface GrantRow extends Named {
  /** Null where they are computed at run time. */
  grants: string[] | null;
}

/** Named after its declaration. */
export interface Pack extends Named {
  /** Unique in the project, which the name need not be. */
  id: string;
  grants: GrantRow[];
  registered: boolean | null;
}

/** A declaration that holds rows, of which some may be computed at run time. */
export interface Listing<Entry> extends Named {
  entries: Entry[];
  /** Where the entries that could not be read are written. */
  unread: (Site & Pick<Gap, "unparsed">)[];
}

/** An array, set, map, enum or union of names. An enum member's entry has its value as `name`. */
export type NameList = Listing<Named & { member?: string }>;

export interface ToolList extends Listing<Named & { tools: string[] }> {
  max: number | null;
  mutating: "all" | "none" | null;
  /** The tools that `mutating` does not apply to. */
  except: string[];
  /** Its entries whose tools are defined elsewhere, and mutate by their names. */
  externalWriters: string[];
  frozen: boolean;
}

/** A way for a registering declaration, whose name this has, to leave something out and tell nobody. */
export interface SilentSkip extends Named {
  form: "exists" | "catch";
  /** What is tested for or tried, as written. */
  what: string;
}

/** Something that is computed at run time, named after the declaration that holds it. */
export interface Gap extends Named {
  /** `dispatch` means that nothing at all was found to run the tools. `everything` is definitions and handlers. */
  hides: "definitions" | "handlers" | "dispatch" | "grants" | "registration" | "everything";
  /** The `id` of the pack that it is confined to. */
  pack: string | null;
  /** What is known of the hidden names: a regular expression that they all match. */
  shape: string;
  /** Set where the cause is a syntax error, so that nothing in its file can be believed. */
  unparsed?: true;
}

export interface Registry {
  version: ConfigVersion;
  tools: Tool[];
  /** Those that are not part of a definition. */
  handlers: Handler[];
  packs: Pack[];
  skips: SilentSkip[];
  /** The registering declarations that compose packs, and that no other code asks for a handler. */
  unasked: Named[];
  gaps: Gap[];
  grants: Listing<GrantRow> | null;
  lists: ToolList[];
  /** The names in lists and grants that the config says are defined elsewhere. */
  external: string[];
  namePattern: string | null;
  /** The files that `packs` matches. */
  packFiles: string[] | null;
  /** Null `values` could not be read. */
  capability: { key: string; values: TagValue[] | null } | null;
  /** The list that the capability's values come from, where they are a reference. */
  capabilityList: NameList | null;
  /** The keys of the tags that some check depends on. */
  checkedTags: string[];
  /** The key that the config says marks the tools that mutate. */
  mutatingKey: string | null;
  /** Whether the config says which tools mutate. */
  knowsMutating: boolean;
}
