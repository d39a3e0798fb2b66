import { readFileSync } from "node:fs";
import { count, plain } from "../plain.js";
import { gatherReport } from "../commands/report/gather.js";
import { htmlDocument, type Page } from "../reporters/html/document.js";
import { openOptions, type CacheFlags } from "./open.js";
import { requireWritable, writeOutput } from "./output-file.js";
import { print } from "./terminal.js";

export async function reportCommand(flags: CacheFlags & { output: string }): Promise<number> {
  requireWritable(flags.output);
  const report = await gatherReport(openOptions([], flags));
  writeOutput(flags.output, htmlDocument(report, readPage()));
  print(
    `Wrote ${plain(flags.output)}: ${count(report.debts.length, "debt")} in ${count(report.files.length, "file")}.\n`,
  );
  return 0;
}

function readPage(): Page {
  const read = (name: string): string => readFileSync(new URL(name, import.meta.url), "utf8");
  return { script: read("page.js"), style: read("page.css") };
}
