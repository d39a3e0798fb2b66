import { casesOf } from "../dispatch.js";
import type { Focus } from "../facts.js";
import type { Locate } from "../lines.js";
import { withFindableLinks } from "../links/signs.js";
import { measuredAbove } from "../measured.js";
import { linksTo, RESULT, type Claim, type Imported, type ToolFacts } from "../tool-facts.js";
import type { GoArm } from "./branchings.js";
import { dispatchOf } from "./dispatchers.js";
import type { File } from "./file.js";
import { countHandlers } from "./handlers.js";
import { claimedHandlers, claimedLabels, importOf } from "./links.js";
import { callOf, receiverOf } from "./nodes.js";
import { showsGoToolSigns } from "./signs.js";
import { toolFunctions } from "./tool-functions.js";
import { Values } from "./values.js";

export function toolFactsOf(file: File, focus: Focus, locate: Locate): ToolFacts {
  const values = Values.within(file);
  const tools = toolFunctions(file, values, focus);
  const { arms, otherLabels, missingDispatchers } = dispatchOf(file, values, tools, focus.dispatchers);
  const importedLabels = file.version >= 2 ? settleLabels(arms, file, values, focus) : [];
  const { handlers, imports } = countHandlers({ file, values, tools, arms }, focus.explain === true);
  const facts: ToolFacts = {
    handlers: measuredAbove(handlers, focus.statementsAbove, locate),
    cases: casesOf(arms, locate),
    otherLabels,
    missingDispatchers,
    links: linksTo("handler", [...tools.imported, ...imports]),
    importedLabels,
    offers: focus.offers ? offersOf(file, values, focus) : [],
    exportedLabels: claimedLabels(focus.claims ?? [], file, values),
  };
  return withFindableLinks(facts, file.text, focus, showsGoToolSigns);
}

/** Names each label by the value that another file was found to have for it, and gives those that have none yet. */
function settleLabels(arms: readonly GoArm[], file: File, values: Values, focus: Focus): [string, Imported[]][] {
  const known = new Map(focus.labelValues);
  const imported: [string, Imported[]][] = [];
  for (const label of arms.flatMap((arm) => arm.labels)) {
    const value = known.get(label.name);
    const source = importOf(callOf(label.node)?.args[0] ?? label.node, file, values);
    if (value !== undefined) label.name = value;
    else if (source) imported.push([label.name, [source]]);
  }
  return imported;
}

/** Any function of a package may be claimed, and any constant. */
function offersOf(file: File, values: Values, { statementsAbove }: Focus): string[] {
  return file.bindings.flatMap(({ kind, name, declaration }) => {
    const path = kind === "method" ? [receiverOf(declaration) ?? "", name.text] : [name.text];
    if (kind === "const") return JSON.stringify(claimedLabels([{ role: "label", path }], file, values));
    const claims = [path, [...path, RESULT]].map((each): Claim => ({ role: "handler", path: each }));
    const tools = { declared: claimedHandlers(claims, file, values), presumed: [], imported: [] };
    const { handlers, imports } = countHandlers({ file, values, tools, arms: [] }, false);
    const large = handlers.filter(({ value }) => value > statementsAbove).map(({ name: own, value }) => [own, value]);
    return large.length + imports.length > 0 ? JSON.stringify([path, large, imports]) : [];
  });
}
