import { ts } from "ts-morph";
import { Obstacle } from "../../functions/obstacle.js";
import { contains, hasModifier, nodesIn } from "../../functions/tree.js";
import { isArguments } from "../../functions/hazards/constructs.js";
import { callOf, functionOf, isReassigned, type Declared, type Mention, type NamedInScope } from "../read/scope.js";
import type { Server } from "../read/server.js";
import { misuseOf, type Dep } from "./deps.js";
import { registryPlaceIn } from "./loading.js";

/** Code that leaves the dispatcher's file for a pack: an arm or a definition. */
export interface Root {
  /** The pack's file. */
  home: string;
  mentions: readonly Mention[];
  /** What it is handed directly. Undefined for a definition, which is not handed `deps` either. */
  parameters: readonly Declared[] | undefined;
}

/** The homes that are no pack: the file of the handlers' types, and the modules that several files share. */
export const TYPES = "<types>";
export const SHARED = "<shared>";

export interface PackPlacement {
  /** The declarations that move, and where to. */
  homes: Map<Declared, string>;
  /** The functions among them that gain a `deps` parameter. */
  takesDeps: Set<Declared>;
  /** What stays, and is used by what moves. */
  deps: Map<Declared, Dep>;
  /** The mentions that leave the file. */
  moved: Set<Mention>;
  /** The roots that cannot move like this. With any, the rest is of no use. */
  obstacles: Map<Root, Obstacle>;
}

export interface Choices {
  canMove(declared: Declared): boolean;
  depOf(declared: Declared): Dep | Obstacle;
  /** The names in the types that every handler has. */
  signature: readonly NamedInScope[];
}

/** Moves all that it can along with the roots. What cannot move stays, which may keep more from moving. */
export function place(server: Server, roots: readonly Root[], choices: Choices): PackPlacement {
  const pinned = new Set<Declared>();
  const canMove = (declared: Declared): boolean => !pinned.has(declared) && choices.canMove(declared);
  const depOf = (declared: Declared): Dep | Obstacle => {
    const dep = choices.depOf(declared);
    if (dep instanceof Obstacle || !dep.shape) return dep;
    return dep.type?.names.some((each) => each.declared && !canMove(each.declared)) ? { ...dep, type: dep.shape } : dep;
  };
  const narrowed = { ...choices, canMove, depOf };
  for (;;) {
    const trial = new Trial(server, roots, narrowed);
    const stuck = [...trial.users.keys()].filter((declared) => !trial.canGo(declared));
    if (stuck.length === 0) return trial.placement();
    for (const declared of stuck) pinned.add(declared);
  }
}

export function mentionsOf({ scope }: Server, { nodes }: Declared): Mention[] {
  return nodes.flatMap((node) => scope.mentionsIn(node));
}

export const isExported = ({ nodes }: Declared): boolean =>
  nodes.some((node) => hasModifier(node, ts.SyntaxKind.ExportKeyword));

/** What follows if everything moves that may. */
class Trial {
  /** For each declaration that moves, the homes of the code that leads to it. */
  readonly users = new Map<Declared, Set<string>>();
  readonly #server: Server;
  readonly #roots: readonly Root[];
  readonly #choices: Choices;
  readonly #deps = new Map<Declared, Dep>();
  readonly #moved = new Set<Mention>();
  readonly #takesDeps = new Set<Declared>();

  constructor(server: Server, roots: readonly Root[], choices: Choices) {
    this.#server = server;
    this.#roots = roots;
    this.#choices = choices;
    this.#follow(choices.signature, TYPES);
    for (const root of roots) this.#follow(handedOver(root), root.home);
    for (const { mentions } of roots) for (const mention of mentions) this.#moved.add(mention);
    for (const declared of this.users.keys())
      for (const mention of mentionsOf(server, declared)) this.#moved.add(mention);
    for (const declared of [...this.users.keys()].filter((each) => this.#isLeftInUse(each))) {
      this.#follow([{ name: declared.name, as: "read", declared }], SHARED);
    }
    this.#spreadDeps();
  }

  canGo(declared: Declared): boolean {
    const mentions = mentionsOf(this.#server, declared);
    if (mentions.some((mention) => this.#obstacleTo(mention, true))) return false;
    const isLeftInUse = this.#isLeftInUse(declared);
    if (this.#takesDeps.has(declared)) return !isLeftInUse && this.#canTakeDeps(declared);
    if (isReassigned(declared)) return this.#homeOf(declared) !== SHARED && this.#homeOf(declared) !== TYPES;
    if (declared.kind !== "top" && !declared.mentions.every(callOf)) return false;
    if (!isLeftInUse) return true;
    const loaded = registryPlaceIn(this.#server).latest;
    return (
      declared.kind === "top" && declared.mentions.every((each) => this.#moved.has(each) || each.node.pos >= loaded)
    );
  }

  placement(): PackPlacement {
    const obstacles = new Map<Root, Obstacle>();
    for (const root of this.#roots) {
      const all = handedOver(root).map((mention) => this.#obstacleTo(mention, root.parameters !== undefined));
      const obstacle = all.find(Boolean);
      if (obstacle) obstacles.set(root, obstacle);
    }
    const homes = new Map([...this.users.keys()].map((declared) => [declared, this.#homeOf(declared)]));
    return { homes, takesDeps: this.#takesDeps, deps: this.#deps, moved: this.#moved, obstacles };
  }

  #follow(names: readonly NamedInScope[], home: string): void {
    for (const { declared, as } of names) {
      if (!declared) continue;
      if (this.#choices.canMove(declared)) {
        const homes = this.users.get(declared) ?? new Set();
        if (homes.has(home)) continue;
        this.users.set(declared, homes.add(home));
        this.#follow(mentionsOf(this.#server, declared), home);
      } else if (as !== "type" && !this.#deps.has(declared)) {
        const dep = this.#choices.depOf(declared);
        if (dep instanceof Obstacle) continue;
        this.#deps.set(declared, dep);
        this.#follow(dep.type?.names ?? [], TYPES);
      }
    }
  }

  /** A function takes `deps` if it uses a member of it, or calls a function that does. */
  #spreadDeps(): void {
    const needs = ({ declared }: Mention): boolean =>
      declared !== undefined && (this.#deps.has(declared) || this.#takesDeps.has(declared));
    for (let size = -1; size < this.#takesDeps.size;) {
      size = this.#takesDeps.size;
      for (const declared of this.users.keys())
        if (mentionsOf(this.#server, declared).some(needs)) this.#takesDeps.add(declared);
    }
  }

  #obstacleTo(mention: Mention, hasDeps: boolean): Obstacle | undefined {
    const { declared, node, name } = mention;
    if (!declared || (this.users.has(declared) && (hasDeps || !this.#takesDeps.has(declared)))) return undefined;
    if (mention.as === "type") return new Obstacle(node, `the type of \`${name}\` cannot leave the dispatcher's file`);
    if (!hasDeps) return new Obstacle(node, `\`${name}\` stays in the dispatcher's file`);
    const dep = this.#choices.depOf(declared);
    if (dep instanceof Obstacle) return dep;
    const stuck = dep.type?.names.find((each) => each.declared && !this.users.has(each.declared));
    return stuck
      ? new Obstacle(node, `the type of \`${name}\` names \`${stuck.name}\`, which cannot leave its file`)
      : misuseOf(mention, dep);
  }

  #canTakeDeps(declared: Declared): boolean {
    const routine = functionOf(declared);
    if (!routine?.body || !ts.isBlock(routine.body) || isReassigned(declared) || this.users.get(declared)?.has(TYPES))
      return false;
    const isEarly = ({ declared: used, node }: Mention): boolean =>
      used !== undefined && this.#deps.has(used) && routine.parameters.some((parameter) => contains(parameter, node));
    const hasThis = routine.parameters[0]?.name.getText() === "this";
    if (this.#server.source.text[routine.parameters.pos - 1] !== "(") return false;
    const isCalledOnly = declared.mentions.every((each) => callOf(each) && each.as === "read");
    return (
      isCalledOnly &&
      !hasThis &&
      !nodesIn([routine]).some(isArguments) &&
      !mentionsOf(this.#server, declared).some(isEarly)
    );
  }

  #isLeftInUse(declared: Declared): boolean {
    return isExported(declared) || declared.mentions.some((mention) => !this.#moved.has(mention));
  }

  #homeOf(declared: Declared): string {
    const homes = this.users.get(declared) ?? new Set<string>();
    if (homes.has(TYPES)) return TYPES;
    const [only, other] = homes;
    return only !== undefined && other === undefined ? only : SHARED;
  }
}

/** The mentions of a root that its own parameters do not answer. */
export function handedOver({ mentions, parameters = [] }: Omit<Root, "home">): Mention[] {
  return mentions.filter(({ declared }) => !declared || !parameters.includes(declared));
}
