import { posix } from "node:path";
import { ts } from "ts-morph";
import { isTestFile } from "../../../syntax/languages.js";
import { matcher } from "../../../patterns.js";
import { isDirective } from "../imports/bindings.js";
import { lineOf } from "../text/edits.js";
import { findAll } from "../text/nodes.js";
import { styleOf } from "../text/style.js";
import type { TypedModule, Workspace } from "../workspace/workspace.js";

/** Why nothing at all may leave a file. */
type Hazard = (module: TypedModule, workspace: Workspace) => string | undefined;

const isScript: Hazard = ({ source }) =>
  ts.isExternalModule(source) || styleOf(source).modules === "commonjs"
    ? undefined
    : "It is a script with no import or export, so its declarations may be globals.";

/** Only in a folder of tests that are found by their names is a new module neither run as a test nor shipped. */
const isTest: Hazard = ({ file }) =>
  isTestFile(file, 2) && !/(^|\/)tests?\/(?!.*__tests__).*\.(test|spec)\.\w+$/.test(file)
    ? "It is a test file, and a new module beside it might be run as a test or shipped. Divide it by its suites."
    : undefined;

const mocks: Hazard = ({ source }) => {
  const call = findAll(source, ts.isCallExpression).find((each) =>
    /^(vi|jest)\.(mock|hoisted)$|^eval$/.test(each.expression.getText()),
  );
  return call && `\`${call.expression.getText()}\` on line ${lineOf(call)} may depend on all that the file declares.`;
};

const exportsActions: Hazard = ({ source }) => {
  const directive = source.statements.filter(isDirective).find((each) => /use (server|cache)/.test(each.getText()));
  return directive && `The directive on line ${lineOf(directive)} would expose all that a new module exports.`;
};

/** These reach into one module's own variables or imports, or load it afresh without what it imports. */
const REWIRERS = /\b(rewire|proxyquire|esmock|importFresh|mockRequire|require\.cache)/;

const isRewired: Hazard = ({ file }, workspace) => {
  const name = posix.parse(file).name.replace(/\W/g, ".");
  const rewiring = new RegExp(`${REWIRERS.source}[\\w.()]*[([][^)\\]]*["'\`/.]${name}(\\.\\w+)?["'\`]`);
  const user = workspace.scriptsMatching(REWIRERS).find((other) => rewiring.test(workspace.read(other) ?? ""));
  return user && `${user} loads it in a way that would not reach a new module.`;
};

const FRAMEWORKS =
  /"(next|nuxt|astro|gatsby|expo-router|@remix-run\/\w+|@react-router\/dev|@tanstack\/\w+-router|@fastify\/autoload|vercel)"/;

const isFoundByFolder: Hazard = ({ file }, workspace) => {
  const manifest = workspace.read(manifestOf(file, workspace) ?? "") ?? "";
  const routes =
    FRAMEWORKS.test(manifest) && !/(^|\/)app\/(?!routes\/)/.test(file) ? /(?:^|\/)(pages|routes|api)\// : undefined;
  const [, folder] = /(?:^|\/)(migrations|seeds|seeders)\/[^/]*$/.exec(file) ?? routes?.exec(file) ?? [];
  return folder && `Every file in a folder named ${folder} is loaded, so a new one would be too.`;
};

const HAZARDS: readonly Hazard[] = [isScript, isTest, mocks, exportsActions, isRewired, isFoundByFolder];

export function whyWhole(module: TypedModule, workspace: Workspace): string | undefined {
  let reason: string | undefined;
  for (const hazard of HAZARDS) reason ??= hazard(module, workspace);
  return reason;
}

/** A package that is published file by file would lack the new module. */
export function whyUnpublished(file: string, created: string, workspace: Workspace): string | undefined {
  const manifest = manifestOf(file, workspace);
  if (manifest === undefined) return undefined;
  const { files } = (ts.parseConfigFileTextToJson(manifest, workspace.read(manifest) ?? "").config ?? {}) as {
    files?: unknown;
  };
  if (!Array.isArray(files)) return undefined;
  const isListed = matcher(files.filter((each): each is string => typeof each === "string" && !each.startsWith("!")));
  const inside = (path: string): string => posix.relative(`/${posix.dirname(manifest)}`, `/${path}`);
  return isListed(inside(file)) && !isListed(inside(created))
    ? `"files" in ${manifest} would leave out ${created}.`
    : undefined;
}

function manifestOf(file: string, workspace: Workspace): string | undefined {
  const folder = posix.dirname(file);
  const manifest = posix.join(folder, "package.json");
  if (workspace.has(manifest)) return manifest;
  return folder === "." ? undefined : manifestOf(folder, workspace);
}
