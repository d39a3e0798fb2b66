import { posix } from "node:path";
import { leadsTo } from "../../imports/graph.js";
import { byPlace, type Declared } from "../read/scope.js";
import type { Server } from "../read/server.js";
import { kebabCase } from "../words.js";
import type { RegistryFiles } from "./files.js";
import { mentionsOf, SHARED, TYPES, type PackPlacement } from "./placement.js";

/** The share of the size limit that declarations may fill. The rest is for imports. */
const FILL = 0.8;

export const linesOf = ({ nodes }: Declared): number =>
  nodes.reduce((sum, node) => sum + node.getFullText().split("\n").length, 0);

/** The file of each declaration that moves. Shared ones fill `shared.ts`, and then files that need only earlier ones. */
export function filesOfHomes(
  server: Server,
  files: RegistryFiles,
  { homes }: PackPlacement,
  limit: number,
): Map<Declared, string> {
  const { workspace } = server;
  const placed = new Map([...homes].map(([declared, home]) => [declared, home === TYPES ? files.types : home]));
  const shared = inOrderOfNeed(
    server,
    [...homes.keys()].filter((declared) => homes.get(declared) === SHARED),
  );
  let file = posix.join(files.folder, `shared${files.extension}`);
  let lines = canExtend(server, file, shared) ? (workspace.read(file) ?? "").split("\n").length : Infinity;
  for (const declared of shared) {
    lines += linesOf(declared);
    if (lines > limit * FILL) {
      file = posix.join(files.folder, `shared-${kebabCase(declared.name)}${files.extension}`);
      lines = linesOf(declared);
    }
    placed.set(declared, file);
  }
  return placed;
}

function canExtend(server: Server, file: string, shared: readonly Declared[]): boolean {
  const { workspace } = server;
  if (!workspace.has(file)) return true;
  const specifiers = new Set(
    shared.flatMap((each) => mentionsOf(server, each).flatMap(({ imported }) => imported?.specifier ?? [])),
  );
  const needed = [...specifiers].flatMap((specifier) => workspace.resolve(specifier, server.file) ?? []);
  return (
    !leadsTo(workspace, file, server.file) &&
    needed.every((other) => other === file || !leadsTo(workspace, other, file))
  );
}

/** Each after those that it mentions. */
function inOrderOfNeed(server: Server, declarations: readonly Declared[]): Declared[] {
  const waiting = new Set(declarations.toSorted(byPlace));
  const ordered: Declared[] = [];
  const visit = (declared: Declared | undefined): void => {
    if (!declared || !waiting.delete(declared)) return;
    for (const mention of mentionsOf(server, declared)) visit(mention.declared);
    ordered.push(declared);
  };
  for (const declared of waiting) visit(declared);
  return ordered;
}
