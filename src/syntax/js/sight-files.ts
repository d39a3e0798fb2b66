import { declaredType, memberMatching, namesOtherKind } from "./evidence.js";
import { isImported } from "./exports.js";
import { unwrap, type Node } from "./nodes.js";
import type { Script, Sighting } from "./sightings.js";
import type { FileStyle } from "./styles/style.js";

/** The tool that a whole file is. A web page has `metadata` and a default export too, but no name and no schema. */
export function sightFile({ module, references }: Script, style: FileStyle): Sighting[] {
  const { declarations, program } = module.inventory;
  const declaration = declarations.find(
    ({ node }) => node.id?.type === "Identifier" && node.id.name === style.metadata,
  );
  if (!declaration) return [];
  const own = (name: string): Node | undefined => {
    const value = references.boundary.exports.get(name);
    return value && !isImported(value) ? value : undefined;
  };
  const handler = own("default");
  const definition = own(style.metadata);
  const schema = own(style.schema);
  if (!handler || !definition) return [];

  const has = (key: RegExp): boolean => memberMatching(unwrap(definition), key) !== undefined;
  const type = declaredType({ node: unwrap(definition), up: declaration });
  // Only a prompt has a `role`, and only a resource a `mimeType`.
  if (namesOtherKind(type) || has(/^(role|mimeType)$/)) return [];
  const isTool = type?.includes("Tool") ?? (has(/^name$/) && (schema !== undefined || has(/^annotations$/)));
  return isTool ? [{ style, path: { node: program, up: undefined }, parts: { handler, definition, schema } }] : [];
}
