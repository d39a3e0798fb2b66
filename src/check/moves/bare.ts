import { groupBy } from "../../collections.js";
import type { Project } from "../../project/project.js";
import { blanked, withoutQualifiers } from "../../syntax/tokens.js";
import { textAt, type Excerpt } from "./originals.js";

/**
 * The text of each excerpt without its types, and without what stands before a dot.
 * That is what stays the same when JavaScript gains types, a method becomes a function, or a handler changes its form.
 */
export async function bareTexts(project: Project, excerpts: readonly Excerpt[]): Promise<Map<Excerpt, string>> {
  const texts = new Map<Excerpt, string>();
  for (const [tree, inTree] of groupBy(excerpts, (excerpt) => excerpt.tree)) {
    const byFile = groupBy(inTree, ({ file }) => file);
    const side = { tree, settings: project.settings };
    const facts = await project.measurer.outline(side, [...byFile.keys()], { composition: true });
    for (const [file, inFile] of byFile) {
      const untyped = blanked(tree.read(file) ?? "", facts.get(file)?.composition?.types ?? []);
      for (const excerpt of inFile) texts.set(excerpt, withoutQualifiers(textAt(untyped, excerpt.spans)));
    }
  }
  return texts;
}
