import { expect, test } from "vitest";
import { cutBody, TIED, Trial } from "./cut.js";

test("code that is written twice leaves in both places, though one would reach the limit", () => {
  const copy = `    for (const row of table.rows) {
      if (row.isOpen && row.size > 9) table.shrink(row, table.padding);
    }
`;
  const body = `${TIED}  if (arguments[1]) {\n${copy}  }\n  table.sort();\n  if (arguments[2]) {\n${copy}  }\n`;
  const { text, names } = cutBody("table", body, 12);
  expect(names).toHaveLength(1);
  expect(text.match(/row\.isOpen/g)).toHaveLength(1);
  expect(text.split(`${names[0]}(table);`)).toHaveLength(3);
});

test("of two cases that are alike, one does not leave alone while another case will do", () => {
  const move = (label, sign) => `    case "${label}": {
      const index = view.index ${sign} 1;
      if (index < 0 || index >= view.count) view.wrapAround(index);
      else view.select(index, event.source);
      view.scrollTo(view.index);
      view.paint();
      break;
    }
`;
  const body = `${TIED}  switch (event.type) {
${move("next", "+")}${move("previous", "-")}    case "resize": {
      for (const pane of view.panes) {
        pane.width = event.width > 80 ? event.width / 2 : event.width;
      }
      view.paint();
      break;
    }
    default:
      arguments[8](event);
  }
`;
  expect(cutBody("event, view", body, 13).names).toEqual(["handleResizeEvent"]);
});

test("a test that makes its function answer false leaves as a condition", () => {
  const body = `  if (
    a.size.width !== b.size.width ||
    a.size.height !== b.size.height ||
    a.size.depth !== b.size.depth
  ) {
    return false;
  }
${TIED}  return true;
`;
  expect(cutBody("a, b", body, 7).text).toContain("  if (haveDifferentSize(a, b)) {\n    return false;\n  }\n");
});

test("the test before a small element leaves, and the element stays", () => {
  const body = `${TIED}  return (
    <main title={arguments[1]}>
      {!page.settings.hidesFooter &&
        page.width > page.settings.narrowWidth &&
        page.count > 0 && (
          <Footer>
            {page.count}
          </Footer>
        )}
    </main>
  );
`;
  const { text } = cutBody("page", body, 7, "main.jsx");
  expect(text).toContain(
    "      {shouldShowFooter(page) && (\n        <Footer>\n          {page.count}\n        </Footer>\n      )}\n",
  );
});

test("a flag that only turns a piece on or off stays with the caller", () => {
  const body = `${TIED}
  // Report the failures
  if (isVerbose) {
    for (const failure of report.failures) {
      if (failure.isNew && failure.count > 1) report.print(failure.title, failure.count);
      report.mark(failure);
    }
  }
`;
  expect(cutBody("report, isVerbose", body, 7).text).toContain(
    "  if (isVerbose) {\n    reportFailures(report);\n  }\n",
  );
});

test("a piece does not leave the last word on its field to the caller", () => {
  const body = `${TIED}
  // Keep the cursor visible
  if (view.cursor < view.offset) view.offset = view.cursor;
  else if (view.cursor >= view.offset + view.height) view.offset = view.cursor - view.height + 1;

  view.offset = Math.max(0, Math.min(view.offset, view.lines.length - view.height));

  arguments[1].paint();
`;
  expect(cutBody("view", body, 6).text).toMatch(/\n\n {2}\w+\(view\);\n\n {2}arguments\[1\]\.paint\(\);\n/);
});

test("the end of the process stays in sight", () => {
  const body = `${TIED}  if (arguments[1]) {
    if (report.failures.length > 0 && report.isNew) console.log(report.title, report.failures.join(", "));
    if (report.warnings.length > 0 && report.isNew) console.log(report.title, report.warnings.join(", "));
    process.exit(1);
  }
`;
  expect(cutBody("report", body, 6).text).toMatch(/\(report\);\n {4}process\.exit\(1\);\n/);
});

test("a value is no twin of a condition, which may be turned into a boolean", () => {
  const all = "job.name && job.owner && job.queue && job.deadline && job.priority && job.payload";
  const body = `${TIED}  if (${all}) arguments[1]();\n  const ready: boolean = ${all};\n  return [ready, arguments[2]];\n`;
  const { text } = cutBody("job: any", body, 6, "main.ts");
  expect(text.match(/job\.payload/g)).toHaveLength(2);
  expect(text.match(/Boolean\(/g)).toHaveLength(1);
});

test("markup is no twin where white space in a string differs", () => {
  const element = (gap) => `<p title="one\n${gap}two">{job.a ? 1 : 2}{job.b ? 1 : 2}{job.c ? 1 : 2}</p>`;
  const body = `${TIED}  const wide = ${element("      ")};\n  arguments[1]();\n  const tight = ${element(" ")};\n  return [wide, tight, arguments[2]];\n`;
  const { text } = cutBody("job", body, 5, "main.jsx");
  expect(text.match(/one\n *two/g)).toEqual(["one\n      two", "one\n two"]);
});

test("a handler is not left to forward to a long piece, though that takes two pieces", () => {
  const steps = (name, count) => Array.from({ length: count }, (_, at) => `  job.${name}(${at});\n`).join("");
  const source = `export function run(job) {
  // Open the doors
${steps("open", 8)}
  // Paint the walls
${["isDry", "isDark", "isDone"].map((state) => `${steps("paint", 2)}  if (job.${state}) return "${state}";\n`).join("")}  return "wet";
}
`;
  const trial = new Trial({ "main.js": source }, { rule: "thin-execute", handlers: ["run"], max: 6 });
  expect(trial.debtsIn(trial.cut().text)).toEqual([]);
});
