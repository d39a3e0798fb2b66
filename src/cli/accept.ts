import { requireEnabled } from "../commands/init/init.js";
import { requireFiles, withProject } from "../project/project.js";
import { accept, type AcceptRequest } from "../commands/accept/accept.js";
import { isPast } from "../ratchets/terms.js";
import { Refusal } from "../refusal.js";
import { describeAcceptance } from "../reporters/recorded.js";
import { loadReports, type FromFlags } from "./from.js";
import { openOptions, type CacheFlags } from "./open.js";
import { print } from "./terminal.js";

interface AcceptFlags extends CacheFlags, FromFlags {
  reason: string;
  until?: string;
  owner?: string;
  rule?: string[];
}

export async function acceptCommand(paths: string[], flags: AcceptFlags): Promise<number> {
  const request = requestOf(flags);
  const options = { ...openOptions(paths, flags), reports: await loadReports(flags) };
  const result = await withProject(options, (project) => {
    requireFiles(project);
    requireEnabled(project, request.rules);
    return accept(project, request);
  });
  print(describeAcceptance(result));
  return result.overCap.length > 0 ? 1 : 0;
}

function requestOf({ reason, until, owner, rule = [] }: AcceptFlags): AcceptRequest {
  if (reason.trim() === "") {
    throw new Refusal('--reason is empty.\nSay why the debt is taken on: --reason "hotfix, split planned"');
  }
  if (owner !== undefined && (owner.trim() === "" || owner.includes("]"))) {
    throw new Refusal(`--owner cannot be "${owner}".\nName a person or a team, without "]": --owner @payments`);
  }
  if (until !== undefined) requireComingDay(until);
  return { reason: reason.trim(), until: until ?? null, owner: owner?.trim() ?? null, rules: rule };
}

function requireComingDay(day: string): void {
  // A day that does not exist, such as 30 February, comes back as another, or as null.
  const spelled = new Date(day).toJSON() as string | null;
  if (!/^\d{4}-\d\d-\d\d$/.test(day) || !spelled?.startsWith(day)) {
    throw new Refusal(
      `--until needs a day as YYYY-MM-DD, but got "${day}".\nIt is the last day on which the debt passes.`,
    );
  }
  if (isPast(day)) throw new Refusal(`--until ${day} is in the past.\nName the last day on which the debt passes.`);
}
