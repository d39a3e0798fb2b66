import { ts } from "ts-morph";
import { isTestFile } from "../../../syntax/languages.js";
import { bareImportOf, importsOf, lastOpeningImport, type ImportBinding } from "../imports/bindings.js";
import { earlyUsesIn } from "../imports/early-uses.js";
import { cycleOf, literally } from "../imports/graph.js";
import { effectsBefore } from "../imports/load-order.js";
import { loadPlaceOf, type LoadPlace } from "../imports/load-place.js";
import { lineOf } from "../text/edits.js";
import { modifierOf } from "../text/nodes.js";
import type { TypedModule, Workspace } from "../workspace/workspace.js";
import { reassignedIn, type TopLevel } from "./declarations.js";
import { withNeeds, type Declaration } from "./graph.js";
import { tieToModule } from "./hazards.js";
import { isNamesakeOf } from "./names.js";
import { replacersOf } from "./outsiders.js";
import { overtakes, seenUndefinedBy } from "./overtaking.js";

/** The file that declarations would leave. */
interface Home {
  module: TypedModule;
  workspace: Workspace;
  declarations: readonly Declaration[];
  /** The import that a new module would follow. */
  lastImport: number;
  /** Where a new module would run. */
  loadedAt: LoadPlace;
  /** Why a new module cannot take over an import. */
  whyBound: (name: string) => string | undefined;
  /** The importer that puts a spy in the place of an export. */
  replacerOf: (name: string) => string | undefined;
  /** The names that its importers use while it is itself still loading. */
  usedEarly: Set<string>;
}

/** Why a declaration has to stay, as the rest of a sentence that begins with its name. */
type Pin = (declaration: Declaration, home: Home) => string | undefined;

const MOVABLE = [
  ts.isFunctionDeclaration,
  ts.isClassDeclaration,
  ts.isVariableStatement,
  ts.isInterfaceDeclaration,
  ts.isTypeAliasDeclaration,
  ts.isEnumDeclaration,
  ts.isModuleDeclaration,
];

const declaresNothing: Pin = ({ parts, names }) => {
  const isDeclaration = ({ statement }: TopLevel): boolean => MOVABLE.some((is) => is(statement));
  return names.length > 0 && parts.every(isDeclaration) ? undefined : "is no declaration, and only those move";
};

const isTheSubject: Pin = ({ name, parts }, { module }) => {
  const isDefault = parts.some(({ statement }) => modifierOf(statement, ts.SyntaxKind.DefaultKeyword));
  const isNamesake = parts.some(({ isType }) => !isType) && isNamesakeOf(module.file, name);
  return isDefault || isNamesake ? "is what the file is for" : undefined;
};

const isAmbient: Pin = ({ parts }) =>
  parts.some(({ statement }) => modifierOf(statement, ts.SyntaxKind.DeclareKeyword)) ? "is ambient" : undefined;

const sharesLine: Pin = ({ parts }, { module: { source } }) => {
  const isBeside = ({ statement, start, end }: TopLevel): boolean => {
    const next = source.statements[source.statements.indexOf(statement) + 1];
    return (statement.pos > start && statement.pos > 0) || (next !== undefined && next.getStart() < end);
  };
  return parts.some(isBeside) ? "shares its line with another statement" : undefined;
};

const isTied: Pin = ({ parts }) => {
  const tie = parts.map(({ statement, references }) => tieToModule(statement, references, true)).find(Boolean);
  return tie && `uses ${tie}`;
};

const usesBoundImport: Pin = ({ references }, { whyBound }) =>
  references.map(({ name, as }) => (as === "type" ? undefined : whyBound(name))).find(Boolean);

/** A new module runs where it is imported, which is before all that follows the imports. */
const wouldRunEarlier: Pin = (declaration, { module, declarations, loadedAt }) => {
  const along = withNeeds([declaration]);
  const others = declarations.filter((each) => !along.has(each)).flatMap(({ parts }) => parts);
  for (const part of declaration.parts) {
    const passed = others.find(
      (other) => other.start >= loadedAt.earliest && other.start < part.start && overtakes(part, other, module),
    );
    if (passed) return `would be evaluated before the statement on line ${lineOf(passed.statement)}`;
  }
  return undefined;
};

const isReadTooEarly: Pin = (declaration, { declarations }) => {
  const reader = seenUndefinedBy(declaration, declarations);
  return reader && `may be read on line ${lineOf(reader.statement)}, before it is set`;
};

/** What stands between a file's `require`s would come too late from a module that is required after them. */
const wouldRunLater: Pin = ({ parts, users }, { loadedAt }) => {
  const early = [...parts, ...[...withUsers(users)].flatMap((user) => user.parts)].find(
    ({ start }) => start < loadedAt.latest,
  );
  return early && `is needed on line ${lineOf(early.statement)}, before the last import`;
};

/** Nothing would import its module, so it would no longer run. */
const runsForItsEffect: Pin = ({ parts, names, users }) => {
  const isRead = [...users].some(({ references }) =>
    references.some(({ name, as }) => as !== "type" && names.includes(name)),
  );
  return !isRead && parts.some(({ effect, exported }) => effect === "acts" && !exported)
    ? "is there for its effect"
    : undefined;
};

const precedesReexport: Pin = ({ parts }, { module: { file, source }, workspace, lastImport }) => {
  if (parts.every(({ effect }) => effect === "none")) return undefined;
  const late = source.statements.filter(ts.isExportDeclaration).filter(({ pos }) => pos >= lastImport);
  const acting = late.find(({ moduleSpecifier: from, isTypeOnly }) => {
    const target = from && !isTypeOnly && ts.isStringLiteral(from) ? workspace.resolve(from.text, file) : undefined;
    return target !== undefined && effectsBefore(workspace, file).includes(target);
  });
  return acting && `would be evaluated before the module that line ${lineOf(acting)} exports from`;
};

const isSpiedOn: Pin = ({ names }, { replacerOf }) => {
  const spy = names.map(replacerOf).find(Boolean);
  return spy && `is replaced by a spy in ${spy}`;
};

/** A compiler that sees one file at a time would take an imported type for a value. */
const isTypeInExportDefault: Pin = ({ parts, users }) =>
  parts.every(({ isType }) => isType) &&
  [...users].some((user) =>
    user.parts.some(({ statement }) => ts.isExportAssignment(statement) && ts.isIdentifier(statement.expression)),
  )
    ? "is the default export"
    : undefined;

const isUsedInCycle: Pin = ({ names, parts }, { usedEarly }) =>
  parts.some(({ isType }) => !isType) && [...names, "*"].some((name) => usedEarly.has(name))
    ? "is used by an import cycle while the file loads"
    : undefined;

const PINS: readonly Pin[] = [
  declaresNothing,
  isTheSubject,
  isAmbient,
  sharesLine,
  isTied,
  usesBoundImport,
  wouldRunEarlier,
  isReadTooEarly,
  wouldRunLater,
  runsForItsEffect,
  precedesReexport,
  isSpiedOn,
  isTypeInExportDefault,
  isUsedInCycle,
];

/** The declarations that have to stay, each with the reason. What needs one of them stays too. */
export function pinsOf(
  module: TypedModule,
  workspace: Workspace,
  declarations: readonly Declaration[],
  mayReferBack: boolean,
): Map<Declaration, string> {
  const home = homeOf(module, workspace, declarations, mayReferBack);
  const pins = new Map<Declaration, string>();
  for (const declaration of declarations) {
    let reason: string | undefined;
    for (const pin of PINS) reason ??= pin(declaration, home);
    if (reason !== undefined) pins.set(declaration, reason);
  }
  const own = new Map(pins);
  for (const declaration of declarations.filter((each) => !own.has(each))) {
    const anchor = [...withNeeds([declaration])].find((each) => own.has(each));
    if (anchor) pins.set(declaration, `needs ${described(anchor)}, which ${own.get(anchor) ?? ""}`);
  }
  return pins;
}

export function described({ name, parts: [first] }: Declaration): string {
  const line = first ? lineOf(first.statement) : 0;
  return name === "" ? `the statement on line ${line}` : `\`${name}\` (line ${line})`;
}

function homeOf(
  module: TypedModule,
  workspace: Workspace,
  declarations: readonly Declaration[],
  mayReferBack: boolean,
): Home {
  const { file, source } = module;
  const lastImport = lastOpeningImport(source)?.end ?? -1;
  const reassigned = reassignedIn(declarations.flatMap(({ parts }) => parts));
  const cycle = cycleOf(workspace, file);
  const leadsBack = (specifier: string): boolean =>
    !mayReferBack && cycle.includes(workspace.resolve(specifier, file) ?? "");
  const whyBound = (binding: ImportBinding): string | undefined => {
    const { local, specifier, statement } = binding;
    if (mayBeReplaced(binding, lastImport, workspace))
      return `uses \`${local}\`, which a later \`require\` may replace`;
    if (reassigned.has(local)) return `uses \`${local}\`, an import that is assigned to`;
    if (statement.end > lastImport) return `uses \`${local}\`, which is required only on line ${lineOf(statement)}`;
    return leadsBack(specifier) ? `uses \`${local}\` from "${specifier}", which imports this file in turn` : undefined;
  };
  const bindings = new Map(importsOf(source).map((binding) => [binding.local, binding]));
  return {
    module,
    workspace,
    declarations,
    lastImport,
    loadedAt: loadPlaceOf(module, lastImport),
    whyBound: (name) => [bindings.get(name)].map((binding) => binding && whyBound(binding))[0],
    replacerOf: replacersOf(file, workspace),
    usedEarly: new Set(earlyUsesIn(workspace, cycle).flatMap((use) => (use.file === file ? [use.name] : []))),
  };
}

/** `const { read } = require(…)` takes the value of that moment. A new module would take it after the last `require`. */
function mayBeReplaced({ imported, statement }: ImportBinding, lastImport: number, workspace: Workspace): boolean {
  if (imported === "*" || !ts.isVariableStatement(statement) || statement.end >= lastImport) return false;
  const later = statement
    .getSourceFile()
    .statements.filter(({ pos, end }) => pos >= statement.end && end <= lastImport);
  // An export that is set at the top of its own module is no replacement.
  const assignment = new RegExp(`(?<!(^|\\n)(module\\.)?exports)\\.${literally(imported)}\\s*=[^=]`);
  return later.some(bareImportOf) || workspace.scriptsMatching(assignment).some((file) => !isTestFile(file, 2));
}

function withUsers(declarations: Iterable<Declaration>): Set<Declaration> {
  const all = new Set(declarations);
  for (const { users } of all) for (const user of users) all.add(user);
  return all;
}
