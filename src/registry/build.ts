import { memoize } from "../collections.js";
import { matcher } from "../patterns.js";
import { messageOf, Refusal } from "../refusal.js";
import { toolFilesByConvention } from "../syntax/js/styles/signs.js";
import type { ConfigVersion } from "../version.js";
import { assemble } from "./assemble.js";
import type { RegistryConfig, RegistryEntry } from "./config.js";
import type { FrontEnd, Request, RegistrySurvey } from "./front-end.js";
import type { ImportSources } from "./imports/workspace.js";
import { readerOf, READERS, type RegistryReader } from "./languages.js";
import type { Model, NameList, Registry } from "./model.js";
import { brokenReference, parseReference } from "./reference.js";
import type { Reference } from "./reference.js";
import type { Sift } from "./sift.js";
import { capabilityOf, USUAL_TAGS } from "./tags.js";

export interface Codebase {
  source: ImportSources;
  version: ConfigVersion;
  sift: Sift;
  /** The files that may hold tools: those in scope, less the tests. Imports are followed beyond them. */
  files: readonly string[];
  /** `file#function` for each configured dispatcher. */
  dispatchers: readonly string[];
}

interface Reading extends Omit<Codebase, "dispatchers"> {
  dispatchers: readonly Reference[];
  open: (reader: RegistryReader) => Promise<FrontEnd>;
}

/** Resolves every registry and mirror of the config. Throws a `Refusal` where a part of it resolves to nothing. */
export async function buildModel(codebase: Codebase, config: RegistryConfig): Promise<Model> {
  const reading = startReading(codebase);
  const model: Model = { registries: [], mirrors: [] };
  for (const [index, entry] of (config.registries ?? []).entries()) {
    const key = `registries[${index}]`;
    const registry = await buildRegistry(reading, entry, key);
    assertCheckable(registry, key);
    model.registries.push(registry);
  }
  for (const [index, group] of (config.mirrors ?? []).entries()) {
    model.mirrors.push(await Promise.all(group.map((text) => readNames(reading, text, `mirrors[${index}]`))));
  }
  return model;
}

/** Whatever tools the project has, with no config to say where. */
export function discoverRegistry(codebase: Codebase): Promise<Registry> {
  return buildRegistry(startReading(codebase), {}, "registries");
}

/** The files that a registry searches for tools. */
export function filesOf({ files, packs = [] }: RegistryEntry, candidates: readonly string[]): readonly string[] {
  if (!files) return candidates;
  const inFiles = matcher(files);
  const inPacks = matcher(packs);
  return candidates.filter((file) => inFiles(file) || inPacks(file));
}

function startReading(codebase: Codebase): Reading {
  const { source, version } = codebase;
  const dispatchers = codebase.dispatchers.map((text) => parseReference(text, "rules.inline-cases.dispatchers"));
  const open = memoize((reader: RegistryReader) => reader.open(source, version, dispatchers));
  return { ...codebase, dispatchers, open };
}

async function buildRegistry(reading: Reading, entry: RegistryEntry, key: string): Promise<Registry> {
  assertMatching(entry.files, reading.files, `${key}.files`);
  assertMatching(entry.packs, reading.files, `${key}.packs`);
  assertRegExp(entry.namePattern, `${key}.namePattern`);
  const { values } = capabilityOf(entry);
  const grants = entry.grants === undefined ? null : parseReference(entry.grants, `${key}.grants`);
  return assemble(entry, {
    version: reading.version,
    grants: grants && (await frontEndOf(reading, grants)).grants(grants),
    lists: await Promise.all((entry.lists ?? []).map(({ source }) => readNames(reading, source, `${key}.lists`))),
    capabilityList: typeof values === "string" ? await readNames(reading, values, `${key}.capability`) : null,
    packFiles: entry.packs ? reading.files.filter(matcher(entry.packs)) : null,
    surveys: await surveyAll(reading, entry, key),
  });
}

async function surveyAll(reading: Reading, entry: RegistryEntry, key: string): Promise<RegistrySurvey[]> {
  const files = filesOf(entry, reading.files);
  const register = [entry.register ?? []].flat().map((text) => parseReference(text, `${key}.register`));
  for (const reference of register) await frontEndOf(reading, reference);
  const tags = [...new Set([capabilityOf(entry).key, ...[entry.mutating?.key ?? []].flat(), ...USUAL_TAGS])];
  reading.source.preload(files);

  const surveys: RegistrySurvey[] = [];
  for (const reader of Object.values(READERS)) {
    const own = files.filter((file) => readerOf(file) === reader);
    const ownRegister = register.filter(({ file }) => readerOf(file) === reader);
    const toolFiles = own.filter(toolFilesByConvention(reading.source.paths, reading.version));
    const promising = [...new Set([...reading.sift(own), ...toolFiles])];
    if (ownRegister.length + promising.length === 0) continue;
    const request: Request = {
      files: promising,
      toolFiles,
      filesWith: memoize((word: string) => reading.sift(own, word)),
      anyFileWith: (word) =>
        reading.sift(
          reading.files.filter((file) => readerOf(file) === reader),
          word,
        ),
      register: entry.register === undefined ? null : ownRegister,
      dispatchers: reading.dispatchers.filter(({ file }) => own.includes(file)),
      tags,
    };
    surveys.push((await reading.open(reader)).survey(request));
  }
  return surveys;
}

async function readNames(reading: Reading, text: string, key: string): Promise<NameList> {
  const reference = parseReference(text, key);
  return (await frontEndOf(reading, reference)).names(reference);
}

async function frontEndOf(reading: Reading, reference: Reference): Promise<FrontEnd> {
  if (!reading.source.has(reference.file)) throw brokenReference(reference, "there is no such file");
  const reader = readerOf(reference.file);
  if (!reader) throw brokenReference(reference, "that is not a source file");
  return reading.open(reader);
}

function assertMatching(patterns: readonly string[] | undefined, files: readonly string[], key: string): void {
  const dead = patterns?.find((pattern) => !files.some(matcher([pattern])));
  if (dead === undefined) return;
  throw new Refusal(
    `${key} has the pattern "${dead}", which matches no file in scope but tests.\nCorrect or remove it.`,
  );
}

function assertRegExp(pattern: string | undefined, key: string): void {
  try {
    new RegExp(pattern ?? "");
  } catch (error) {
    throw new Refusal(
      `${key} does not compile. ${messageOf(error)}.\nCorrect it, with each backslash doubled for JSON.`,
    );
  }
}

/** A check that has nothing to look at would pass for ever. */
function assertCheckable({ tools, handlers, gaps, lists, knowsMutating }: Registry, key: string): void {
  if (tools.length + handlers.length + gaps.length === 0) {
    throw new Refusal(`${key} holds no tool.\nPoint its "files" at the tools; "ratchetlint catalog" lists them.`);
  }
  const gated = lists.find((list) => list.mutating !== null);
  if (!gated || knowsMutating || tools.some((tool) => "kind" in tool.tags)) return;
  throw new Refusal(
    `${key}.lists sets "mutating" for ${gated.name}, but nothing says which tools mutate.\nAdd "mutating" or "capability" to ${key}.`,
  );
}
