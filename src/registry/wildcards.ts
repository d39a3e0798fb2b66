/** A regular expression for the names that have these parts in order, with anything between them. */
export function shapeOf(parts: readonly string[]): string {
  return `^${parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join(".*")}$`;
}

/** Whether a tool's name fits a pattern in which `*` stands for any run of characters. */
export function matches(pattern: string, name: string): boolean {
  return pattern.includes("*") ? new RegExp(shapeOf(pattern.split(/\*+/))).test(name) : pattern === name;
}

export function matchesAny(patterns: readonly string[] | undefined, name: string): boolean {
  return patterns?.some((pattern) => matches(pattern, name)) ?? false;
}
