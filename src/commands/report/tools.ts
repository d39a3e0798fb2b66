import { Refusal } from "../../refusal.js";
import type { Registry } from "../../registry/model.js";
import { inlineCases } from "../../rules/inline-cases.js";
import type { Project } from "../../project/project.js";
import { registriesOf } from "../../check/tools/registries.js";
import type { Survey } from "../../check/survey.js";
import type { DebtReport, DebtRow } from "./model.js";

/** How many of the project's tools, counted by name, a dispatcher still handles inline. */
export async function toolsOf(
  project: Project,
  { facts }: Survey,
  debts: readonly DebtRow[],
): Promise<DebtReport["tools"]> {
  const registries = await registriesOf(project).catch((error: unknown): Registry[] => {
    // Configured registries have been read by now, so this was only a search, and a check would have passed.
    if (!(error instanceof Refusal)) throw error;
    project.notices.push(`Only inline tools are counted. ${error.message.replace("\n", " ")}`);
    return [];
  });
  const handlers = registries.flatMap((registry) => registry.handlers);
  const arms = handlers.filter(({ form }) => form === "case");
  // A registry resolves imported labels, so its names are preferred wherever it has read the dispatcher.
  const resolved = new Set(arms.map(({ file }) => file));
  const cases = [...facts].flatMap(([file, found]) =>
    resolved.has(file) ? [] : inlineCases.debts(found, { dispatchers: [] }, file, project.settings.version),
  );
  const unmeasured = debts.filter(({ rule, status }) => rule === inlineCases.name && status === "unmeasured");
  const inline = new Set([...arms.map(({ name }) => name), ...[...cases, ...unmeasured].map(({ subject }) => subject)]);
  const all = new Set([
    ...inline,
    ...[...handlers, ...registries.flatMap(({ tools }) => tools)].map(({ name }) => name),
  ]);
  return all.size === 0 ? null : { inline: inline.size, total: all.size };
}
