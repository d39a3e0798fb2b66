import { ts } from "ts-morph";
import { matcher } from "../../../../patterns.js";
import { splitReference } from "../../../../reference.js";
import type { RegistryEntry } from "../../../../registry/config.js";
import { unwrap } from "../../functions/tree.js";
import { findAll } from "../../text/nodes.js";
import { keyOf } from "../names.js";
import type { Server } from "./server.js";

/** The config's entry for the registry that the dispatcher belongs to. */
export function registryEntryOf({ settings, file }: Server): RegistryEntry | undefined {
  return settings.config.registries?.find(({ files }) => !files || matcher(files)(file));
}

/** The rows of the configured table that are written out as strings. Undefined where there is no table. */
export function grantsOf(server: Server): Map<string, string[]> | undefined {
  const reference = registryEntryOf(server)?.grants;
  if (reference === undefined) return undefined;
  const [file, name] = splitReference(reference);
  const declaration = findAll(server.workspace.parse(file), ts.isVariableDeclaration).find(
    (each) => keyOf(each) === name,
  );
  const [table] = declaration ? findAll(declaration, ts.isObjectLiteralExpression) : [];
  const rows = new Map<string, string[]>();
  for (const row of table?.properties.filter(ts.isPropertyAssignment) ?? []) {
    const tool = keyOf(row);
    const grants = unwrap(row.initializer);
    if (tool === undefined || !ts.isArrayLiteralExpression(grants)) continue;
    const strings = grants.elements.filter(ts.isStringLiteralLike);
    if (strings.length === grants.elements.length)
      rows.set(
        tool,
        strings.map(({ text }) => text),
      );
  }
  return rows;
}
