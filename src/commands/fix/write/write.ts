import path from "node:path";
import type { Recorded } from "../../../check/record.js";
import { planUpdate } from "../../../check/update.js";
import { byCodePoint } from "../../../collections.js";
import { withLock } from "../../../project/files/lock.js";
import { writeAll } from "../../../project/files/write.js";
import { digestOf } from "../../../project/measure/cache.js";
import { withEdits, type Project } from "../../../project/project.js";
import type { State } from "../state.js";
import { baselineChanges, patchOf, sourceChanges, type FileRewrite } from "./changes.js";

export interface Written {
  /** With the new code and the new baselines. */
  project: Project;
  recorded: Recorded;
  patch: string;
  /** Where the patch was saved, as an absolute path. */
  savedAt: string | undefined;
}

/** Writes the code, the tightened baselines and the patch of both, all or none. A dry run only says what that would be. */
export async function write(state: State, dryRun: boolean): Promise<Written> {
  const { root, repository } = state.original;
  if (dryRun) return { ...(await prepare(state)), savedAt: undefined };
  return withLock(root, repository?.gitDir, async () => {
    const prepared = await prepare(state);
    const { changes, patch } = prepared;
    const name = `fix-${digestOf(patch).slice(0, 8)}.patch`;
    const savedAt =
      repository && state.workspace.texts.size > 0 ? path.join(repository.gitDir, "ratchetlint", name) : undefined;
    const writes = changes.map(({ file, after }) => ({ path: path.join(root, file), content: after }));
    writeAll(savedAt === undefined ? writes : [{ path: savedAt, content: patch }, ...writes]);
    return { ...prepared, savedAt };
  });
}

async function prepare(state: State): Promise<Omit<Written, "savedAt"> & { changes: FileRewrite[] }> {
  const { texts, findings } = await planUpdate(state.project);
  const sources = sourceChanges(state).sort((a, b) => byCodePoint(a.file, b.file));
  const changes = [...sources, ...baselineChanges(state, texts)];
  return {
    project: withEdits(state.project, texts),
    recorded: { paths: [...texts.keys()], texts, findings },
    patch: patchOf(changes, state.original.repository?.prefix ?? ""),
    changes,
  };
}
