import { ts } from "ts-morph";
import { groupBy } from "../../../collections.js";
import { referencesIn } from "../modules/references.js";
import { findAll } from "../text/nodes.js";
import type { TypedModule } from "../workspace/workspace.js";
import { around, outlineOf, wayTo, within, type Part } from "./outline.js";

/** A mention of an import or a global, or of what a part declares. */
export interface NameUse {
  name: string;
  node: ts.Node;
  declaredBy: Part[];
}

/** A test file, and what each of its parts uses. */
export interface SuiteSurvey {
  module: TypedModule;
  top: Part[];
  parts: Part[];
  /** In the order of the text. A suite's are only those of its own call. */
  usesOf: (part: Part) => NameUse[];
}

export function surveyOf(module: TypedModule): SuiteSurvey {
  const { source } = module;
  const top = outlineOf(source.statements);
  const parts = within(top);
  const declarers = groupBy(
    parts.flatMap((part) => part.names.map((name) => ({ name, part }))),
    ({ name }) => name,
  );
  const own = findAll(source, ts.isIdentifier).flatMap((node): NameUse[] => {
    const named = declarers.get(node.text)?.map(({ part }) => part) ?? [];
    const declaredBy = named.filter((part) => declares(part, node, module));
    return declaredBy.length > 0 ? [{ name: node.text, node, declaredBy }] : [];
  });
  const known = new Set(own.map(({ node }) => node));
  const foreign = referencesIn(source, module).filter(({ node }) => !known.has(node));
  const all = [...own, ...foreign.map(({ name, node }) => ({ name, node, declaredBy: [] }))];
  const partOf = new Map<ts.Node, Part>(parts.map((part) => [part.statement, part]));
  const uses = groupBy(
    all.sort((a, b) => a.node.pos - b.node.pos),
    ({ node }) => partOf.get(ts.findAncestor(node, (each) => partOf.has(each)) ?? source),
  );
  return { module, top, parts, usesOf: (part) => uses.get(part) ?? [] };
}

function declares({ statement }: Part, node: ts.Identifier, { checker }: TypedModule): boolean {
  const symbol = ts.isShorthandPropertyAssignment(node.parent)
    ? checker.getShorthandAssignmentValueSymbol(node.parent)
    : checker.getSymbolAtLocation(node);
  const declarations = symbol?.declarations ?? [];
  return (
    !declarations.some((each) => ts.getNameOfDeclaration(each) === node) &&
    declarations.some(
      (each) => ts.findAncestor(each, (outer) => outer === statement || ts.isFunctionLike(outer)) === statement,
    )
  );
}

/** The parts, and the declarations that they use, directly or not. */
export function withDeclarations(parts: Iterable<Part>, { usesOf }: SuiteSurvey): Set<Part> {
  const found = new Set(parts);
  for (const part of found) {
    for (const { declaredBy } of usesOf(part)) for (const declaration of declaredBy) found.add(declaration);
  }
  return found;
}

/** What each file holds when a run of siblings leaves. What is in both is repeated. */
export interface Division {
  run: [Part, ...Part[]];
  there: Set<Part>;
  here: Set<Part>;
}

export function divisionOf(run: Division["run"], survey: SuiteSurvey): Division {
  const leaving = new Set(within(run));
  const there = withDeclarations([...wayTo(run[0]), ...around(run[0]), ...leaving], survey);
  const staying = survey.parts.filter(
    (part) => !leaving.has(part) && !(part.kind === "declaration" && there.has(part)),
  );
  return { run, there, here: withDeclarations(staying, survey) };
}
