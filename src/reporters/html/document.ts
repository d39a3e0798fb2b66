import { createHash } from "node:crypto";
import { visible } from "../../plain.js";
import type { DebtReport } from "../../commands/report/model.js";

/** The report page's own code, as scripts/page.js has built it. */
export interface Page {
  script: string;
  style: string;
}

/** The report as one file. Its policy lets the browser run the page's own code, and load nothing at all. */
export function htmlDocument(report: DebtReport, { script, style }: Page): string {
  const policy = `default-src 'none'; img-src data:; script-src '${hashOf(script)}'; style-src '${hashOf(style)}'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="ratchetlint ${VERSION}">
<title>${asText(report.project)}: debt report</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript><p>This report draws itself with JavaScript. Allow it for this page, which needs no network.</p></noscript>
<script type="application/json" id="report">${asData(report)}</script>
<script>${script}</script>
</body>
</html>
`;
}

const hashOf = (code: string): string => `sha256-${createHash("sha256").update(code).digest("base64")}`;

const asText = (text: string): string => visible(text).replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const visibleLines = (text: string): string =>
  text
    .split(/\r\n|[\r\n]/)
    .map(visible)
    .join("\n");

/** Without a `<`, nothing in the data can end its element or open a comment. */
function asData(report: DebtReport): string {
  const json = JSON.stringify(report, (_key, value: unknown) =>
    typeof value === "string" ? visibleLines(value) : value,
  );
  return json.replaceAll("<", "\\u003c");
}
