import { posix } from "node:path";
import { ts } from "ts-morph";
import { matcher } from "../../../patterns.js";
import { isTestFile } from "../../../syntax/languages.js";
import { importsOf, isImport } from "../imports/bindings.js";
import { importersOf, literally } from "../imports/graph.js";
import { isScript } from "../workspace/files.js";
import { manifestFor, manifestOf } from "../workspace/manifests.js";
import type { TypedModule, Workspace } from "../workspace/workspace.js";

// What loads, lists or patches a file from outside, and would not treat a new module as a part of it.

export function whyNoNewModule({ file, tsconfig }: TypedModule, workspace: Workspace): string | undefined {
  if (tsconfig.listsEveryFile) return "Its tsconfig has to list every file, and would lack a new one.";
  return whyRewired(file, workspace) ?? whyFoundByFolder(file, workspace) ?? whyListed(file, workspace);
}

/** These reach into one module's own variables or imports, or load it afresh without what it imports. */
const REWIRERS =
  /\b(rewire|proxyquire|esmock|importFresh|mockRequire|require\.cache|import\([^)]*\?\w*=?(\$\{|["'`] *\+))/;

function whyRewired(file: string, workspace: Workspace): string | undefined {
  // A path may also be put together where it is used, as in `rewire(join(root, "server"))`.
  const joined = new RegExp(
    `${REWIRERS.source}[\\w.()]*[([][^)\\]]*[,+}] *["'\`/]+([\\w-]+/)*${literally(posix.parse(file).name)}\\b`,
  );
  const user = workspace.scriptsMatching(REWIRERS).find((other) => {
    const text = workspace.read(other) ?? "";
    const paths = text.match(/(?<=["'`])\.\.?\/[^"'`?\n]*/g) ?? [];
    return joined.test(text) || paths.some((path) => workspace.resolve(path, other) === file);
  });
  return user && `${user} loads it in a way that would not reach a new module.`;
}

const FRAMEWORKS =
  /"(next|nuxt|astro|gatsby|expo-router|@remix-run\/\w+|@react-router\/dev|@tanstack\/\w+-router|@fastify\/autoload|vercel)"/;

function whyFoundByFolder(file: string, workspace: Workspace): string | undefined {
  const manifest = workspace.read(manifestOf(file, workspace) ?? "") ?? "";
  const routes =
    FRAMEWORKS.test(manifest) && !/(^|\/)app\/(?!routes\/)/.test(file) ? /(?:^|\/)(pages|routes|api)\// : undefined;
  const [, folder] = /(?:^|\/)(migrations|seeds|seeders)\/[^/]*$/.exec(file) ?? routes?.exec(file) ?? [];
  return folder && `Every file in a folder named ${folder} is loaded, so a new one would be too.`;
}

const LOADS_FOLDER = /\b(import\.meta\.glob|require\.context|require(Dir(ectory)?|All)|[aA]uto[lL]oad)\b\W*[(<]/;
const LISTS = /\b(readdir|opendir|glob|globby|fg)(Sync|\.sync)?\(/;
const LOADS_COMPUTED = /\b(require|import)\(\s*(?!["'][^"']*["']\s*[,)])/;
const OWN_FOLDER =
  /(dir|dirSync|Dir|All|glob|context)\(\s*(__dirname|import\.meta\.dirname|["']\.\/?(\*[^"']*)?["'])\s*[,)]/;

/** As a bot does with its commands, and Sequelize with its models. */
function whyListed(file: string, workspace: Workspace): string | undefined {
  const listing = workspace.scriptsMatching(new RegExp(`${LOADS_FOLDER.source}|${LISTS.source}`));
  const loader = listing.find((other) => {
    const text = workspace.summary(other, codeOf);
    const loads = LOADS_FOLDER.test(text) || LOADS_COMPUTED.test(text);
    if (!loads || manifestOf(other, workspace) !== manifestOf(file, workspace)) return false;
    return foldersAtRisk(file, text).some((folder) => {
      if (folder !== posix.dirname(other)) return names(text, folder);
      return OWN_FOLDER.test(text) || (names(text, folder) && !isAllImported(folder, workspace));
    });
  });
  return loader && `${loader} seems to load every file of its folder, and would load a new one too.`;
}

/** A loader may also go through the folders in its folder, unless it takes each of them by its index. */
function foldersAtRisk(file: string, loader: string): string[] {
  const folder = posix.dirname(file);
  const isTakenWhole = posix.parse(file).name === "index" && /\b(join|resolve)\([^()]*, ["'`]index\b/.test(loader);
  return isTakenWhole ? [folder] : [folder, posix.dirname(folder)];
}

/** Such a folder is the loader's own code, and only a namesake of the one that it loads. */
function isAllImported(folder: string, workspace: Workspace): boolean {
  return workspace.paths
    .filter((path) => path.startsWith(`${folder}/`) && isScript(path) && !isTestFile(path, 2))
    .every((path) => importersOf(workspace, path).some((importer) => !isTestFile(importer, 2)));
}

function names(text: string, folder: string): boolean {
  const name = posix.basename(folder);
  return !/^(\.|src|lib|packages)$/.test(name) && new RegExp(`["'\`/]${literally(name)}["'\`/]`).test(text);
}

/** Without the comments and the imports, which may name any folder. */
function codeOf(source: ts.SourceFile): string {
  const printer = ts.createPrinter({ removeComments: true });
  const statements = source.statements.filter((statement) => !isImport(statement));
  return statements.map((statement) => printer.printNode(ts.EmitHint.Unspecified, statement, source)).join("\n");
}

/** Only Vitest can replace a re-export, and only there does a module's call of its own function never meet the spy. */
const SPY = /(?<!\bvi\s*\.)(spyOn|stub|spy|replace|method)\([^,\n]+,\s*["']/;

/** Tells which importer of a file puts something else in the place of an export. */
export function replacersOf(file: string, workspace: Workspace): (name: string) => string | undefined {
  const importers = importersOf(workspace, file).map((other) => {
    const wholes = workspace
      .summary(other, wholeImportsIn)
      .filter(({ specifier }) => workspace.resolve(specifier, other) === file);
    return { other, text: workspace.read(other) ?? "", wholes: wholes.map(({ local }) => literally(local)) };
  });
  return (name) =>
    importers.find(({ text, wholes }) => {
      const assignments = wholes.map((whole) => `\\b${whole}( as [^)]*\\))?\\.${literally(name)}\\s*=[^=]`);
      return (
        text.includes(name) && new RegExp([`${SPY.source}${literally(name)}["']`, ...assignments].join("|")).test(text)
      );
    })?.other;
}

function wholeImportsIn(source: ts.SourceFile): { local: string; specifier: string }[] {
  return importsOf(source).flatMap(({ imported, local, specifier }) =>
    imported === "*" ? [{ local, specifier }] : [],
  );
}

/** A package that is published file by file would lack the new module. */
export function whyUnpublished(file: string, created: string, workspace: Workspace): string | undefined {
  const manifest = manifestOf(file, workspace);
  if (manifest === undefined) return undefined;
  const { files } = manifestFor(file, workspace);
  if (!Array.isArray(files)) return undefined;
  const isListed = matcher(files.filter((each): each is string => typeof each === "string" && !each.startsWith("!")));
  const inside = (path: string): string => posix.relative(`/${posix.dirname(manifest)}`, `/${path}`);
  return isListed(inside(file)) && !isListed(inside(created))
    ? `"files" in ${manifest} would leave out ${created}.`
    : undefined;
}
