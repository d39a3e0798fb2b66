import { ts } from "ts-morph";
import { commentsIn } from "../comments.js";
import { rewrittenJumps } from "../endings.js";
import type { Variable } from "../flow/variables.js";
import { Obstacle } from "../obstacle.js";
import type { PieceDraft } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { ancestorsOf, contains } from "../tree.js";

/** In a piece with results, each jump becomes `return total`. */
export function resultsAtJumps({ checker }: CutSubject, draft: PieceDraft): Obstacle | undefined {
  const { cut, exits, ending, outputs } = draft;
  const jumps = ending.kind === "results" ? [...exits.quiet, ...exits.loud] : [];
  return outputs.map(({ variable }) => obstacleToReturning(variable, jumps, cut.first.parent, checker)).find(Boolean);
}

/** A jump that is written anew has no place for a comment between its words. */
export function commentsInJumps(_: CutSubject, { exits, ending }: PieceDraft): Obstacle | undefined {
  const jump = rewrittenJumps(exits, ending).find((each) => commentsIn(each).length > 0);
  return jump && new Obstacle(jump, "a comment within a jump would be lost");
}

/** Why reading a variable in place of these jumps would not give the value that it has once `holder` is left. */
export function obstacleToReturning(
  { name, symbol, uses }: Variable,
  jumps: readonly ts.Node[],
  holder: ts.Node,
  checker: ts.TypeChecker,
): Obstacle | undefined {
  const hiding = jumps.find((jump) => checker.resolveName(name, jump, ts.SymbolFlags.Value, true) !== symbol);
  if (hiding) return new Obstacle(hiding, `another \`${name}\` hides the one that is to be returned`);
  const cleanUps = jumps.flatMap((jump) =>
    ancestorsOf(jump, holder)
      .filter(ts.isTryStatement)
      .flatMap(({ finallyBlock }) => (finallyBlock && !contains(finallyBlock, jump) ? [finallyBlock] : [])),
  );
  const write = uses.find(({ writes, node }) => writes && cleanUps.some((block) => contains(block, node)));
  return write && new Obstacle(write.node, `\`finally\` would change \`${name}\` after it was returned`);
}
