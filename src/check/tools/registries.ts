import { settingsIn } from "../../project/config/read.js";
import { CONFIG_FILE, type Config } from "../../project/config/schema.js";
import { digestOf } from "../../project/measure/cache.js";
import type { Project, Side } from "../../project/project.js";
import { Refusal } from "../../refusal.js";
import { buildModel, discoverRegistry, filesOf, type Codebase } from "../../registry/build.js";
import type { RegistryConfig } from "../../registry/config.js";
import type { Model, Registry } from "../../registry/model.js";
import { isTestFile } from "../../syntax/languages.js";
import { configuredDispatchers } from "./dispatchers.js";
import { mayChangeRegistries } from "./changes.js";
import { holdsFor, record, type Inputs } from "./inputs.js";
import { findsTheSame, recordSearches, type Searches } from "./searches.js";

interface Built {
  model: Model;
  inputs: Inputs;
  searches: Searches;
}

/** The working tree and the merge base each keep their latest model, and either may serve the other. */
const SLOTS = ["working", "base"] as const;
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
  return mayChangeRegistries(project, side.tree) && !isCurrent(await built(project, project, config), side, config);
}

/** A change may rename a declaration along with its reference, so the base may only make sense under its own config. */
async function modelAtBase(project: Project, side: Side): Promise<Model> {
  const ownConfig = (): Config => settingsIn(side.tree).config;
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
  const { workspace, peek, inputs } = record(side.tree, project.tree, project.repository?.prefix ?? "");
  const { sift, searches } = recordSearches(side, searchedIn(side, config), peek);
  const { version } = side.settings;
  const dispatchers = configuredDispatchers(side.settings.config);
  const model = await build({ source: workspace, sift, version, files: candidatesIn(side), dispatchers }, config);
  const result = { model, inputs: inputs(), searches: searches() };
  project
    .cache<Built>("registries", CAPACITY)
    .set(keyOf(side, config, side.tree === project.tree ? "working" : "base"), result);
  return result;
}

async function build(codebase: Codebase, config: RegistryConfig | undefined): Promise<Model> {
  try {
    return config
      ? await buildModel(codebase, config)
      : { registries: [await discoverRegistry(codebase)], mirrors: [] };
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
  const entries = SLOTS.map((slot) => cache.get(keyOf(side, config, slot)));
  return entries.find((entry) => entry && isCurrent(entry, side, config));
}

/** Whether building from `side` would give the same model. */
function isCurrent({ inputs, searches }: Built, side: Side, config: RegistryConfig | undefined): boolean {
  return holdsFor(inputs, side.tree) && findsTheSame(searches, side, searchedIn(side, config));
}

function keyOf({ settings }: Side, config: RegistryConfig | undefined, slot: (typeof SLOTS)[number]): string {
  const asked = [settings.version, config?.registries, config?.mirrors, configuredDispatchers(settings.config)];
  return `${slot}:${digestOf(JSON.stringify(asked))}`;
}

function candidatesIn({ scope, settings }: Side): string[] {
  return scope.files.filter((file) => !isTestFile(file, settings.version));
}

function searchedIn(side: Side, config: RegistryConfig | undefined): string[] {
  const candidates = candidatesIn(side);
  // Any file may be the one that uses a composed registry.
  const looksForUses = side.settings.version >= 2 && config?.registries?.some(({ register }) => register !== undefined);
  return config && !looksForUses
    ? [...new Set(config.registries?.flatMap((entry) => filesOf(entry, candidates)))]
    : candidates;
}
