import { depsObject } from "./deps-object.js";
import { grantParity } from "./grant-parity.js";
import { handlerParity } from "./handler-parity.js";
import { mirrors } from "./mirrors.js";
import { noSilentSkip } from "./no-silent-skip.js";
import type { RegistryRule } from "./rule.js";
import { schemaParity } from "./schema-parity.js";
import { toolCapability } from "./tool-capability.js";
import { toolDescription } from "./tool-description.js";
import { toolLists } from "./tool-lists.js";
import { toolNames } from "./tool-names.js";
import { toolRegistered } from "./tool-registered.js";
import { toolsInPacks } from "./tools-in-packs.js";
import { unresolved } from "./unresolved.js";

export const registryRules: readonly RegistryRule[] = [
  toolNames,
  handlerParity,
  schemaParity,
  toolDescription,
  depsObject,
  toolsInPacks,
  toolRegistered,
  noSilentSkip,
  grantParity,
  toolCapability,
  toolLists,
  mirrors,
  unresolved,
];
