import { Refusal } from "../../refusal.js";
import { buildModel, discoverRegistry, filesOf, type Project as Subject } from "../../registry/build.js";
import type { RegistryConfig } from "../../registry/config.js";
import type { Model, Registry } from "../../registry/model.js";
import { isTestFile } from "../../rules/test-files.js";
import { parseConfig } from "../../project/config/parse.js";
import { CONFIG_FILE, type Config } from "../../project/config/schema.js";
import { configuredDispatchers } from "../dispatchers.js";
import { mayLeadToChange } from "./import-trail.js";
import { digestOf } from "../../project/measure/cache.js";
import type { Project, Side } from "../../project/project.js";
import { holdsFor, record, type Inputs } from "./registry-inputs.js";

interface Built {
  model: Model;
  inputs: Inputs;
}

/** The working tree and the merge base each keep their latest model, and either may serve the other. */
const SLOTS = ["now", "base"] as const;
const CAPACITY = 6;

/** The model of one side under that side's config. It is built again only when something that it read has changed. */
export async function modelOf(project: Project, side: Side): Promise<Model> {
  const { config } = side.settings;
  return side.tree === project.tree ? (await built(project, side, config)).model : modelAtBase(project, side);
}

/** The configured registries, or without any, whatever tools the project has. */
export async function registriesOf(project: Project): Promise<Registry[]> {
  const { config } = project.settings;
  const { model } = await built(project, project, config.registries?.length ? config : undefined);
  return model.registries;
}

/** Whether the registries and mirrors may be any different at `base`, which has the same config. */
export async function registriesDiffer(project: Project, base: () => Side): Promise<boolean> {
  const { config, rules } = project.settings;
  if (!rules.some(({ kind }) => kind === "project")) return false;
  const side = base();
  const known = cached(project, project, config);
  if (!known && !mayLeadToChange(project.tree, side.tree, rootsOf(project, side, config))) return false;
  const { inputs } = known ?? (await built(project, project, config));
  return !holdsFor(inputs, side.tree, searchedIn(side, config));
}

/** A change may rename a declaration along with its reference, so the base may only make sense under its own config. */
async function modelAtBase(project: Project, side: Side): Promise<Model> {
  const ownConfig = (): Config => parseConfig(side.tree.read(CONFIG_FILE) ?? "{}", CONFIG_FILE);
  for (const config of [() => side.settings.config, ownConfig]) {
    try {
      return (await built(project, side, config())).model;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return { registries: [], mirrors: [] };
}

/** Without a `config`, it looks for tools everywhere. */
async function built(project: Project, side: Side, config: RegistryConfig | undefined): Promise<Built> {
  const known = cached(project, side, config);
  if (known) return known;
  const { source, sift, inputs } = record(side.tree, project.tree, searchedIn(side, config));
  const model = await build(
    { source, sift, files: candidatesIn(side), dispatchers: configuredDispatchers(side.settings.config) },
    config,
  );
  const result = { model, inputs: inputs() };
  project
    .cache<Built>("registries", CAPACITY)
    .set(keyOf(side, config, side.tree === project.tree ? "now" : "base"), result);
  return result;
}

async function build(subject: Subject, config: RegistryConfig | undefined): Promise<Model> {
  try {
    return config ? await buildModel(subject, config) : { registries: [await discoverRegistry(subject)], mirrors: [] };
  } catch (error) {
    if (error instanceof Refusal) throw new Refusal(`${CONFIG_FILE}: ${error.message}`);
    if (!(error instanceof RangeError)) throw error;
    throw new Refusal(
      'A file with tools is nested too deeply to be read.\nNarrow the "files" of its registry, or "exclude" it.',
    );
  }
}

function cached(project: Project, side: Side, config: RegistryConfig | undefined): Built | undefined {
  const cache = project.cache<Built>("registries", CAPACITY);
  const searched = searchedIn(side, config);
  return SLOTS.map((slot) => cache.get(keyOf(side, config, slot))).find(
    (entry) => entry && holdsFor(entry.inputs, side.tree, searched),
  );
}

function keyOf(side: Side, config: RegistryConfig | undefined, slot: (typeof SLOTS)[number]): string {
  return `${slot}:${digestOf(JSON.stringify([config?.registries, config?.mirrors, configuredDispatchers(side.settings.config)]))}`;
}

function candidatesIn({ scope }: Side): string[] {
  return scope.files.filter((file) => !isTestFile(file));
}

function searchedIn(side: Side, config: RegistryConfig | undefined): string[] {
  const candidates = candidatesIn(side);
  return config ? [...new Set(config.registries?.flatMap((entry) => filesOf(entry, candidates)))] : candidates;
}

/** The files at which reading can start, on either side. */
function rootsOf(project: Project, base: Side, config: Config): string[] {
  const referred = JSON.stringify([config.registries, config.mirrors]).matchAll(/"(?:\.\/)?([^"]+)#[^"#]+"/g);
  return [...searchedIn(project, config), ...searchedIn(base, config), ...[...referred].map(([, file = ""]) => file)];
}
