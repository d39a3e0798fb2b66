import { groupBy } from "../../../../collections.js";
import { importsOf, type Import } from "../../imports/bindings.js";
import { isRelative, rebased, specifierTo } from "../../imports/specifiers.js";
import type { CaseMove } from "../plan/move.js";
import { isType, type NamedInScope } from "../read/scope.js";

/**
 * One import for each name that `file` needs and does not declare. Those that the dispatcher's file has come first, in
 * its order. A name with two origins has two.
 */
export function importsFor(move: CaseMove, file: string, names: readonly NamedInScope[]): Import[] {
  const { server, fileOf } = move;
  const originOf = ({ name, imported, declared, file: home }: NamedInScope): string =>
    `${name} ${imported?.specifier ?? home ?? (declared && fileOf.get(declared)) ?? ""}`;
  const imports = [...groupBy(names, originOf).values()].flatMap((uses) => {
    const strongest = uses.find(({ as }) => as !== "type") ?? uses[0];
    return (strongest && importFor(move, file, strongest)) ?? [];
  });
  const distinct = [...groupBy(imports, ({ local, specifier }) => `${local} ${specifier}`).values()].flatMap(
    (twins) => twins.find(({ typeOnly }) => !typeOnly) ?? twins.slice(0, 1),
  );
  const order = importsOf(server.source).map(({ local }) => local);
  const isCopied = ({ local }: Import): boolean => names.some(({ name, imported }) => imported && name === local);
  const copied = order.flatMap((name) => distinct.filter((each) => each.local === name && isCopied(each)));
  return [...copied, ...distinct.filter((each) => !copied.includes(each)).sort(byOriginAndName)];
}

function byOriginAndName(a: Import, b: Import): number {
  const byKind = Number(isRelative(a.specifier)) - Number(isRelative(b.specifier));
  return byKind || a.specifier.localeCompare(b.specifier, "en") || a.local.localeCompare(b.local, "en");
}

function importFor({ server, fileOf }: CaseMove, file: string, named: NamedInScope): Import | undefined {
  const { workspace, style } = server;
  const { name, imported, declared } = named;
  const typeOnly = style.typed && (named.as === "type" || declared?.nodes.every(isType) === true);
  if (imported) {
    if (workspace.resolve(imported.specifier, server.file) === file) return undefined;
    return { ...imported, typeOnly, specifier: rebased(imported.specifier, server.file, file) };
  }
  const home = named.file ?? (declared && fileOf.get(declared));
  if (home === undefined || home === file) return undefined;
  return { local: name, imported: name, typeOnly, specifier: specifierTo(workspace, file, home, server.file) };
}
