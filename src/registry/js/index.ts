import type { ts } from "ts-morph";
import type { ConfigVersion } from "../../version.js";
import type { FrontEnd } from "../front-end.js";
import type { ImportSources } from "../imports/workspace.js";
import type { Listing, Site } from "../model.js";
import type { Reference } from "../reference.js";
import { syntaxGaps } from "./gaps.js";
import { grantsIn, namesIn } from "./listings.js";
import { locate } from "./locate.js";
import { openModules } from "./modules.js";
import { survey } from "./survey.js";

/** TypeScript and JavaScript. It works on syntax trees alone, so it needs no type checker, lib files or dependencies. */
export function openJs(source: ImportSources, version: ConfigVersion, dispatchers: readonly Reference[]): FrontEnd {
  const modules = openModules(source, version, dispatchers);
  /** A syntax error may have cut a listing short or run it into the next, so none of it is believed. */
  const read =
    <Entry extends Site>(reader: (name: string, declaration: ts.Node) => Listing<Entry>) =>
    (reference: Reference): Listing<Entry> => {
      const listing = reader(reference.declaration, locate(modules, reference));
      const files = new Set([listing, ...listing.entries].map(({ file }) => file));
      const unread = [...files].map(modules.parse).flatMap(syntaxGaps);
      return unread.length > 0 ? { ...listing, entries: [], unread } : listing;
    };
  return {
    survey: (request) => survey(modules, request),
    names: read(namesIn),
    grants: read(grantsIn),
  };
}
