import { ts } from "ts-morph";
import type { Cut } from "./cuts/cut.js";
import { endingOf, exitsOf, type Ending, type Exits } from "./endings.js";
import { crossingsOf, needsValue, type Crossing } from "./flow/crossings.js";
import { ownerOf } from "./flow/order.js";
import { mayBeThenable } from "./flow/values.js";
import { obstacleInCode, obstacleToPiece } from "./hazards/index.js";
import { isNarrowedOnEntry } from "./hazards/narrowing.js";
import { waitsIn } from "./hazards/timing.js";
import { homesOf, type Home } from "./homes.js";
import { Obstacle } from "./obstacle.js";
import type { CutSubject } from "./subject.js";
import { contains, isTopLevel, unitOf } from "./tree.js";
import { signatureOf, type Signature } from "./types/signature.js";

/** A cut with all that its function needs, but for types and a name. */
export interface PieceDraft {
  cut: Cut;
  home: Home;
  /** The variables that the cut names and its home does not share. */
  crossings: Crossing[];
  /** Of these: its parameters, its results, and those that it has to declare for itself. */
  inputs: Crossing[];
  outputs: Crossing[];
  locals: Crossing[];
  exits: Exits;
  ending: Ending;
  isAsync: boolean;
  /** Whether its results come in an object: there are two, or `await` might take the one for a promise. */
  isBoxed: boolean;
}

/** A cut that can be made. */
export interface Piece extends PieceDraft {
  signature: Signature;
}

/** A piece for each home in which the cut is safe, or what stands in the way at the first. */
export function piecesOf(subject: CutSubject, cut: Cut): Piece[] | Obstacle {
  const homes = obstacleInCode(subject, cut) ?? homesOf(subject, cut);
  if (homes instanceof Obstacle) return homes;
  const crossings = crossingsOf(subject, cut);
  const exits = exitsOf(cut);
  const tried = homes.map((home) => {
    const draft = draftOf(subject, cut, home, crossings, exits);
    if (draft instanceof Obstacle) return draft;
    const signature = obstacleToPiece(subject, draft) ?? signatureOf(subject, draft);
    return signature instanceof Obstacle ? signature : { ...draft, signature };
  });
  const pieces = tried.filter((each): each is Piece => !(each instanceof Obstacle));
  return pieces.length > 0 ? pieces : (tried.at(-1) as Obstacle);
}

function draftOf(
  subject: CutSubject,
  cut: Cut,
  home: Home,
  all: readonly Crossing[],
  exits: Exits,
): PieceDraft | Obstacle {
  const crossings = all.filter((crossing) => !isShared(crossing, home) || isPassedForItsType(subject, crossing));
  const outputs = crossings.filter(({ declared, outside, readers, variable }) =>
    declared && variable.kind !== "var" && variable.kind !== "parameter" ? outside.length > 0 : readers.length > 0,
  );
  const ending = endingOf(subject, cut, exits, outputs);
  if (ending instanceof Obstacle) return ending;
  const inputs = crossings.filter((crossing) => needsValue(subject, cut, crossing, [...exits.quiet, ...exits.loud]));
  const locals = crossings.filter((crossing) => !crossing.declared && !inputs.includes(crossing));
  inputs.sort((a, b) => a.variable.declaration.pos - b.variable.declaration.pos);
  const isAsync = waitsIn(subject, cut).length > 0;
  const isBoxed = outputs.length > 1 || (isAsync && outputs.some((output) => mayHoldThenable(subject, output)));
  return { cut, home, crossings, inputs, outputs, locals, exits, ending, isAsync, isBoxed };
}

function mayHoldThenable(subject: CutSubject, { variable, readers, inside }: Crossing): boolean {
  const value =
    variable.kind === "const" && ts.isVariableDeclaration(variable.declaration) && variable.declaration.initializer;
  return mayBeThenable(subject, value || (readers[0] ?? inside[0]).node);
}

function isShared({ variable }: Crossing, { beside, isWithin }: Home): boolean {
  const { scope } = variable;
  if (isWithin && ownerOf(variable) === unitOf(beside)) return false;
  return (
    isTopLevel(scope) || (contains(scope, beside.parent) && !(ts.isClassExpression(scope) && scope !== beside.parent))
  );
}

/** A function declaration sees a shared constant with its declared type, whatever has been found out about it since. */
function isPassedForItsType(subject: CutSubject, { variable, inside }: Crossing): boolean {
  const isConstant =
    variable.kind === "const" ||
    (variable.kind === "parameter" && variable.uses.filter(({ writes }) => writes).length === 1);
  return (
    isConstant &&
    isNarrowedOnEntry(
      subject,
      inside.map(({ node }) => node),
    )
  );
}
