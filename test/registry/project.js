import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { buildModel } from "../../src/registry/build.js";

import { readerOf } from "../../src/registry/languages.js";

import { createSift } from "../../src/registry/sift.js";
import { registryRules } from "../../src/rules/registry/index.js";

export function sourceOf(files, reads = new Set()) {
  return {
    prefix: "",
    above: (file) => files[file],
    paths: Object.keys(files),
    has: (file) => Object.hasOwn(files, file),
    idOf: (file) => files[file],
    read(file) {
      reads.add(file);
      return files[file];
    },
    preload: () => undefined,
  };
}

export function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [relative(folder, path).replaceAll("\\", "/"), readFileSync(path, "utf8")]),
  );
}

export function modelOf(files, config, dispatchers = [], reads = new Set()) {
  const { version = 1 } = config;
  const sift = createSift((file) => files[file], version);
  return buildModel(
    { source: sourceOf(files, reads), sift, files: Object.keys(files).filter(readerOf), dispatchers, version },
    config,
  );
}

/** A lone text is the file `a.ts`. */
export async function registryOf(files, entry = {}, version = 1) {
  const model = await modelOf(typeof files === "string" ? { "a.ts": files } : files, { version, registries: [entry] });
  return model.registries[0];
}

export async function debtsOf(files, config) {
  const model = await modelOf(files, config);
  const rules = registryRules.filter((rule) => rule.applies(config));
  return rules.flatMap(({ name, options, debts }) => {
    const defaults = Object.fromEntries(Object.entries(options).map(([key, option]) => [key, option.fallback]));
    return debts(model, () => defaults).map((debt) => ({ ...debt, rule: name }));
  });
}

/** Every debt of every rule, as `rule subject detail`. */
export async function faultsOf(files, entry = {}, version = 1) {
  const debts = await debtsOf(typeof files === "string" ? { "a.ts": files } : files, { version, registries: [entry] });
  return debts.map(({ rule, subject, detail }) => `${rule} ${subject} ${detail}`);
}

/** A definition whose `name` is an expression, and which declares `keys`. */
export function definition(name, keys = "", more = "") {
  const properties = keys
    .split(" ")
    .filter(Boolean)
    .map((key) => `${key}: {}`);
  return `{ name: ${name}, description: "Works.", inputSchema: { type: "object", properties: { ${properties.join(", ")} } }, ${more} }`;
}

/** The source of a pack whose tools take no arguments. */
export function pack(variable, ...names) {
  const definitions = names.map((name) => definition(`"${name}"`));
  const handlers = names.map((name) => `${name}: () => 1`);
  return `export const ${variable} = { definitions: [${definitions.join(", ")}], handlers: { ${handlers.join(", ")} } };`;
}
