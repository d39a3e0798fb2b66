import { readFileSync } from "node:fs";

/** The report page's own code, as scripts/page.js has built it. */
export interface Page {
  script: string;
  style: string;
}

export function readPage(): Page {
  const read = (name: string): string => readFileSync(new URL(name, import.meta.url), "utf8");
  return { script: read("page.js"), style: read("page.css") };
}
