import type { NameList } from "../../registry/model.js";
import type { Debt } from "../rule.js";
import { BY_NAME, debt, distinct, where } from "./rule.js";
import type { RegistryRule } from "./rule.js";

export const mirrors: RegistryRule = {
  ...BY_NAME,
  name: "mirrors",
  summary: "Lists, enums and string unions that copy each other hold the same names",
  rationale:
    "A schema often repeats a list that the domain owns, to avoid an import. When one copy gains a value, the other rejects it or never offers it. Change both, or derive one from the other.",
  level: "error",
  options: {},
  applies: (config) => (config.mirrors ?? []).length > 0,
  debts: (model) => distinct(model.mirrors.flatMap((group) => group.flatMap((list) => lacking(list, group)))),
};

function lacking(list: NameList, group: NameList[]): Debt[] {
  if (list.unread.length > 0) return [];
  const own = new Set(list.entries.map(({ name }) => name));
  return group.flatMap((other) =>
    other.entries
      .filter(({ name }) => !own.has(name))
      .map((entry) =>
        debt(
          list,
          `missing:${entry.name}`,
          `${list.name} lacks "${entry.name}", which its mirror ${other.name} has`,
          `Add it here, or remove it at ${where(entry)}.`,
        ),
      ),
  );
}
