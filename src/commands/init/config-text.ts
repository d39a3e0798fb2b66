import { findNodeAtLocation, type Node } from "jsonc-parser";
import { inlineJson, isObject, parseJson } from "../../json.js";
import { formatMembers, membersOf } from "../../ratchets/text/json-members.js";

/** A value, and the keys that lead to it in the config. */
export interface ConfigValue {
  keys: readonly string[];
  value: unknown;
}

/** Prettier's default, so that a formatter has nothing to undo. */
const LINE_WIDTH = 80;

/** Keys that a reader looks for at the top. */
const LEADING = ["$schema", "extends", "version"];

/** A new config, as plain JSON. */
export function formatConfig(config: object): string {
  return `${formatValue(config, "", Infinity)}\n`;
}

/** Sets values in a config's text, and leaves its comments and its layout as they are. */
export function withValues(text: string, settings: readonly ConfigValue[]): string {
  return settings.reduce(withValue, treeOf(text) ? text : `${text}{}\n`);
}

const treeOf = (text: string): Node | undefined => parseJson(text, { comments: true }).tree;

function withValue(text: string, { keys, value }: ConfigValue): string {
  const key = keys.at(-1) as string;
  const object = findNodeAtLocation(treeOf(text) as Node, keys.slice(0, -1));
  if (!object) return withValue(text, { keys: keys.slice(0, -1), value: { [key]: value } });

  const members = membersOf(text, object);
  const isInline = members.length > 0 && !members.some(({ before }) => before?.includes("\n"));
  const indent = /[ \t]*$/.exec(members.at(-1)?.before ?? "  ".repeat(keys.length))?.[0] ?? "";
  const spelled = isInline ? inlineJson(value) : formatValue(value, indent, `"${key}": ,`.length);
  const present = members.find((member) => member.key === key);
  if (present) present.value = spelled;
  else {
    const place = LEADING.includes(key)
      ? members.findLastIndex((member) => LEADING.includes(member.key)) + 1
      : Infinity;
    members.splice(place, 0, { key, value: spelled });
  }
  return formatMembers(text, object, members);
}

/** An object is on one line where that fits, after `taken` characters of it. */
function formatValue(value: unknown, indent: string, taken: number): string {
  const short = inlineJson(value);
  if (!isObject(value) || indent.length + taken + short.length <= LINE_WIDTH) return short;
  const inner = `${indent}  `;
  const members = Object.entries(value).map(([key, each]) => {
    const head = `${JSON.stringify(key)}: `;
    return inner + head + formatValue(each, inner, `${head},`.length);
  });
  return `{\n${members.join(",\n")}\n${indent}}`;
}
