import { ts } from "ts-morph";
import { adopted, passesThrough } from "./adoption.js";
import type { Cut } from "./cuts/cut.js";
import { endingOf, exitsOf, rewrittenJumps, type Ending, type Exits } from "./endings.js";
import { contributionTo, type Contribution } from "./flow/contributions.js";
import { crossingsOf, needsValue, type Crossing } from "./flow/crossings.js";
import { ownerOf } from "./flow/order.js";
import { mayBeThenable } from "./flow/thenables.js";
import { isLocal, type Variable } from "./flow/variables.js";
import { waitsIn } from "./flow/waits.js";
import { obstacleInCode, obstacleToPiece } from "./hazards/index.js";
import { isNarrowedOnEntry } from "./hazards/narrowing.js";
import { closureHomeOf, homesOf, type Home } from "./homes.js";
import { Obstacle } from "./obstacle.js";
import { inOrderOfParameters } from "./parameters.js";
import type { CutSubject } from "./subject.js";
import { contains, firstValueOf, isStatementList, isTopLevel, unitOf } from "./tree.js";
import { signatureOf, type Signature } from "./types/signature.js";

/** A cut with all that its function needs, but for types and a name. */
export interface PieceDraft {
  cut: Cut;
  home: Home;
  /** The variables that the cut names, and reaches from its home as well. */
  shared: Crossing[];
  /** The others that it names. */
  crossings: Crossing[];
  /** Of these: its parameters, its results, and those that it has to declare for itself. */
  inputs: Crossing[];
  outputs: Crossing[];
  locals: Crossing[];
  exits: Exits;
  ending: Ending;
  /** Where its one result is only to be added to the caller's variable. */
  contribution: Contribution | undefined;
  isAsync: boolean;
  /** Whether its results come in an object: there are two, or the one might be taken for a promise or for a jump. */
  isBoxed: boolean;
}

/** A cut that can be made. */
export interface Piece extends PieceDraft {
  signature: Signature;
}

/** From this many parameters and results on, a closure may read better. */
const WIDE = 5;

/** A piece for each home in which the cut is safe, or what stands in the way at the first. */
export function piecesOf(subject: CutSubject, cut: Cut, allowsClosure: boolean): Piece[] | Obstacle {
  const obstacle = obstacleInCode(subject, cut);
  if (obstacle) return obstacle;
  const crossings = crossingsOf(subject, cut);
  if (crossings.some(passesThrough)) return [];
  const adopting = crossings.map((crossing) => adopted(cut, crossing));
  const adopts = adopting.some((crossing) => !crossings.includes(crossing));
  const exits = exitsOf(cut);
  const at = (home: Home): Piece | Obstacle => {
    const piece = adopts && pieceOf(subject, cut, home, adopting, exits);
    return piece && isPiece(piece) ? piece : pieceOf(subject, cut, home, crossings, exits);
  };
  const homes = homesOf(subject, cut);
  const tried = homes instanceof Obstacle ? [homes] : homes.map(at);
  const isWide = tried.filter(isPiece).every(({ inputs, outputs }) => inputs.length + outputs.length >= WIDE);
  const closure = allowsClosure && isWide && !crossings.some(isHoisted) && closureHomeOf(subject, cut);
  const pieces = [...tried, ...(closure ? [at(closure)] : [])].filter(isPiece);
  return pieces.length > 0 ? pieces : (tried.at(-1) as Obstacle);
}

const isPiece = (tried: Piece | Obstacle): tried is Piece => !(tried instanceof Obstacle);

/** A `var` or a function would belong to the closure, and no longer be the one that the code around it shares. */
const isHoisted = ({ declared, variable: { kind } }: Crossing): boolean =>
  declared && kind !== "let" && kind !== "const";

function pieceOf(subject: CutSubject, cut: Cut, home: Home, all: readonly Crossing[], exits: Exits): Piece | Obstacle {
  const draft = draftOf(subject, cut, home, all, exits);
  if (draft instanceof Obstacle) return draft;
  const signature = obstacleToPiece(subject, draft) ?? signatureOf(subject, draft);
  return signature instanceof Obstacle ? signature : { ...draft, signature };
}

function draftOf(
  subject: CutSubject,
  cut: Cut,
  home: Home,
  all: readonly Crossing[],
  exits: Exits,
): PieceDraft | Obstacle {
  const shared = all.filter((crossing) => isShared(crossing, home) && !isPassedForItsType(subject, crossing, home));
  const crossings = all.filter((crossing) => !shared.includes(crossing));
  const outputs = crossings.filter(({ declared, outside, readers, variable }) =>
    declared && variable.kind !== "var" && variable.kind !== "parameter" ? outside.length > 0 : readers.length > 0,
  );
  const ending = endingOf(subject, cut, exits, outputs);
  if (ending instanceof Obstacle) return ending;
  const handingBack = rewrittenJumps(exits, ending);
  const needed = crossings.filter((crossing) => needsValue(subject, cut, crossing, handingBack));
  const contribution = contributionOf(cut, ending, outputs, needed);
  const passed = needed.filter((crossing) => !contribution || !outputs.includes(crossing));
  const inputs = inOrderOfParameters(subject, cut, passed);
  const locals = crossings.filter((crossing) => !crossing.declared && !needed.includes(crossing));
  const isAsync = waitsIn(subject, cut).length > 0;
  const isToldApart =
    (ending.kind === "results-or-jump" && !ending.isTruthy) ||
    (ending.kind === "results-or-return" && outputs.length > 0);
  const mayBePromise = isAsync && !contribution && outputs.some((output) => mayHoldThenable(subject, output));
  const isBoxed = outputs.length > 1 || isToldApart || mayBePromise;
  return { cut, home, shared, crossings, inputs, outputs, locals, exits, ending, contribution, isAsync, isBoxed };
}

function contributionOf(
  cut: Cut,
  { kind }: Ending,
  [only, other]: readonly Crossing[],
  needed: readonly Crossing[],
): Contribution | undefined {
  // Where there are no braces, the `if` around a flag's call could take another's `else`.
  const isPlain = kind === "results" && isStatementList(cut.first.parent);
  return isPlain && only && !other && needed.includes(only) ? contributionTo(only, cut) : undefined;
}

function mayHoldThenable(subject: CutSubject, { variable, readers, inside }: Crossing): boolean {
  const value = variable.kind === "const" && firstValueOf(variable.declaration);
  return mayBeThenable(subject, value || (readers[0] ?? inside[0]).node);
}

function isShared({ variable }: Crossing, { beside, isWithin }: Home): boolean {
  const { scope } = variable;
  if (isWithin && ownerOf(variable) === unitOf(beside)) return false;
  return (
    isTopLevel(scope) || (contains(scope, beside.parent) && !(ts.isClassExpression(scope) && scope !== beside.parent))
  );
}

/**
 * A function sees a shared constant with its declared type, whatever has been found out about it since. Nor does the
 * compiler see what a closure assigns, so it would go on taking `let last: Item | null = null` for null.
 */
function isPassedForItsType(subject: CutSubject, { variable, inside }: Crossing, home: Home): boolean {
  const isConstant =
    variable.kind === "const" ||
    (variable.kind === "parameter" && variable.uses.filter(({ writes }) => writes).length === 1);
  if (home.kind === "closure" && subject.isChecked && isEvolving(variable)) return true;
  if (home.kind === "closure" && subject.isChecked && isLocal(variable) && inside.some(({ writes }) => writes)) {
    const { flags } = subject.checker.getTypeOfSymbol(variable.symbol);
    const isUnset = ts.isVariableDeclaration(variable.declaration) && !variable.declaration.initializer;
    return isUnset || (flags & (ts.TypeFlags.Union | ts.TypeFlags.Boolean)) === ts.TypeFlags.Union.valueOf();
  }
  const uses = inside.map(({ node }) => node);
  return (isConstant || (home.kind === "closure" && isLocal(variable))) && isNarrowedOnEntry(subject, uses);
}

/** The compiler learns the type of `let x = null` or `[]` from what one function assigns. */
function isEvolving({ declaration }: Variable): boolean {
  const isBare =
    ts.isVariableDeclaration(declaration) && !declaration.type && ts.isVariableStatement(declaration.parent.parent);
  return isBare && /^(null|undefined|\[\])$/.test(declaration.initializer?.getText() ?? "undefined");
}
