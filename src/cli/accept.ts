import { requireEnabled } from "../commands/init/init.js";
import { requireFiles, withProject } from "../project/project.js";
import { accept } from "../commands/accept/accept.js";
import { Refusal } from "../refusal.js";
import { describeAcceptance } from "../reporters/recorded.js";
import { openOptions, type CacheFlags } from "./open.js";
import { print } from "./terminal.js";

export async function acceptCommand(
  paths: string[],
  flags: CacheFlags & { reason: string; rule?: string[] },
): Promise<number> {
  const [reason, rules] = [flags.reason.trim(), flags.rule ?? []];
  if (reason === "")
    throw new Refusal('--reason is empty.\nSay why the debt is taken on: --reason "hotfix, split planned"');
  const result = await withProject(openOptions(paths, flags), (project) => {
    requireFiles(project);
    requireEnabled(project, rules);
    return accept(project, reason, rules);
  });
  print(describeAcceptance(result));
  return result.overCap.length > 0 ? 1 : 0;
}
