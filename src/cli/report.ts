import { count, plain } from "../plain.js";
import { gatherReport } from "../commands/report/gather.js";
import { readPage } from "../commands/report/page.js";
import { requireFiles, withProject } from "../project/project.js";
import { htmlDocument } from "../reporters/html/document.js";
import { openOptions, type CacheFlags } from "./open.js";
import { requireWritable, writeOutput } from "./output-file.js";
import { print } from "./terminal.js";

export async function reportCommand(flags: CacheFlags & { output: string }): Promise<number> {
  requireWritable(flags.output);
  const report = await withProject(openOptions([], flags), (project) => {
    requireFiles(project);
    return gatherReport(project);
  });
  writeOutput(flags.output, htmlDocument(report, readPage()));
  print(
    `Wrote ${plain(flags.output)}: ${count(report.debts.length, "debt")} in ${count(report.files.length, "file")}.\n`,
  );
  return 0;
}
