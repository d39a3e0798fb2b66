import { tryGit } from "./run.js";

/** The line that makes git ignore a file, as `"build/" (.gitignore:3)`. A tracked file is never ignored. */
export async function ignoredBy(root: string, file: string): Promise<string | undefined> {
  // check-ignore refuses literal pathspecs. The "./" keeps a leading colon from being read as magic.
  const { stdout } = await tryGit(root, ["--no-literal-pathspecs", "check-ignore", "--verbose", "--", `./${file}`]);
  const [, source, pattern] = /^(.+?:\d+):(.+)\t/.exec(stdout) ?? [];
  return pattern === undefined || pattern.startsWith("!") ? undefined : `"${pattern}" (${source ?? ""})`;
}
