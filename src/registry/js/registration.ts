import { ts } from "ts-morph";
import type { Gap, SilentSkip } from "../model.js";
import { isRelay } from "./drafts.js";
import type { Sightings } from "./drafts.js";
import { gapAt, syntaxGaps } from "./gaps.js";
import { enclosingFunction } from "./nodes.js";
import type { WrittenPack } from "./packs.js";
import { reach, statementsUsing } from "./reach.js";
import { skipsIn } from "./skips.js";

/** What the registering declarations reach. An answer is null where it cannot be known. */
export interface Registration {
  ofPack: (pack: WrittenPack) => boolean | null;
  ofTool: (tool: Sightings) => boolean | null;
  skips: SilentSkip[];
  gaps: Gap[];
}

export function readRegistration(
  roots: readonly { name: string; node: ts.Node }[] | undefined,
  packs: readonly WrittenPack[],
  tools: readonly Sightings[],
): Registration {
  if (!roots) return { ofPack: () => null, ofTool: () => null, skips: [], gaps: [] };
  const targets = new Set([...packs.map(({ node }) => node), ...tools.flatMap(anchorsOf)]);
  const { reached, blind } = reach(
    roots.map(({ node }) => node),
    targets,
  );
  const isGuessed = roots.some(({ node }) => syntaxGaps(node.getSourceFile()).length > 0);
  const answer = (anchors: ts.Node[]): boolean | null => {
    if (anchors.some((anchor) => reached.has(anchor) || registersItself(anchor))) return true;
    return blind.length > 0 || isGuessed ? null : false;
  };
  return {
    ofPack: ({ node }) => answer([node]),
    ofTool: (tool) =>
      answer([...anchorsOf(tool), ...packs.filter(({ id }) => id === tool[0].pack).map(({ node }) => node)]),
    skips: roots.flatMap(({ name, node }) => skipsIn(name, [node, ...statementsUsing(node, false)])),
    gaps: blind.map((node) => gapAt(node, "registration")),
  };
}

/** The nodes of which a registering declaration must reach one. A loop that passes on every tool vouches for none. */
function anchorsOf([first, ...others]: Sightings): ts.Node[] {
  const drafts = first.pack === null ? [first, ...others.filter((draft) => !isRelay(draft))] : [];
  return drafts.map(({ via, node }) => via[0] ?? node);
}

/** `server.tool(...)` as a statement of its module runs as soon as that is loaded. */
function registersItself(node: ts.Node): boolean {
  return ts.isCallExpression(node) && ts.isExpressionStatement(node.parent) && !enclosingFunction(node);
}
