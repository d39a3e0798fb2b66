import type { Declared } from "../read/scope.js";
import type { Server } from "../read/server.js";
import type { Case } from "./cases.js";
import type { MovedDefinition, Definitions } from "./definitions.js";
import type { Destination } from "./destinations.js";
import type { RegistryFiles } from "./files.js";
import type { PackPlacement } from "./placement.js";
import type { HandlerSignature } from "./signature.js";
import type { Spelled } from "./spelling.js";

/** Everything that has been decided. Writing it out takes no further choice, and cannot fail but for a clash of names. */
export interface CaseMove {
  server: Server;
  files: RegistryFiles;
  signature: HandlerSignature;
  definitions: Definitions;
  /** The type of a definition, where the project has one. */
  definitionType: Spelled | undefined;
  /** The rows of the configured table. */
  grants: ReadonlyMap<string, string[]> | undefined;
  destinations: readonly Destination[];
  placement: PackPlacement;
  /** The file of each declaration that moves. */
  fileOf: ReadonlyMap<Declared, string>;
}

export const casesIn = (destinations: readonly Destination[]): Case[] => destinations.flatMap(({ cases }) => cases);

/** Pack by pack, and within each in the order of the list. */
export function definitionsIn(destinations: readonly Destination[]): MovedDefinition[] {
  return destinations.flatMap(({ cases }) =>
    cases.flatMap(({ definitions }) => definitions).sort((a, b) => a.element.pos - b.element.pos),
  );
}
