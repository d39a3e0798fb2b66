import { init } from "../commands/init/init.js";
import { upgrade } from "../commands/init/upgrade.js";
import { resolveArgument } from "../project/files/root.js";
import { withProject, type OpenOptions } from "../project/project.js";
import { Refusal } from "../refusal.js";
import { describeInit, describeUpgrade } from "../reporters/init.js";
import { loadReports, type FromFlags } from "./from.js";
import { openOptions, type CacheFlags } from "./open.js";
import { print } from "./terminal.js";

export interface InitFlags extends CacheFlags, FromFlags {
  rule?: string[];
  upgrade?: boolean;
  agents?: boolean;
}

export async function initCommand(dir: string | undefined, flags: InitFlags): Promise<number> {
  const { rule: rules = [], agents = false } = flags;
  if (flags.upgrade && rules.length > 0) {
    throw new Refusal("--upgrade raises the version for every rule.\nLeave out --rule.");
  }
  const options = { ...optionsFor(dir, flags), reports: await loadReports(flags) };
  const description = await withProject(options, async (project) =>
    flags.upgrade
      ? describeUpgrade(await upgrade(project, { agents }))
      : describeInit(await init(project, { rules, agents })),
  );
  print(description);
  return 0;
}

/** A folder that is named becomes a project's root, even inside another project. */
function optionsFor(dir: string | undefined, flags: CacheFlags): OpenOptions {
  const options = openOptions([], flags);
  if (dir === undefined) return options;
  const { path, folder } = resolveArgument(process.cwd(), dir);
  if (path !== folder) throw new Refusal(`${dir} is a file.\nGive init the folder that is to be the project's root.`);
  return { ...options, root: folder };
}
