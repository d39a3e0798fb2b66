import { leadsTo, loadedBy } from "../imports/graph.js";
import type { Guarantee } from "./verify.js";

/** Imports of types alone load nothing. A cycle that was there and only gains a member is not new. */
export const noNewCycle: Guarantee = ({ plan }, { workspace: before }, { workspace: after }) => {
  const files = [...plan.changes.keys()];
  const old = files.filter((file) => before.has(file));
  const wasInCycle = (imported: string): boolean =>
    old.some((file) => loadedBy(before, file).includes(imported) && leadsTo(before, imported, file));
  for (const file of files) {
    const known = before.has(file) ? loadedBy(before, file) : [];
    // A cycle from an old file through a new one is judged at the import that leaves the new one.
    const added = loadedBy(after, file).filter(
      (each) => !known.includes(each) && (before.has(each) || !old.includes(file)),
    );
    const closes = (each: string): boolean =>
      before.has(each) ? !wasInCycle(each) && leadsTo(after, each, file) : loadedBy(after, each).includes(file);
    const closing = added.find(closes);
    if (closing !== undefined) return `It would make an import cycle between ${file} and ${closing}.`;
  }
  return undefined;
};
