import type { FileSettings, Settings } from "../../project/config/settings.js";
import { scopeOf } from "../../project/files/scope.js";
import type { Tree } from "../../project/files/tree.js";
import { digestOf } from "../../project/measure/cache.js";
import type { Project, Side } from "../../project/project.js";
import type { Extras, Facts } from "../../syntax/facts.js";
import { toolFilesByConvention } from "../../syntax/js/styles/signs.js";
import { isTestFile } from "../../syntax/languages.js";
import { mayLink } from "../../syntax/links/signs.js";
import type { ToolFocus } from "../../syntax/tool-facts.js";
import { holdsFor, record, type Inputs } from "./inputs.js";

// A handler or a label may stand in another file than its tool. Linking finds out what the other files say of each
// file, and makes that part of its focus. The file is then measured like any other, and cached like any other.

/** What the other files add to the focus of each file that they say something about. */
export type Linkage = Map<string, Pick<ToolFocus, "claims" | "labelValues">>;

export type Sources = Pick<Side, "tree" | "settings">;

interface Stored {
  /** A digest of the config and of the files that links start from. */
  start: string;
  inputs: Inputs;
  linkage: [string, Pick<ToolFocus, "claims" | "labelValues">][];
}

/** The working tree and the merge base each keep their latest linkage, and either may serve the other. */
const SLOTS = ["working", "base"] as const;

const linkages = new WeakMap<Tree, Map<Settings, Promise<Linkage>>>();

/** The facts of some files of a side, with the handlers and labels that only other files reveal. */
export async function linkedFacts(
  project: Project,
  side: Sources,
  files: readonly string[],
): Promise<Map<string, Facts>> {
  if (files.length === 0) return new Map();
  const { measurer } = project;
  const facts = await measurer.measure(side.tree, files, side.settings);
  const linkage = await linkageOf(project, side, facts);
  const linked = [...linkage.keys()].filter((file) => facts.has(file));
  const settings = withLinkage(side.settings, linkage);
  for (const [file, found] of await measurer.measure(side.tree, linked, settings)) facts.set(file, found);
  return facts;
}

/** As `Measurer.outline`, with the handlers and labels that only other files reveal. */
export async function linkedOutline(
  project: Project,
  side: Sources,
  files: readonly string[],
  extras: Extras = {},
): Promise<Map<string, Facts>> {
  const { measurer } = project;
  const linkage = await linkageOf(project, side);
  const facts = await measurer.outline(
    side,
    files.filter((file) => !linkage.has(file)),
    extras,
  );
  for (const file of files.filter((each) => linkage.has(each))) {
    const linked = await measurer.outline(side, [file], { ...extras, ...linkage.get(file) });
    facts.set(file, linked.get(file) ?? {});
  }
  return facts;
}

/** `known` are facts of this side that are at hand. They spare a look at the text of their files. */
export function linkageOf(project: Project, side: Sources, known?: ReadonlyMap<string, Facts>): Promise<Linkage> {
  const { tree, settings } = side;
  if (!isLinked(settings)) return Promise.resolve<Linkage>(new Map());
  const bySettings = linkages.get(tree) ?? new Map<Settings, Promise<Linkage>>();
  const linkage = bySettings.get(settings) ?? link(project, side, known ?? new Map());
  linkages.set(tree, bySettings.set(settings, linkage));
  return linkage;
}

function withLinkage(settings: Pick<Settings, "at">, linkage: Linkage): Pick<Settings, "at"> {
  return {
    at(file: string): FileSettings {
      const here = settings.at(file);
      return linkage.has(file) ? { ...here, focus: { ...here.focus, ...linkage.get(file) } } : here;
    },
  };
}

export function isLinked({ version, rules }: Settings): boolean {
  return version >= 2 && rules.some((rule) => rule.kind === "file" && rule.unrecognised !== undefined);
}

async function link(project: Project, side: Sources, known: ReadonlyMap<string, Facts>): Promise<Linkage> {
  const { tree, settings } = side;
  const scope = tree === project.tree ? project.scope : scopeOf(settings.config, tree, { configsIn: project.tree });
  const files = scope.files.filter((file) => !isTestFile(file, settings.version));
  const roots = await rootsAmong(project, side, files, known);
  const toolFiles = files.filter(toolFilesByConvention(tree.paths, settings.version)).sort();
  if (roots.size + toolFiles.length === 0) return new Map();

  const cache = project.cache<Stored>("links", SLOTS.length);
  const links = [...roots].map(([file, { links, importedLabels }]) => [file, links, importedLabels]);
  const start = digestOf(JSON.stringify([settings.config, links, toolFiles]));
  const stored = SLOTS.map((slot) => cache.get(slot)).find(
    (each) => each?.start === start && holdsFor(each.inputs, tree),
  );
  if (stored) return new Map(stored.linkage);

  const { workspace, inputs } = record(tree, project.tree, project.repository?.prefix ?? "");
  const { followLinks } = await import("./follow-links.js");
  const linkage = await followLinks({
    workspace,
    version: settings.version,
    roots,
    toolFiles,
    measure: (linked) => project.measurer.measure(tree, [...linked.keys()], withLinkage(settings, linked)),
  });
  cache.set(tree === project.tree ? "working" : "base", { start, inputs: inputs(), linkage: [...linkage] });
  return linkage;
}

/** The files that say something of another, in order. Of those not yet measured, only the likely ones are parsed. */
async function rootsAmong(
  project: Project,
  side: Sources,
  files: readonly string[],
  known: ReadonlyMap<string, Facts>,
): Promise<Map<string, Facts>> {
  const likely = showingSigns(
    project,
    side,
    files.filter((file) => !known.has(file)),
  );
  const measured = await project.measurer.measure(side.tree, likely, side.settings);
  const roots = files.flatMap((file): [string, Facts][] => {
    const facts = known.get(file) ?? measured.get(file);
    return facts && (facts.links ?? facts.importedLabels) ? [[file, facts]] : [];
  });
  return new Map(roots.sort(([a], [b]) => (a < b ? -1 : 1)));
}

function showingSigns(project: Project, { tree, settings }: Sources, files: readonly string[]): string[] {
  if (files.length === 0) return [];
  const cache = project.cache<boolean>("tool-signs", tree.paths.length * 2);
  const keys = new Map(
    files.map((file) => {
      const { handlers, dispatchers } = settings.at(file).focus;
      return [file, [tree.idOf(file) ?? file, file.slice(file.lastIndexOf(".")), ...handlers, ...dispatchers].join()];
    }),
  );
  const unread = [...keys].filter(([, key]) => cache.get(key) === undefined);
  tree.preload(unread.map(([file]) => file));
  for (const [file, key] of unread) cache.set(key, mayLink(file, tree.read(file) ?? "", settings.at(file).focus));
  return files.filter((file) => cache.get(keys.get(file) ?? ""));
}
