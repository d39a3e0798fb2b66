import { build } from "esbuild";

/** Builds the report's browser code into dist/page.js and dist/page.css, and gives the files that went in. */
export async function buildPage() {
  const { metafile } = await build({
    entryPoints: [
      { in: "src/page/main.ts", out: "page" },
      { in: "src/page/style.css", out: "page" },
    ],
    outdir: "dist",
    bundle: true,
    minify: true,
    target: ["chrome115", "firefox120", "safari17.5"],
    banner: { js: "/*! Includes modules of d3, copyright Mike Bostock, under the ISC licence. */" },
    metafile: true,
    logLevel: "warning",
  });
  return Object.keys(metafile.inputs);
}
