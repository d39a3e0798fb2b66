import { writeFileSync } from "node:fs";
import path from "node:path";
import { transform } from "esbuild";

/**
 * An esbuild plugin that keeps all that `entry` needs at its start in one chunk. By itself esbuild makes a chunk for
 * each set of lazy modules that share some code, and Node pays for every file. So each lazy module is made to share all.
 */
export function oneStartChunk(entry) {
  return {
    name: "one-start-chunk",
    setup(build) {
      build.onResolve({ filter: /^\./ }, (found) => {
        if (found.kind !== "dynamic-import") return undefined;
        return { path: path.relative(".", path.join(found.resolveDir, found.path)), namespace: "lazy" };
      });
      build.onLoad({ filter: /./, namespace: "lazy" }, (lazy) => ({
        contents: `import ${JSON.stringify(`./${entry}`)}; export * from ${JSON.stringify(`./${lazy.path}`)};`,
        resolveDir: ".",
      }));
    },
  };
}

/**
 * An esbuild plugin that takes Node's own modules as they are. Importing one reads all of its exports, and so loads
 * much that is otherwise lazy, such as Web Crypto and the streams behind `fs.promises`.
 */
export const lazyBuiltins = {
  name: "lazy-builtins",
  setup(build) {
    build.onResolve({ filter: /^node:/ }, (found) => ({ path: found.path, namespace: "builtin" }));
    build.onLoad({ filter: /./, namespace: "builtin" }, (builtin) => ({
      contents: `module.exports = process.getBuiltinModule(${JSON.stringify(builtin.path)});`,
    }));
  },
};

const CHUNK_IMPORT = /\bimport\(("\.\/[\w-]+\.cjs")\)/g;

/** An esbuild plugin that writes each chunk as CommonJS, since esbuild can split only ES modules. */
export const asCommonJs = {
  name: "as-common-js",
  setup(build) {
    const { platform, target, minifyWhitespace, logLevel } = build.initialOptions;
    Object.assign(build.initialOptions, { write: false, outExtension: { ".js": ".cjs" } });
    build.onEnd(async ({ outputFiles = [] }) => {
      for (const { path: file, text } of outputFiles) {
        const { code } = await transform(text.replace(CHUNK_IMPORT, "Promise.resolve().then(()=>require($1))"), {
          platform,
          target,
          minifyWhitespace,
          logLevel,
          format: "cjs",
          define: { "import.meta.url": "importMeta.url" },
          banner:
            '"use strict"; const importMeta = { get url() { return require("node:url").pathToFileURL(__filename).href; } };',
        });
        writeFileSync(file, code);
      }
    });
  },
};
