import type { Named, Registry, ToolList } from "../../registry/model.js";
import type { Debt } from "../rule.js";
import { strangers } from "./doubts.js";
import { debt, registryRule } from "./rule.js";

export const toolLists = registryRule({
  name: "tool-lists",
  summary: "Lists of tool names match real tools, and keep to their budget and their tier",
  rationale:
    "A list of names is not checked by any compiler. A misspelt entry gates nothing, a wildcard lets the next writer into the read-only tier, and a lean list that hides a safe write tool sends the model to the shell instead. Change the list with the tools.",
  options: {},
  needs: ["lists"],
  debts: (registry) =>
    registry.lists.flatMap((list) => {
      const members = membersOf(list, registry);
      return [
        ...deadEntries(list, registry),
        ...size(list, members),
        ...tier(list, members, registry),
        ...frozen(list, members),
      ];
    }),
});

/** Each tool in the list, at the entry that lets it in. */
function membersOf({ entries }: ToolList, { external }: Registry): Map<string, Named> {
  const members = entries.flatMap(({ tools, ...entry }) => {
    const names = tools.length === 0 && external.includes(entry.name) ? [entry.name] : tools;
    return names.map((name) => [name, { ...entry, name }] as const);
  });
  return new Map(members);
}

function deadEntries(list: ToolList, registry: Registry): Debt[] {
  const help = "Correct or delete it. If the tool is defined elsewhere, list it under `external`.";
  return strangers(registry, list.entries).missing.map((entry) =>
    debt(entry, `${list.name}:unknown`, `"${entry.name}" in ${list.name} matches no tool`, help),
  );
}

function size(list: ToolList, members: Map<string, Named>): Debt[] {
  if (list.max === null || members.size <= list.max) return [];
  const help = "Every tool in it costs context on each request. Take one out for each that you add.";
  return [
    { ...debt(list, "size", `${list.name} holds ${members.size} tools`, help), value: members.size, limit: list.max },
  ];
}

function tier(list: ToolList, members: Map<string, Named>, { tools }: Registry): Debt[] {
  const writers = tools.filter(({ name, mutating }) => mutating && !list.except.includes(name));
  return [...writers.map(({ name }) => name), ...list.externalWriters].flatMap((name) => {
    const member = members.get(name);
    if (list.mutating === "none" && member) {
      const help = "Take it out, or narrow the wildcard that lets it in.";
      return [debt(member, `${list.name}:mutating`, `${name} mutates, but is in ${list.name}`, help)];
    }
    if (list.mutating !== "all" || member || list.unread.length > 0) return [];
    const help =
      "Add it: while it is hidden, the model uses an unsafe fallback. To hide it on purpose, name it under `except`.";
    return [debt({ ...list, name }, `${list.name}:missing`, `${name} mutates, but is missing from ${list.name}`, help)];
  });
}

function frozen(list: ToolList, members: Map<string, Named>): Debt[] {
  const help = "This list may only shrink. Take the tool out of it.";
  return list.frozen
    ? [...members.values()].map((member) =>
        debt(member, `${list.name}:member`, `${member.name} is in the frozen list ${list.name}`, help),
      )
    : [];
}
