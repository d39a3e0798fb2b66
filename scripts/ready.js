// Installs and builds whatever is missing or out of date: for `npm start` and `npm test` on a fresh clone, and for an
// install from git, where npm may run `prepare` without the dev dependencies.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { buildId, ROOT } from "./build-id.js";

process.chdir(ROOT);
// Their output goes to stderr, because stdout belongs to the report of `npm start -- --format json`.
const options = { stdio: ["ignore", 2, 2] };
const { dependencies, devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const isInstalled = (name) => existsSync(`node_modules/${name}/package.json`);

if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  // A global install, such as pre-commit's, hands its own settings down through the environment.
  execSync("npm ci --global=false --prefix=. --include=dev --ignore-scripts --no-audit --loglevel=error", options);
}
if (!existsSync("dist/build-id") || readFileSync("dist/build-id", "utf8") !== buildId()) {
  execFileSync(process.execPath, ["scripts/build.js"], options);
}
