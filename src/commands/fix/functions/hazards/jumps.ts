import { ts } from "ts-morph";
import type { Jump } from "../flow/exits.js";
import { Obstacle } from "../obstacle.js";
import type { PieceDraft } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { ancestorsOf, contains } from "../tree.js";

// In a piece with results, a jump becomes `return total`. That reads the variable where the jump stood.

function jumpsWithResults({ exits, ending }: PieceDraft): Jump[] {
  return ending.kind === "results" ? [...exits.quiet, ...exits.loud] : [];
}

export function hiddenResults({ checker }: CutSubject, draft: PieceDraft): Obstacle | undefined {
  for (const jump of jumpsWithResults(draft)) {
    const hidden = draft.outputs.find(
      ({ variable }) => checker.resolveName(variable.name, jump, ts.SymbolFlags.Value, true) !== variable.symbol,
    );
    if (hidden) return new Obstacle(jump, `another \`${hidden.variable.name}\` hides the one that is to be returned`);
  }
  return undefined;
}

export function resultsChangedOnTheWay(_: CutSubject, draft: PieceDraft): Obstacle | undefined {
  const cleanUps = jumpsWithResults(draft).flatMap((jump) =>
    ancestorsOf(jump, draft.cut.first.parent)
      .filter(ts.isTryStatement)
      .flatMap(({ finallyBlock }) => (finallyBlock && !contains(finallyBlock, jump) ? [finallyBlock] : [])),
  );
  const write = draft.outputs
    .flatMap(({ inside }) => inside)
    .find(({ writes, node }) => writes && cleanUps.some((block) => contains(block, node)));
  return write && new Obstacle(write.node, `\`finally\` would change \`${write.variable.name}\` after it was returned`);
}
