import type { Gap, Named, Registry } from "../../registry/model.js";

/** The gap that may hide the definition or the handler of a name. `pack` is that of the half that was found. */
export function gapHiding(
  registry: Registry,
  part: "definitions" | "handlers",
  name: string,
  pack: string | null = null,
): Gap | undefined {
  return registry.gaps.find((gap) => {
    const hides = gap.hides === part || gap.hides === "everything" || (gap.hides === "dispatch" && part === "handlers");
    const isNear = gap.pack === null || pack === null || gap.pack === pack;
    return hides && isNear && (name.includes("*") || new RegExp(gap.shape).test(name));
  });
}

export interface Strangers<T> {
  /** Those that surely name no tool. */
  missing: T[];
  /** Those that may name a tool that is defined at run time. */
  doubtful: (T & { gap: Gap })[];
}

/** Sorts out the mentions that match no known tool, so that each is either an error or `unresolved`. */
export function strangers<T extends Named & { pack?: string | null; tools?: string[] }>(
  registry: Registry,
  mentions: readonly T[],
): Strangers<T> {
  const known = new Set([...registry.tools.map(({ name }) => name), ...registry.external]);
  const result: Strangers<T> = { missing: [], doubtful: [] };
  for (const mention of mentions.filter(({ name, tools = [] }) => !known.has(name) && tools.length === 0)) {
    const gap = gapHiding(registry, "definitions", mention.name, mention.pack);
    if (gap) result.doubtful.push({ ...mention, gap });
    else result.missing.push(mention);
  }
  return result;
}
