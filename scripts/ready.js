// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` work on a fresh clone.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { buildId, ROOT } from "./build-id.js";

process.chdir(ROOT);
// Their output goes to stderr, because stdout belongs to the report of `npm start -- --format json`.
const options = { stdio: ["ignore", 2, 2] };
const { dependencies, devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));

if (
  !Object.keys({ ...dependencies, ...devDependencies }).every((name) => existsSync(`node_modules/${name}/package.json`))
) {
  execSync("npm ci --include=dev --ignore-scripts --loglevel=error", options);
}
if (!existsSync("dist/build-id") || readFileSync("dist/build-id", "utf8") !== buildId()) {
  execFileSync(process.execPath, ["scripts/build.js"], options);
}
