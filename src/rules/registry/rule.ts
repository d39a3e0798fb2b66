import type { RegistryConfig, RegistryEntry } from "../../registry/config.js";
import type { Model, Named, Registry, Site } from "../../registry/model.js";
import type { Options } from "../options.js";
import type { Debt, Level, ProjectRule } from "../rule.js";

export type RegistryRule<Values = Record<string, unknown>> = ProjectRule<Model, RegistryConfig, Values>;

/** What every rule of this folder has in common: its debts are known by a name and a detail, wherever they move. */
export const BY_NAME = { kind: "project", columns: "subject detail", carry: { by: "name" } } as const;

interface Spec<Values> extends Pick<RegistryRule, "name" | "summary" | "rationale"> {
  level?: Level;
  options: Options<Values>;
  /** The keys of which a registry must have one for the rule to run. Without them it runs on any registry. */
  needs?: (keyof RegistryEntry)[];
  debts: (registry: Registry, optionsFor: (file: string) => Values) => Debt[];
}

/** A rule that judges each registry by itself. */
export function registryRule<Values>({
  needs,
  debts,
  level = "error",
  ...described
}: Spec<Values>): RegistryRule<Values> {
  return {
    ...BY_NAME,
    ...described,
    level,
    applies: ({ registries = [] }) =>
      registries.some((entry) => needs?.some((key) => entry[key] !== undefined) ?? true),
    debts: (model, optionsFor) =>
      distinct(model.registries.flatMap((registry) => believable(debts(registry, optionsFor), registry))),
  };
}

function believable(debts: Debt[], { gaps }: Registry): Debt[] {
  const guessed = new Set(gaps.filter(({ unparsed }) => unparsed).map(({ file }) => file));
  return debts.filter(({ file }) => !guessed.has(file));
}

export function debt({ name, file, head }: Named, detail: string, message: string, help: string): Debt {
  return { file, head, subject: name, detail, value: null, limit: null, message, help };
}

const lineOf = ({ file, subject, detail }: Debt): string => JSON.stringify([file, subject, detail]);

/** One debt for each line that a baseline could hold: the first. */
export function distinct(debts: Debt[]): Debt[] {
  const byLine = new Map<string, Debt>();
  for (const each of debts) {
    const line = lineOf(each);
    if (!byLine.has(line)) byLine.set(line, each);
  }
  return [...byLine.values()];
}

/** Numbers the debts that would share a line, so that freezing one does not hide the next. */
export function numbered(debts: Debt[]): Debt[] {
  const counts = new Map<string, number>();
  return debts.map((each) => {
    const line = lineOf(each);
    const count = (counts.get(line) ?? 0) + 1;
    counts.set(line, count);
    return count === 1 ? each : { ...each, detail: `${each.detail ?? ""}:${count}` };
  });
}

export function where({ file, head }: Site): string {
  return `${file}:${head.line}`;
}
