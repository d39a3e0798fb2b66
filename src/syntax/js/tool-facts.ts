import { casesOf } from "../dispatch.js";
import type { Focus } from "../facts.js";
import type { Locate } from "../lines.js";
import { withFindableLinks } from "../links/signs.js";
import { measuredAbove } from "../measured.js";
import { linksTo, type Imported, type LabelValue, type ToolFacts } from "../tool-facts.js";
import type { Arm } from "./branchings.js";
import { dispatchOf } from "./dispatchers.js";
import type { Dissector } from "./dissector.js";
import { isImported } from "./exports.js";
import { handlerOfArm, handlerOfUnit, withForwarded, type CountedHandler } from "./handlers.js";
import type { Module } from "./module.js";
import { dottedName, stringOf } from "./nodes.js";
import { offersOf } from "./offers.js";
import { References, type Referent } from "./references.js";
import { sightingsIn, type Script } from "./sightings.js";
import { showsToolSigns } from "./styles/signs.js";
import { tabledHandlers } from "./tables.js";
import { claimedFunctions, handlersOf, isUnit, toolFunctions, type Functions } from "./tool-functions.js";

export function toolFactsOf(module: Module, focus: Focus, locate: Locate, dissector?: Dissector): ToolFacts {
  const script = { module, references: new References(module), version: focus.version };
  const sightings = sightingsIn(script, focus.handlers);
  const declared = toolFunctions(script, sightings, focus);
  const packed = sightings.flatMap((sighting) => (sighting.isTable ? handlersOf(script, sighting) : []));
  const { sites, arms, otherLabels, missingDispatchers } = dispatchOf(script, {
    toolFunctions: new Set(declared.filter(isUnit)),
    packHandlers: new Set(packed.filter(isUnit)),
    named: focus.dispatchers,
    claimed: claimedFunctions(script, focus, "dispatcher"),
  });
  const functions = script.version >= 2 ? [...declared, ...tabledHandlers(script, sites)] : declared;
  const importedLabels = script.version >= 2 ? settleLabels(script, arms, focus) : [];
  const { handlers, imports } = withForwarded(script, [
    ...arms.map((arm) => handlerOfArm(module, arm)),
    ...[...new Set(functions.filter(isUnit))].map((unit) => handlerOfUnit(module, unit)),
  ]);
  const facts: ToolFacts = {
    handlers: measuredAbove(dissected(handlers, dissector), focus.statementsAbove, locate),
    cases: casesOf(arms, locate),
    otherLabels,
    missingDispatchers,
    links: [
      ...linksTo("handler", [...importsAmong(functions), ...imports]),
      ...linksTo("dispatcher", importsAmong(sites.reached)),
    ],
    importedLabels,
    offers: focus.offers ? offersOf(script, focus) : [],
    exportedLabels: (focus.claims ?? [])
      .filter(({ role }) => role === "label")
      .map(({ path }) => [path.join("."), labelValue(script.references.exported(path))]),
  };
  return withFindableLinks(facts, module.text, focus, showsToolSigns);
}

function dissected(handlers: CountedHandler[], dissector: Dissector | undefined): CountedHandler[] {
  return dissector ? handlers.map((each) => ({ ...each, anatomy: () => dissector.ofHandler(each) })) : handlers;
}

function importsAmong(functions: Functions): Imported[] {
  return functions.filter((found): found is Imported => !isUnit(found));
}

/** Names each label by its value where that is known, and gives those whose value is still to be found in another file. */
function settleLabels({ references }: Script, arms: readonly Arm[], focus: Focus): [string, Imported[]][] {
  const known = new Map(focus.labelValues);
  const imported: [string, Imported[]][] = [];
  for (const { labels, path } of arms) {
    for (const label of labels) {
      const value =
        known.get(label.name) ?? labelValue(dottedName(label.node) ? references.targetsOf(label.node, path) : []);
      if (typeof value === "string") label.name = value;
      else if (value.length > 0) imported.push([label.name, value]);
    }
  }
  return imported;
}

function labelValue(targets: readonly Referent[]): LabelValue {
  const [first] = targets;
  return (first && !isImported(first) ? stringOf(first) : undefined) ?? targets.filter(isImported);
}
