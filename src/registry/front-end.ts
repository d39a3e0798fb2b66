import type { Definition, Gap, GrantRow, Handler, Listing, Named, NameList, Pack, SilentSkip } from "./model.js";
import type { Reference } from "./reference.js";

/** What a front end is asked of one registry. Every file and reference in it is in the front end's language. */
export interface Request {
  /** The registry's files that pass the language's `mayHoldTools`. */
  files: readonly string[];
  /** Those of them that are one tool each, by where they lie. */
  toolFiles: readonly string[];
  /** The registry's files that have a word in their text, whether or not they passed. */
  filesWith: (word: string) => readonly string[];
  /** The same, of all the project's files but its tests. Only for a registry with a `register`, under version 2. */
  anyFileWith: (word: string) => readonly string[];
  /** Null where the registry has no `register`. */
  register: readonly Reference[] | null;
  /** Functions that dispatch, beside those that are detected. */
  dispatchers: readonly Reference[];
  /** The keys of the tags to read, each perhaps a dotted path. */
  tags: readonly string[];
}

/** What one language contributes to one registry. */
export interface RegistrySurvey {
  definitions: Definition[];
  handlers: Handler[];
  packs: Pack[];
  skips: SilentSkip[];
  /** The registering declarations that compose packs, and that no other code asks for a handler. */
  unasked: Named[];
  gaps: Gap[];
}

/**
 * Reads one language into the plain model. It reports what is written and leaves the config's meaning to `assemble`.
 * A reference's file exists; if its declaration does not, the front end throws `brokenReference`.
 */
export interface FrontEnd {
  survey(request: Request): RegistrySurvey;
  names(reference: Reference): NameList;
  grants(reference: Reference): Listing<GrantRow>;
}
