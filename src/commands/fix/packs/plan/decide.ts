import { ts } from "ts-morph";
import { memoize } from "../../../../collections.js";
import { moduleSize } from "../../../../rules/module-size.js";
import { Obstacle } from "../../functions/obstacle.js";
import { measure } from "../../measure.js";
import { replacersOf, whyNoNewModule, whyUnpublished } from "../../modules/outsiders.js";
import { applyEdits } from "../../text/edits.js";
import type { CaseArm } from "../read/dispatcher.js";
import { grantsOf } from "../read/grants.js";
import { isType, type Declared } from "../read/scope.js";
import type { Server } from "../read/server.js";
import { write, type PackChanges } from "../write/changes.js";
import { Clash } from "../write/module.js";
import { caseOf, type Case } from "./cases.js";
import { definitionsOf, definitionTypeOf } from "./definitions.js";
import { depOf } from "./deps.js";
import { destinationsOf, divided, type Destination } from "./destinations.js";
import { filesOf } from "./files.js";
import { misfitOf } from "./fit.js";
import { earlyDispatch } from "./loading.js";
import type { CaseMove } from "./move.js";
import { isExported, place, SHARED, type Choices, type Root } from "./placement.js";
import { isPortable } from "./portable.js";
import type { Restraints } from "./restraints.js";
import { filesOfHomes, linesOf } from "./shared.js";
import { namesIn, signatureOf } from "./signature.js";

export interface Decided {
  move: CaseMove;
  written: PackChanges;
}

/** What does not depend on which cases move. */
type Frame = Pick<CaseMove, "server" | "files" | "signature" | "definitions" | "definitionType" | "grants">;

/** Moves as many of the arms as the restraints allow, and adds to those as it finds out more. */
export function decide(
  server: Server,
  arms: readonly CaseArm[],
  to: string | undefined,
  restraints: Restraints,
): Decided | undefined {
  const frame = frameOf(server, to, restraints);
  if (frame instanceof Obstacle || typeof frame === "string") {
    for (const arm of arms) restraints.skipped.set(arm, String(frame));
    return undefined;
  }
  const choices = choicesOf(frame, restraints);
  for (;;) {
    const cases = casesOf(frame, arms, to, restraints);
    if (cases.length === 0) return undefined;
    const decided = layOut(frame, destinationsOf(server, frame.files, cases, to), choices, restraints);
    if (decided) return decided;
  }
}

function frameOf(server: Server, to: string | undefined, restraints: Restraints): Frame | Obstacle | string {
  const { file, workspace, lookup } = server;
  const files = filesOf(server, to);
  const obstacle = lookup
    ? undefined
    : (whyNoNewModule(server, workspace) ?? whyUnpublished(file, files.registry, workspace) ?? earlyDispatch(server));
  if (obstacle !== undefined) return obstacle;
  const signature = signatureOf(server, files, restraints.usesSdkType);
  if (signature instanceof Obstacle) return signature;
  const definitions = definitionsOf(server);
  const definitionType =
    server.style.typed && restraints.movesDefinitions ? definitionTypeOf(server, definitions.list) : undefined;
  return { server, files, signature, definitions, definitionType, grants: grantsOf(server) };
}

function choicesOf({ server, files, signature, definitions, definitionType }: Frame, restraints: Restraints): Choices {
  const limit = limitOf(server, files.registry);
  const list = definitions.list?.whole;
  const holdsList = (node: ts.Node): boolean => ts.findAncestor(list, (each) => each === node) !== undefined;

  const replacerOf = replacersOf(server.file, server.workspace);
  const isReplaced = (declared: Declared): boolean => isExported(declared) && replacerOf(declared.name) !== undefined;

  const fits = memoize(
    (declared: Declared) =>
      !declared.nodes.some(holdsList) &&
      !isReplaced(declared) &&
      linesOf(declared) < limit * 0.9 &&
      isPortable(server, declared),
  );
  const known = memoize((declared: Declared) => depOf(server, declared, signature));
  return {
    canMove: (declared) =>
      !restraints.pinned.has(declared) && (restraints.movesValues || declared.nodes.every(isType)) && fits(declared),
    depOf(declared) {
      const reason = restraints.withheld.get(declared);
      return reason === undefined
        ? known(declared)
        : new Obstacle(declared.nodes[0] ?? server.dispatcher.start, reason);
    },
    signature: [...namesIn(signature), ...(definitionType?.names ?? [])],
  };
}

function casesOf(frame: Frame, arms: readonly CaseArm[], to: string | undefined, restraints: Restraints): Case[] {
  const canLeave = ([name]: [string, unknown]): boolean => restraints.movesDefinitions && !restraints.listed.has(name);
  const definitions = new Map([...frame.definitions.movable].filter(canLeave));
  return arms.flatMap((arm) => {
    const one = restraints.skipped.get(arm) ?? caseOf(frame.server, arm, definitions);
    const reason = typeof one === "string" ? one : misfitOf(frame.server, frame.files, one, to);
    if (reason !== undefined) restraints.skipped.set(arm, reason);
    return typeof one === "string" || reason !== undefined ? [] : [one];
  });
}

/** Divides packs until each is short enough. Undefined once it has added a restraint, which changes the cases. */
function layOut(frame: Frame, first: Destination[], choices: Choices, restraints: Restraints): Decided | undefined {
  const { server, files } = frame;
  /** The cases that leave no room in their pack for what only they use. */
  const large = new Set<Case>();
  let destinations = first;
  for (;;) {
    const move = moveOf(frame, destinations, large, choices, restraints);
    const written = move && write(move);
    if (!move || !written) return undefined;
    if (written instanceof Clash) {
      avoid(move, written, restraints);
      return undefined;
    }
    const full = destinations.filter(({ file }) => isTooLong(server, file, written));
    if (full.length === 0) return { move, written };
    for (const destination of full) {
      const current = destinations.find(({ file }) => file === destination.file) ?? destination;
      const smaller = divided(server, files, destinations, current);
      const stuck = smaller ? [] : current.cases.filter((one) => large.has(one));
      const reason = `${current.file} would have more than ${limitOf(server, current.file)} lines`;
      for (const { arm } of stuck) restraints.skipped.set(arm, String(new Obstacle(arm.head, reason)));
      if (stuck.length > 0) return undefined;
      if (smaller) destinations = smaller;
      else for (const one of current.cases) large.add(one);
    }
  }
}

function moveOf(
  frame: Frame,
  destinations: readonly Destination[],
  large: ReadonlySet<Case>,
  choices: Choices,
  restraints: Restraints,
): CaseMove | undefined {
  const { server, files, signature } = frame;
  const parameters = signature.parameters.flatMap(({ declared }) => declared ?? []);
  const refusals = new Map<Root, (obstacle: Obstacle) => unknown>();
  for (const { file, cases } of destinations) {
    for (const one of cases) {
      const home = large.has(one) ? SHARED : file;
      refusals.set({ home, mentions: one.mentions, parameters }, (obstacle) =>
        restraints.skipped.set(one.arm, String(obstacle)),
      );
      for (const { name, mentions } of one.definitions)
        refusals.set({ home, mentions, parameters: undefined }, () => restraints.listed.add(name));
    }
  }
  const placement = place(server, [...refusals.keys()], choices);
  for (const [root, obstacle] of placement.obstacles) refusals.get(root)?.(obstacle);
  if (placement.obstacles.size > 0) return undefined;
  const fileOf = filesOfHomes(server, files, placement, limitOf(server, files.registry));
  return { ...frame, destinations, placement, fileOf };
}

/** Keeps a clashing declaration where it is. Failing that, keeps the cases that would bring the name along. */
function avoid({ fileOf, destinations }: CaseMove, { file, name }: Clash, restraints: Restraints): void {
  const mover = [...fileOf.keys()].find((declared) => declared.name === name);
  if (mover) return void restraints.pinned.add(mover);
  const cases = destinations.flatMap((each) => (each.file === file ? each.cases : []));
  const names = ({ mentions }: Pick<Case, "mentions">): boolean => mentions.some((each) => each.name === name);
  const definitions = cases.flatMap((one) => one.definitions.filter(names));
  for (const definition of definitions) restraints.listed.add(definition.name);
  const bringers = [...fileOf].filter(
    ([declared, home]) => home === file && declared.nodes.some((node) => node.getText().includes(name)),
  );
  for (const [declared] of bringers) restraints.pinned.add(declared);
  if (definitions.length + bringers.length > 0) return;
  const guilty =
    [cases.filter(names), cases].find((some) => some.length > 0) ?? destinations.flatMap((each) => each.cases);
  for (const { arm } of guilty)
    restraints.skipped.set(arm, String(new Obstacle(arm.head, `\`${name}\` means something else in ${file}`)));
}

function limitOf({ settings }: Server, file: string): number {
  return settings.at(file).of(moduleSize).max as number;
}

function isTooLong(server: Server, file: string, { gains }: PackChanges): boolean {
  const change = gains.get(file) ?? "";
  const text = typeof change === "string" ? change : applyEdits(server.workspace.read(file) ?? "", change);
  return (measure(server.settings, file, text).lines ?? 0) > limitOf(server, file);
}
