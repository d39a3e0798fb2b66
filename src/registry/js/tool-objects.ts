import { ts } from "ts-morph";
import { readInContexts } from "./contexts.js";
import type { Context } from "./contexts.js";
import { fieldAmong, HANDLER_KEYS, hasName, isRelay, SCHEMA_KEYS } from "./drafts.js";
import type { ToolDraft } from "./drafts.js";
import { tableOf } from "./literals.js";
import { readingOf } from "./modules.js";
import { lastName, ownName } from "./nodes.js";
import { BUILDS_OBJECT, isSchema } from "./schemas.js";
import type { Search } from "./search.js";
import type { TableValue } from "./values.js";

/** The tools that an object literal defines: none, one, or one for each run of the loop or factory around it. */
export function draftsOfObject(node: ts.ObjectLiteralExpression, search: Search): ToolDraft[] {
  if (!isCandidate(node) || readingOf(node)?.isLookAlike(node.end)) return [];
  const read = ({ env, via }: Context): ToolDraft[] => {
    const fields = tableOf(node, env);
    const mayBecomeOne = fields.gaps.length > 0 && HANDLER_KEYS.some((key) => fields.fields.has(key));
    return fields.fields.has("name") && (isDefinition(fields) || mayBecomeOne)
      ? [{ fields, node, via, pack: null }]
      : [];
  };
  const drafts = readInContexts(node, search, read, (draft) => hasName(draft) && isDefinition(draft.fields));
  // A relay whose source cannot be seen reshapes tools for some client. It defines none.
  return drafts.filter((draft) => isDefinition(draft.fields) && (hasName(draft) || !isRelay(draft)));
}

/** Decided by syntax alone, since evaluating every object would parse every file that is spread into one. */
function isCandidate({ properties, parent }: ts.ObjectLiteralExpression): boolean {
  // `z.object({ name, inputSchema })` describes definitions without being one.
  if (ts.isCallExpression(parent) && BUILDS_OBJECT.test(lastName(parent.expression))) return false;
  const keys = properties.map(ownName);
  const has = (wanted: readonly string[]): boolean => wanted.some((key) => keys.includes(key));
  if (!properties.some(ts.isSpreadAssignment)) return has(["name"]) && has(SCHEMA_KEYS);
  return has(["name", ...HANDLER_KEYS]);
}

/** Commands, prompts and response formats also have a name, a description and `args` or a `schema`. */
function isDefinition(table: TableValue): boolean {
  const { fields } = table;
  if (fields.has("inputSchema") || fields.has("input_schema")) return true;
  const schema = fields.has("description") ? fieldAmong(table, ["parameters", "schema", "args"])?.value() : undefined;
  if (!schema || schema.kind === "list" || schema.kind === "scalar") return false;
  return HANDLER_KEYS.some((key) => fields.has(key)) || (fields.has("parameters") && isSchema(schema));
}
