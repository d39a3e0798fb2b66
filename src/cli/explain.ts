import path from "node:path";
import { explain } from "../commands/explain/explain.js";
import type { Position } from "../commands/explain/subjects.js";
import { configFolderOf, exists, relativeTo, resolveArgument } from "../project/files/root.js";
import { withProject } from "../project/project.js";
import { Refusal } from "../refusal.js";
import { explanationJson } from "../reporters/explain/json.js";
import type { Surroundings } from "../reporters/explain/scene.js";
import { describeExplanation } from "../reporters/explain/text.js";
import { openOptions, type CacheFlags } from "./open.js";
import { colorsForStdout, print } from "./terminal.js";

interface ExplainFlags extends CacheFlags {
  format: "text" | "json";
}

export async function explainCommand(argument: string, flags: ExplainFlags): Promise<number> {
  const { given, position } = parseTarget(argument);
  const options = openOptions([given], flags);
  const file = fileNamed(given, options.root);
  const explanation = await withProject(options, (project) => explain(project, file, position));
  print(
    flags.format === "json"
      ? explanationJson(explanation)
      : describeExplanation(explanation, surroundingsOf(options.root, file)),
  );
  return 0;
}

/** A column is taken too, so that a finding's position can be pasted. A path that exists is a path, colons and all. */
function parseTarget(argument: string): { given: string; position?: Position } {
  const [, given, line, column] = /^(.+?):(\d+)(?::(\d+))?:?$/s.exec(argument) ?? [];
  if (given === undefined || exists(argument)) return { given: argument };
  if (Number(line) === 0) throw new Refusal(`There is no line 0.\nLines count from 1, as in ${given}:1`);
  return { given, position: { line: Number(line), column: column === undefined ? undefined : Number(column) } };
}

function fileNamed(given: string, root: string): string {
  const target = resolveArgument(process.cwd(), given);
  if (target.path !== target.folder) return relativeTo(root, target.path);
  throw new Refusal(
    `${given} is a folder.\nName one file in it, or run "ratchetlint report --output <file>" for them all.`,
  );
}

function surroundingsOf(root: string, file: string): Surroundings {
  const cwd = process.cwd();
  return {
    path: relativeTo(cwd, path.join(root, file)),
    otherProject: root === (configFolderOf(cwd) ?? cwd) ? undefined : `${relativeTo(cwd, root)}/`,
    colors: colorsForStdout(),
  };
}
