import path from "node:path";
import { examine } from "../../check/check.js";
import { scopeNotices } from "../../check/notices.js";
import { readBaselines } from "../../project/baselines/files.js";
import { layersIn } from "../../project/config/layers.js";
import { requireFiles, withProject, type OpenOptions, type Project } from "../../project/project.js";
import { unlessRefused } from "./configs.js";
import { fileRowsOf } from "./files.js";
import type { DebtReport } from "./model.js";
import { withNested, type NestedReport } from "./nested.js";
import { mainlineOf, historyOf } from "./past.js";
import { reportOn } from "./rule.js";
import { toolsOf } from "./tools.js";

/**
 * Reports on a project. A monorepo is one whole, so it takes in the projects below that extend a config,
 * and all of them where the project has no file of its own.
 */
export function gatherReport(options: OpenOptions): Promise<DebtReport> {
  return withProject(options, async (project) => {
    const { files, nested } = project.scope;
    const isMember = (folder: string): boolean => files.length === 0 || extendsConfig(project, folder);
    const members = nested.filter(isMember);
    if (members.length === 0) {
      requireFiles(project);
      return ownReport(project);
    }
    const reports: NestedReport[] = [];
    for (const folder of members) {
      reports.push({ folder, report: await gatherReport({ ...options, root: path.resolve(project.root, folder) }) });
    }
    const scope = { ...project.scope, nested: nested.filter((folder) => !members.includes(folder)) };
    const own = await ownReport({ ...project, scope });
    return withNested(own, reports, own.head ? await mainlineOf(project.root) : []);
  });
}

function extendsConfig({ tree }: Project, folder: string): boolean {
  const layers = unlessRefused(() => layersIn({ stored: (file) => tree.stored(path.posix.join(folder, file)) }));
  return layers !== undefined && layers.length > 1;
}

async function ownReport(project: Project): Promise<DebtReport> {
  const today = Math.floor(Date.now() / 1000);
  const [{ found, ledgers }, past] = await Promise.all([
    examine(project, readBaselines(project)),
    historyOf(project, today),
  ]);
  const parts = [...past.versions.keys()].map((rule) => reportOn(rule, { project, found, ledgers, past, today }));
  const debts = parts.flatMap((part) => part.debts);
  return {
    project: path.basename(project.root),
    made: today,
    head: past.head,
    history: past.history,
    rules: parts.map(({ trend }) => trend),
    ...fileRowsOf(project, found, debts, past.churn),
    debts,
    accepted: parts.flatMap(({ accepted }) => accepted),
    tools: await toolsOf(project, found, debts),
    notices: scopeNotices(project),
  };
}
