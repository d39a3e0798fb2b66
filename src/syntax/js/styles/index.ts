import { decoratedMethods } from "./decorated-methods.js";
import { definitionObjects } from "./definition-objects.js";
import { namedHandlers } from "./named-handlers.js";
import { packs } from "./packs.js";
import { registeringCalls } from "./registering-calls.js";
import type { Style } from "./style.js";
import { toolClasses } from "./tool-classes.js";
import { toolFactories } from "./tool-factories.js";
import { toolFiles } from "./tool-files.js";
import { wrappers } from "./wrappers.js";

/** A framework joins by adding its file here. */
export const STYLES: readonly Style[] = [
  ...definitionObjects,
  ...toolClasses,
  ...toolFactories,
  ...registeringCalls,
  ...wrappers,
  ...decoratedMethods,
  ...toolFiles,
  ...packs,
  ...namedHandlers,
];
