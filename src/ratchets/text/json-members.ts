import type { Node } from "jsonc-parser";

/** One property of a JSON object, with the text around it. A new one has only its key and its value. */
export interface Member {
  key: string;
  /** As it is spelled. */
  value: string;
  /** The line break, the comment lines and the indentation before it. */
  before?: string;
  colon?: string;
  /** A comment on the rest of its line. */
  after?: string;
}

const COMMENT = String.raw`//[^\n]*|/\*(?:[^*]|\*(?!/))*\*/`;
/** What ends a member: its comma, if it has one, and a comment on the same line. */
const ENDING = new RegExp(String.raw`(?<comma>\s*,)?(?<after>(?:[ \t]*(?:${COMMENT}))*)`, "y");

export function membersOf(text: string, object: Node): Member[] {
  return layoutOf(text, object).members;
}

/** Replaces the members of `object` in `text`. New ones are laid out like the last that was there. */
export function formatMembers(text: string, object: Node, members: readonly Member[]): string {
  const old = layoutOf(text, object);
  const model = old.members.at(-1);
  const outer = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", object.offset) + 1))?.[0] ?? "";
  const indent = model ? /\n?[ \t]*$/.exec(model.before ?? "")?.[0] : `\n${outer}${outer || "  "}`;

  const lines = members.map(
    ({ key, value, before = indent ?? "", colon = model?.colon ?? ": ", after = "" }, index) => {
      const comma = index < members.length - 1 || old.trailingComma ? "," : "";
      return before + JSON.stringify(key) + colon + value + comma + after;
    },
  );
  const closing = !model && members.length > 0 ? `${old.closing.trimEnd()}\n${outer}` : old.closing;
  const inside = model && members.length === 0 && closing.trim() === "" ? "" : lines.join("") + closing;
  return text.slice(0, object.offset + 1) + inside + text.slice(object.offset + object.length - 1);
}

function layoutOf(text: string, object: Node): { members: Member[]; trailingComma: boolean; closing: string } {
  const members: Member[] = [];
  let at = object.offset + 1;
  let trailingComma = false;
  for (const property of object.children ?? []) {
    const [key, value] = property.children ?? [];
    if (!key || !value) continue;
    const end = value.offset + value.length;
    ENDING.lastIndex = end;
    const { comma, after } = ENDING.exec(text)?.groups ?? {};
    members.push({
      key: String(key.value),
      value: text.slice(value.offset, end),
      // A comma that follows a comment is found here, and would be written twice.
      before: text.slice(at, key.offset).replace(/^\s*,/, ""),
      colon: text.slice(key.offset + key.length, value.offset),
      after,
    });
    trailingComma = comma !== undefined;
    at = ENDING.lastIndex;
  }
  return { members, trailingComma, closing: text.slice(at, object.offset + object.length - 1) };
}
