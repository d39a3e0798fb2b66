import { ts } from "ts-morph";
import { append } from "../../../collections.js";
import { modifierOf } from "../text/nodes.js";
import { styleOf } from "../text/style.js";
import type { TypedModule } from "../workspace/workspace.js";
import { reassignedIn, topLevelOf, type TopLevel } from "./declarations.js";
import type { NameReference } from "./references.js";

/** What moves as one: a top-level statement, or several that declare the same name. */
export interface Declaration {
  /** The first of its names. Empty for a statement that declares nothing. */
  name: string;
  names: string[];
  parts: TopLevel[];
  references: NameReference[];
  /** As the rule counts them. */
  lines: number;
  /** What it cannot leave without, since the new module may not import the old one. */
  needs: Set<Declaration>;
  users: Set<Declaration>;
}

/** A file's declarations, in its order, with who needs whom. Under `mayReferBack` an exported class's type is not needed. */
export function declarationsOf(
  module: TypedModule,
  linesIn: (text: string) => number,
  mayReferBack: boolean,
): Declaration[] {
  const statements = topLevelOf(module);
  const declarations = merged(statements).map((parts): Declaration => {
    const names = [...new Set(parts.flatMap((part) => part.names))];
    const lines = linesIn(parts.map(({ start, end }) => module.source.text.slice(start, end)).join(""));
    const references = parts.flatMap((part) => part.references);
    return { name: names[0] ?? "", names, parts, references, lines, needs: new Set(), users: new Set() };
  });
  const byName = new Map(declarations.flatMap((each) => each.names.map((name) => [name, each])));
  const copied = styleOf(module.source).modules === "commonjs" ? reassignedIn(statements) : new Set();
  for (const user of declarations) {
    for (const { name, as } of user.references) {
      const used = byName.get(name);
      if (!used || used === user || (mayReferBack && as === "type" && isExportedClass(used))) continue;
      user.needs.add(used);
      used.users.add(user);
      // An import cannot be assigned to, and in CommonJS it is a copy.
      if (as === "write" || copied.has(name)) used.needs.add(user);
    }
  }
  return declarations;
}

/** Some declarations with all that they need. */
export function withNeeds(declarations: Iterable<Declaration>): Set<Declaration> {
  const all = new Set(declarations);
  for (const { needs } of all) for (const needed of needs) all.add(needed);
  return all;
}

export function linesOf(declarations: Iterable<Declaration>): number {
  return [...declarations].reduce((sum, { lines }) => sum + lines, 0);
}

export const isExported = ({ parts }: Declaration): boolean => parts.some(({ exported }) => exported);

export const isOfTypes = ({ parts }: Declaration): boolean =>
  parts.every(({ isType, statement }) => isType || ts.isEnumDeclaration(statement));

const isExportedClass = ({ parts }: Declaration): boolean =>
  parts.every(
    ({ statement, exported }) =>
      exported && ts.isClassDeclaration(statement) && !modifierOf(statement, ts.SyntaxKind.DefaultKeyword),
  );

function merged(statements: readonly TopLevel[]): TopLevel[][] {
  const groups = new Map<TopLevel, TopLevel[]>();
  const firstWith = new Map<string, TopLevel>();
  for (const statement of statements) {
    const first = statement.names.map((name) => firstWith.get(name)).find(Boolean) ?? statement;
    for (const name of statement.names) if (!firstWith.has(name)) firstWith.set(name, first);
    append(groups, first, statement);
  }
  return [...groups.values()];
}
