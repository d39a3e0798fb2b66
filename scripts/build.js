// Builds dist: the bundles, the type declarations, the config's JSON Schema and the licences of what is bundled.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { build } from "esbuild";
import { asCommonJs, lazyBuiltins, oneStartChunk } from "./build-chunks.js";
import { buildId, ROOT } from "./build-id.js";
import { buildPage } from "./page.js";
import { copyGrammar } from "./grammar.js";

process.chdir(ROOT);
const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const id = buildId();

// Small libraries are bundled, because loading them file by file would take longer than a warm check does.
const common = {
  bundle: true,
  platform: "node",
  target: "node20.19",
  format: "esm",
  mainFields: ["module", "main"],
  external: Object.keys(manifest.dependencies),
  define: { VERSION: JSON.stringify(manifest.version), BUILD_ID: JSON.stringify(id) },
  // Node compiles all of it at each start. Names stay, for the sake of stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  metafile: true,
  logLevel: "warning",
};

/** Gives the files that went in. */
async function buildLibrary(name, entry) {
  const options = { entryPoints: { [name]: entry }, outdir: "dist", splitting: true };
  const banner = { js: "const require = (name) => process.getBuiltinModule(name);" };
  const { metafile } = await build({ ...common, ...options, banner, plugins: [lazyBuiltins] });
  return Object.keys(metafile.inputs);
}

/** The same for what Node has to start, which it does sooner without its loader of ES modules. Every run needs `core`. */
async function buildProgram(name, entry, core = entry) {
  const options = { entryPoints: { [name]: entry }, outdir: "dist", splitting: true };
  const { metafile } = await build({ ...common, ...options, plugins: [oneStartChunk(core), asCommonJs] });
  return Object.keys(metafile.inputs);
}

async function writeSchema() {
  const outfile = "dist/json-schema.js";
  await build({ ...common, entryPoints: ["src/project/config/json-schema.ts"], outfile });
  const { jsonSchema } = await import(`../${outfile}`);
  rmSync(outfile);
  writeFileSync("dist/schema.json", `${JSON.stringify(jsonSchema, null, 2)}\n`);
}

function writeLicences(inputs) {
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const sections = [...folders].sort().map((folder) => {
    const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `## ${folder.replace(/^.*node_modules\//, "")}\n\n${readFileSync(path.join(folder, licence), "utf8").trim()}\n`;
  });
  writeFileSync("dist/LICENSES.md", ["# Bundled software\n", ...sections].join("\n"));
}

function writeTypes() {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "--project", "scripts/tsconfig.types.json"], { stdio: "inherit" });
}

rmSync("dist", { recursive: true, force: true });
// Each process gets a build of its own, so that it loads a few files and not the many chunks that all would share.
const inputs = [
  ...(await buildPage()),
  ...(await buildLibrary("index", "src/index.ts")),
  ...(await buildLibrary("eslint", "src/eslint/index.ts")),
  ...(await buildProgram("cli", "src/cli/start.ts", "src/cli/main.ts")),
  ...(await buildProgram("parser-process", "src/project/measure/parser-process.ts")),
];
await writeSchema();
writeLicences(inputs);
copyGrammar("dist");
writeTypes();
writeFileSync("dist/build-id", id);
