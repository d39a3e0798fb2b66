import { resolveArgument } from "../project/files/root.js";
import { init } from "../commands/init/init.js";
import { requireFiles, withProject, type OpenOptions } from "../project/project.js";
import { Refusal } from "../refusal.js";
import { describeInit } from "../reporters/init.js";
import { openOptions, type CacheFlags } from "./open.js";
import { print } from "./terminal.js";

export async function initCommand(dir: string | undefined, flags: CacheFlags & { rule?: string[] }): Promise<number> {
  const result = await withProject(optionsFor(dir, flags), (project) => {
    requireFiles(project);
    return init(project, flags.rule ?? []);
  });
  print(describeInit(result));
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
