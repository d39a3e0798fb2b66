import type { ts } from "ts-morph";
import { Obstacle } from "../../functions/obstacle.js";
import { contains } from "../../functions/tree.js";
import type { CaseArm } from "../read/dispatcher.js";
import type { Mention } from "../read/scope.js";
import type { Server } from "../read/server.js";
import type { MovedDefinition } from "./definitions.js";
import { endingsOf, type Endings } from "./endings.js";
import type { Groupable } from "./grouping.js";
import { hazardIn } from "./hazards.js";

/** An arm that is to become a handler. */
export interface Case extends Groupable {
  arm: CaseArm;
  endings: Endings;
  /** What it needs from outside itself. */
  mentions: Mention[];
  definitions: MovedDefinition[];
}

/** A reason where the arm cannot become one. */
export function caseOf(server: Server, arm: CaseArm, definitions: ReadonlyMap<string, MovedDefinition>): Case | string {
  const { dispatcher, protocol, checker, scope, sections, lookup } = server;
  const owner = lookup?.registry.packs.find(({ handled }) => arm.tools.some((tool) => handled.includes(tool)));
  if (owner) return `${owner.file} has a handler of this name already`;
  const endings = hazardIn(server, arm) ?? endingsOf(arm, dispatcher, protocol, checker);
  if (typeof endings === "string" || endings instanceof Obstacle) return String(endings);
  const isOwn = ({ declared }: Mention): boolean => {
    const variable = declared?.kind === "local" ? declared.variable : undefined;
    return (
      variable !== undefined &&
      (variable === protocol.result || variable.uses.some((use) => use.declares && contains(arm.holder, use.node)))
    );
  };
  const result: ts.Node[] = endings.keepsResult && protocol.result ? [protocol.result.declaration] : [];
  return {
    arm,
    tools: arm.tools,
    section: sections.find(({ arms }) => arms.includes(arm))?.name,
    endings,
    mentions: [...result, ...arm.body].flatMap((node) => scope.mentionsIn(node)).filter((each) => !isOwn(each)),
    definitions: arm.tools.flatMap((tool) => definitions.get(tool) ?? []),
  };
}
