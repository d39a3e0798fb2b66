import { groupBy } from "../../collections.js";
import type { Project } from "../../project/project.js";
import { Refusal } from "../../refusal.js";
import type { Tool } from "../../registry/model.js";
import type { Facts } from "../../syntax/facts.js";
import { isTestFile } from "../../syntax/languages.js";
import { sdkImportedBy } from "../../syntax/links/sdks.js";
import { linkedOutline } from "./link.js";
import { registriesOf } from "./registries.js";

/** A file that seems to have tools, of which `thin-execute` and `inline-cases` see nothing. */
export interface UnseenTools {
  file: string;
  /** What the file shows, to follow its name: `imports fastmcp`. */
  sign: string;
  /** The config key that would help, in a whole sentence. */
  remedy: string;
}

const NAMES_SHOWN = 3;
const NAME_HANDLER = 'If its tools have handlers, add their name to "handlers" of thin-execute.';
const NAME_EITHER =
  'Add the function that runs them to "dispatchers" of inline-cases, or their handlers\' name to "handlers" of thin-execute.';

/** Those that declare tools come first, and then those that only import a tool SDK. */
export async function unseenTools(project: Project): Promise<UnseenTools[]> {
  const { tree, scope, settings } = project;
  const files = scope.files.filter((file) => !isTestFile(file, settings.version));
  const toolsByFile = groupBy(await toolsOf(project), ({ file }) => file);
  tree.preload(files);
  const sdks = new Map(files.map((file) => [file, sdkImportedBy(tree.read(file) ?? "")]));
  const suspects = files.filter((file) => toolsByFile.has(file) || sdks.get(file) !== undefined).sort();
  const facts = await linkedOutline(project, project, suspects);

  const declaring: UnseenTools[] = [];
  const importing: UnseenTools[] = [];
  for (const file of suspects.filter((each) => showsNoHandler(facts.get(each)))) {
    const tools = toolsByFile.get(file);
    if (!tools) importing.push({ file, sign: `imports ${sdks.get(file) ?? ""}`, remedy: NAME_HANDLER });
    else if (!tools.some(isHandledElsewhere)) declaring.push({ file, sign: declared(tools), remedy: NAME_EITHER });
  }
  return [...declaring, ...importing];
}

/** A registry that cannot be read is reported on its own. */
async function toolsOf(project: Project): Promise<Tool[]> {
  try {
    return (await registriesOf(project)).flatMap(({ tools }) => tools);
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

function showsNoHandler(facts: Facts | undefined): boolean {
  return facts !== undefined && !(facts.handlers ?? facts.links ?? facts.fault ?? facts.generated);
}

/** By a dispatcher or a pack, or by a class that it leaves the work to. */
function isHandledElsewhere({ file, handlers }: Tool): boolean {
  return handlers.some((handler) => handler.statements !== null && (handler.form !== "own" || handler.file !== file));
}

function declared(tools: readonly Tool[]): string {
  const shown = tools.slice(0, NAMES_SHOWN).map(({ name }) => name);
  const more = tools.length - shown.length;
  return `declares ${shown.join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}
