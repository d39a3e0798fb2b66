import { EVERY_FILE, survey, type Survey } from "../../check/survey.js";
import { count, some } from "../../plain.js";
import { CONFIG_FILE } from "../../project/config/schema.js";
import { Settings } from "../../project/config/settings.js";
import { withSettings, type Project } from "../../project/project.js";
import { LATEST_VERSION } from "../../version.js";
import type { Problems } from "./problems.js";

const BENEFITS = "counts only code towards a file's size, lets a file be rewrapped, and sees more styles of tool";

/** Says what the latest version of the config would bring, and what it would change in this project. */
export async function examineUpgrade(project: Project, problems: Problems): Promise<void> {
  // Without a config the next step is "init", which writes the latest version.
  if (project.settings.version === LATEST_VERSION || project.tree.stored(CONFIG_FILE) === undefined) return;
  const upgraded = withSettings(project, new Settings({ ...project.settings.config, version: LATEST_VERSION }));
  const extent = { ...EVERY_FILE, registries: false };
  const before = await survey(project, project, extent);
  const after = await survey(upgraded, upgraded, extent);
  const effects = [...scopeEffects(before, after), ...debtEffects(project, before, after)];
  const here = effects.length > 0 ? `Here it would ${effects.join("; ")}.` : "Here it would find as many debts.";
  problems.add(
    "note",
    `Version ${LATEST_VERSION} of the config ${BENEFITS}. ${here}`,
    'Run "ratchetlint init --upgrade".',
  );
}

function scopeEffects(before: Survey, after: Survey): string[] {
  const checked = ({ facts }: Survey): Set<string> =>
    new Set([...facts.keys()].filter((file) => !facts.get(file)?.generated));
  const onlyIn = (one: Set<string>, other: Set<string>): string[] => [...one].filter((file) => !other.has(file)).sort();
  const added = onlyIn(checked(after), checked(before));
  const dropped = onlyIn(checked(before), checked(after));
  return [
    ...(added.length > 0 ? [`check ${count(added.length, "more file")} (${some(added)})`] : []),
    ...(dropped.length > 0 ? [`leave out ${count(dropped.length, "generated file")} (${some(dropped)})`] : []),
  ];
}

function debtEffects({ settings }: Project, before: Survey, after: Survey): string[] {
  return settings.rules.flatMap((rule) => {
    const old = before.debtsOf(rule).length;
    const found = after.debtsOf(rule).length;
    return found === old ? [] : `find ${count(found, "debt")} of ${rule.name} in place of ${old}`;
  });
}
