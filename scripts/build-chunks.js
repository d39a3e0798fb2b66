import path from "node:path";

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
