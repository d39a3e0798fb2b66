import { ts } from "ts-morph";
import { endsFunction, valueOf } from "../flow/exits.js";
import type { Piece } from "../piece.js";
import type { CutSubject } from "../subject.js";
import { holds, lastName, ownNodesIn } from "../tree.js";
import { verbAround } from "./verbs.js";
import { isVague, isVerb, topicOf, typeNameOf, withoutVerb, wordsOf, type Idea } from "./words.js";

// The last resorts. A reviewer will often rename these, so `fix` prefers pieces that do not need them.

/** By the last of the project's own actions that the piece calls. */
export function fromCalls(_: CutSubject, { cut }: Piece): Idea[] {
  const actions = ownNodesIn(cut.nodes)
    .filter(ts.isCallExpression)
    .map((call) => wordsOf(lastName(call)))
    .filter((words) => words.length > 1 && isVerb(words[0]) && !/^(get|log|set|add|append)$/.test(words[0] ?? ""));
  const words = actions.at(-1);
  if (!words) return [];
  const [only, other] = cut.nodes;
  const doubt = new Set(actions.map(String)).size > 1 ? 7.5 : 5.5;
  if (only && !other && ts.isIfStatement(only) && !only.elseStatement) return [{ words: ["maybe", ...words], doubt }];
  if (only && !other && ts.isTryStatement(only) && only.catchClause) return [{ words: ["try", ...words], doubt }];
  return [{ words: ["handle", ...words.slice(1)], doubt: doubt + 3 }];
}

/** By the variable that the piece is most busy with. */
export function fromVariables({ uses }: CutSubject, piece: Piece): Idea[] {
  const { cut, inputs } = piece;
  const own = uses
    .filter(({ declares, node, unit }) => declares && unit === cut.unit && holds(cut.span, node))
    .map(({ variable }) => ({ name: variable.name, count: variable.uses.length }));
  const given = inputs.map(({ variable, inside }) => ({ name: variable.name, count: inside.length }));
  return [own, given].flatMap((variables, rank) => {
    const busiest = variables
      .filter(({ name, count }) => count > 2 && !isVague(wordsOf(name)))
      .sort((a, b) => b.count - a.count)[0];
    const noun = withoutVerb(wordsOf(busiest?.name));
    return noun.length > 0
      ? [
          {
            words: [verbAround(piece) ?? (piece.outputs.length > 0 ? "resolve" : "process"), ...noun],
            doubt: 7.5 + rank,
          },
        ]
      : [];
  });
}

/** By where the piece stands in its function, which can always be said. */
export function fromPosition({ checker }: CutSubject, { cut, ending, exits, isAsync }: Piece): Idea[] {
  const topic = topicOf(cut.first);
  const [value, other] = exits.loud.map(valueOf);
  if (ending.kind === "tail" && value && !other && !isAsync) {
    const type = checker.getTypeAtLocation(value).getNonNullableType();
    const typeName = typeNameOf(checker.getAwaitedType(checker.getContextualType(value) ?? type));
    if (type.flags & ts.TypeFlags.StringLike) return [{ words: ["format", ...topic, "text"], doubt: 6 }];
    const noun = typeName.length > 1 ? typeName : [...topic, "result"];
    if (ts.isObjectLiteralExpression(value)) return [{ words: ["build", ...noun], doubt: 4.5 }];
  }
  const verbs =
    ending.kind === "tail" || endsFunction(cut.last) ? ["finish", "complete"] : ["prepare", "process", "apply"];
  return verbs.map((verb, index) => ({ words: [verb, ...topic], doubt: 10 + index }));
}
