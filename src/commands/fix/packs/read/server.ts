import { Obstacle } from "../../functions/obstacle.js";
import { pathOf } from "../../functions/tree.js";
import type { Task } from "../../refactoring.js";
import { styleOf, type CodeStyle } from "../../text/style.js";
import type { TypedModule } from "../../workspace/workspace.js";
import { defaultObstacle } from "./exits.js";
import type { Dispatcher } from "./dispatcher.js";
import { lookupOf, type Lookup } from "./lookup.js";
import { chooseProtocol, type Protocol } from "./protocol.js";
import { DispatcherScope } from "./scope.js";
import { sectionsOf, type Section } from "./sections.js";

/** All that is read of a dispatcher and its file before anything is decided. */
export interface Server extends TypedModule, Pick<Task, "workspace" | "settings"> {
  style: CodeStyle;
  dispatcher: Dispatcher;
  scope: DispatcherScope;
  sections: Section[];
  /** Undefined before the first case has moved. */
  lookup: Lookup | undefined;
  protocol: Protocol;
}

export function readServer(
  { workspace, settings }: Task,
  module: TypedModule,
  dispatcher: Dispatcher,
): Server | Obstacle {
  const { tested } = dispatcher;
  if (pathOf(tested) === undefined) return new Obstacle(tested, "the tool's name is computed where it is tested");
  const scope = new DispatcherScope(module, dispatcher);
  const lookup = lookupOf(dispatcher, scope.uses, module, workspace) ?? defaultObstacle(dispatcher);
  if (lookup instanceof Obstacle) return lookup;
  const protocol = lookup?.protocol ?? chooseProtocol(dispatcher, scope.uses, module.checker);
  const sections = sectionsOf(dispatcher);
  return {
    ...module,
    workspace,
    settings,
    style: styleOf(module.source),
    dispatcher,
    scope,
    sections,
    lookup,
    protocol,
  };
}
