import { ts } from "ts-morph";
import { importsOf, type Import } from "../../imports/bindings.js";
import { specifierTo } from "../../imports/specifiers.js";
import { manifestOf } from "../../workspace/manifests.js";
import type { TypedModule, Workspace } from "../../workspace/workspace.js";
import { isEsModule } from "../tree.js";

/** How a file can refer to a type or a value. `needs` is the import that it does not have yet. */
export interface TypeReference {
  text: string;
  needs?: Import;
}

const ANY_MEANING: ts.SymbolFlags =
  ts.SymbolFlags.Type | ts.SymbolFlags.Value | ts.SymbolFlags.Namespace | ts.SymbolFlags.Alias;

/** The name under which code at `at` reaches a symbol: as it is, through a namespace, or by a new type import. */
export function referenceTo(
  workspace: Workspace,
  module: TypedModule,
  symbol: ts.Symbol,
  at: ts.Node,
): TypeReference | undefined {
  const { checker } = module;
  const name = declaredNameOf(symbol);
  const meaning = symbol.flags & ts.SymbolFlags.Type ? ts.SymbolFlags.Type : ANY_MEANING;
  const inScope = checker.resolveName(name, at, meaning, false);
  // A type from a package that is not installed is no more than its name.
  if (inScope && (isSame(checker, inScope, symbol) || !symbol.declarations?.length)) return { text: name };
  const imported = throughImports(module, symbol) ?? throughNamespace(workspace, module, symbol, at);
  if (imported || inScope || checker.resolveName(name, at, ANY_MEANING, true)) return imported;
  const needs = importFor(workspace, module, symbol, name);
  return needs && { text: name, needs };
}

function declaredNameOf(symbol: ts.Symbol): string {
  const name = ts.getNameOfDeclaration(symbol.declarations?.[0]);
  return name && ts.isIdentifier(name) ? name.text : symbol.name;
}

function targetOf(checker: ts.TypeChecker, symbol: ts.Symbol): ts.Symbol {
  return symbol.flags & ts.SymbolFlags.Alias
    ? checker.getAliasedSymbol(symbol)
    : checker.getExportSymbolOfSymbol(symbol);
}

function isSame(checker: ts.TypeChecker, found: ts.Symbol, wanted: ts.Symbol): boolean {
  const [declaration] = wanted.declarations ?? [];
  return targetOf(checker, found).declarations?.some((each) => each === declaration) ?? false;
}

function exportNameIn(checker: ts.TypeChecker, holder: ts.Symbol | undefined, symbol: ts.Symbol): string | undefined {
  const target = holder && targetOf(checker, holder);
  if (!target || !(target.flags & ts.SymbolFlags.Module)) return undefined;
  const names = [declaredNameOf(symbol), "default"];
  return checker.getExportsOfModule(target).find((each) => names.includes(each.name) && isSame(checker, each, symbol))
    ?.name;
}

/** By an import under another name, or as a member of one, like `fs.Stats`. */
function throughImports({ source, checker }: TypedModule, symbol: ts.Symbol): TypeReference | undefined {
  for (const { local } of importsOf(source)) {
    const binding = checker.resolveName(local, source, ANY_MEANING, true);
    if (binding && isSame(checker, binding, symbol)) return { text: local };
    const member = exportNameIn(checker, binding, symbol);
    if (member) return { text: `${local}.${member}` };
  }
  return undefined;
}

function throughNamespace(
  workspace: Workspace,
  module: TypedModule,
  symbol: ts.Symbol,
  at: ts.Node,
): TypeReference | undefined {
  const block = symbol.declarations?.[0]?.parent;
  if (!block || !ts.isModuleBlock(block) || !ts.isIdentifier(block.parent.name)) return undefined;
  const namespace = module.checker.getSymbolAtLocation(block.parent.name);
  if (!namespace || importFromKnownModule(module, symbol, symbol.name)) return undefined;
  const outer = referenceTo(workspace, module, namespace, at);
  return outer && { ...outer, text: `${outer.text}.${symbol.name}` };
}

function importFor(workspace: Workspace, module: TypedModule, symbol: ts.Symbol, local: string): Import | undefined {
  if (!isEsModule(module.source)) return undefined;
  const known = importFromKnownModule(module, symbol, local);
  const source = symbol.declarations?.[0]?.getSourceFile();
  if (known || !source || source === module.source) return known;
  const file = workspace.fileOf(source);
  if (!isOfSamePackage(workspace, module, file)) return importLikeNeighbours(module, symbol, local);
  const imported = exportNameIn(module.checker, module.checker.getSymbolAtLocation(source), symbol);
  const specifier = specifierTo(workspace, module.file, file.replace(/\.d(?=\.[cm]?ts$)/, ""));
  return imported ? { local, imported, specifier, typeOnly: true } : undefined;
}

/** One tsconfig may check several packages that are each built alone. */
function isOfSamePackage(workspace: Workspace, module: TypedModule, file: string): boolean {
  return (
    workspace.has(file) &&
    workspace.tsconfigOf(file) === module.tsconfig &&
    manifestOf(file, workspace) === manifestOf(module.file, workspace)
  );
}

/** From a module that the file imports already. */
function importFromKnownModule({ source, checker }: TypedModule, symbol: ts.Symbol, local: string): Import | undefined {
  return importAmong(checker, source.statements.filter(ts.isImportDeclaration), symbol, local);
}

/** From a package, by the specifier that other files of the same project use. */
function importLikeNeighbours({ program, checker }: TypedModule, symbol: ts.Symbol, local: string): Import | undefined {
  const declarations = program
    .getSourceFiles()
    .filter((source) => !source.isDeclarationFile && source.text.includes(local))
    .flatMap((source) => source.statements.filter(ts.isImportDeclaration))
    .filter(
      (declaration) => !/^.\./.test(declaration.moduleSpecifier.getText()) && declaration.getText().includes(local),
    );
  return importAmong(checker, declarations, symbol, local);
}

function importAmong(
  checker: ts.TypeChecker,
  declarations: readonly ts.ImportDeclaration[],
  symbol: ts.Symbol,
  local: string,
): Import | undefined {
  for (const { moduleSpecifier } of declarations) {
    const imported = exportNameIn(checker, checker.getSymbolAtLocation(moduleSpecifier), symbol);
    if (imported && ts.isStringLiteral(moduleSpecifier))
      return { local, imported, specifier: moduleSpecifier.text, typeOnly: true };
  }
  return undefined;
}
