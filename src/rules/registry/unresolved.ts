import type { Gap, Listing, Registry, Tool, ToolList } from "../../registry/model.js";
import type { Debt } from "../rule.js";
import { strangers } from "./doubts.js";
import { BY_NAME, debt, distinct, numbered, where } from "./rule.js";
import type { RegistryRule } from "./rule.js";

const WRITE_IT_OUT = "Write it out as a literal, a constant or a spread of those, so that it can be checked.";

const HIDDEN: Record<Gap["hides"], { message: (name: string) => string; help: string }> = {
  definitions: { message: (name) => `${name} defines tools whose names are computed at run time`, help: WRITE_IT_OUT },
  handlers: {
    message: (name) => `${name} picks handlers at run time, so a missing one goes unnoticed`,
    help: WRITE_IT_OUT,
  },
  grants: { message: (name) => `${name} has grants that are computed at run time`, help: WRITE_IT_OUT },
  everything: {
    message: (name) => `${name} may define and handle tools that cannot be read from its source`,
    help: WRITE_IT_OUT,
  },
  dispatch: {
    message: (name) => `Nothing was found that runs ${name} or any other tool`,
    help: "Add the dispatcher's file to the registry's `files`, or name it under `rules.inline-cases.dispatchers`.",
  },
  registration: {
    message: (name) => `${name} loads code that cannot be followed, so an unregistered tool goes unnoticed`,
    help: "Import it by a literal path that the nearest tsconfig.json resolves.",
  },
};

const UNPARSED = {
  message: (name: string) => `${name} cannot be checked because of a syntax error`,
  help: "Fix the syntax.",
};

export const unresolved: RegistryRule = {
  ...BY_NAME,
  name: "unresolved",
  summary: "What the registry checks could not read, because it is computed at run time",
  rationale:
    "ratchetlint never runs your code. What it cannot read it reports here, and neither as missing nor as fine. Write the value out to have it checked, or freeze the finding to accept the blind spot.",
  level: "warn",
  options: {},
  applies: ({ registries = [], mirrors = [] }) => registries.length + mirrors.length > 0,
  debts: ({ registries, mirrors }) =>
    distinct([...registries.flatMap(inRegistry), ...mirrors.flat().flatMap(inListing)]),
};

function inRegistry(registry: Registry): Debt[] {
  const { gaps, tools, handlers, lists, grants, capabilityList, packs } = registry;
  const rows = grants ? [...grants.entries, ...packs.flatMap((pack) => pack.grants)] : [];
  const places = new Map(gaps.map((gap) => [`${where(gap)}:${gap.head.column}:${gap.hides}`, gap]));
  const relevant = [...places.values()].filter(({ hides }) => hides !== "grants" || grants);
  return [
    ...numbered(
      relevant.map((gap) => {
        const { message, help } = gap.unparsed ? UNPARSED : HIDDEN[gap.hides];
        return debt(gap, gap.hides, message(gap.name), help);
      }),
    ),
    ...tools.flatMap((tool) => inTool(tool, registry.checkedTags)),
    ...[...lists, grants, capabilityList].flatMap((listing) => (listing ? inListing(listing) : [])),
    ...lists.flatMap((list) => inTier(list, registry)),
    ...rows
      .filter((row) => row.grants === null)
      .map((row) => debt(row, "grants", `The grants of ${row.name} are computed at run time`, WRITE_IT_OUT)),
    ...strangers(registry, [...handlers, ...rows, ...lists.flatMap(({ entries }) => entries)]).doubtful.map((mention) =>
      debt(
        mention,
        "tool",
        `${mention.name} matches no known tool, but may be one that ${mention.gap.name} defines at run time`,
        `Check its spelling. To have that checked for you, write out the names at ${where(mention.gap)}.`,
      ),
    ),
  ];
}

function inTool(tool: Tool, checkedTags: string[]): Debt[] {
  const computed = [
    ...(tool.description === null ? ["description"] : []),
    ...(tool.schema?.rest === "partial" ? ["schema"] : []),
    ...checkedTags.filter((key) => tool.tags[key] === null),
  ];
  return [
    ...computed.map((part) => debt(tool, part, `The ${part} of ${tool.name} is computed at run time`, WRITE_IT_OUT)),
    ...tool.handlers
      .filter(({ statements }) => statements === null)
      .map((handler) =>
        debt(
          handler,
          "handler",
          `The code that handles ${tool.name} could not be found`,
          "Refer to a function of this project, so that its arguments can be checked.",
        ),
      ),
  ];
}

/** A tool that lacks the `mutating` key is no writer, unless nothing bears that out. */
function inTier(list: ToolList, { tools, mutatingKey: key }: Registry): Debt[] {
  if (list.mutating === null || key === null) return [];
  if (!tools.some(({ tags }) => key in tags)) {
    const message = `No tool has the key ${key}, by which ${list.name} is checked`;
    return [debt(list, "mutating", message, "Correct the registry's `mutating.key`, or set that key on the tools.")];
  }
  if (list.mutating === "all" || !key.endsWith("readOnlyHint")) return [];
  const members = new Set(list.entries.flatMap((entry) => entry.tools).filter((name) => !list.except.includes(name)));
  return tools
    .filter(({ name, tags, mutating }) => members.has(name) && !mutating && !(key in tags))
    .map((tool) =>
      debt(
        tool,
        key,
        `${tool.name} is in ${list.name}, but has no ${key}`,
        "Set it: clients take a tool without it to write.",
      ),
    );
}

function inListing({ name, unread }: Listing<unknown>): Debt[] {
  return numbered(
    unread.map((site) =>
      site.unparsed
        ? debt({ ...site, name }, "entries", UNPARSED.message(name), UNPARSED.help)
        : debt({ ...site, name }, "entries", `${name} has entries that are computed at run time`, WRITE_IT_OUT),
    ),
  );
}
