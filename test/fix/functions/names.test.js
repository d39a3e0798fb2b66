import { expect, test } from "vitest";
import { cut, cutBody, TIED } from "./cut.js";

const cutOf = (parameters, body, max = 7) => cutBody(parameters, body, max);

test.each([
  ["Error loading A2A agent: ", "loadA2aAgent"],
  ["Failed to write the lock file. ", "writeLockFile"],
])("a `try` is named after what its `catch` says has failed: %s", (message, name) => {
  const body = `${TIED}
  try {
    for (const part of job.parts) if (part.isOpen && part.size > 9) job.take(part);
  } catch (error) {
    console.warn("${message}" + error);
  }
`;
  expect(cutOf("job", body, 6).names).toEqual([name]);
});

test("a loop's body is given its item, and not the index", () => {
  const body = `${TIED}
  for (let i = 0; i < arguments[1]; i++) {
    const row = rows[i];
    if (row.isOpen && row.size > 9) row.shrink();
    if (row.isClosed || row.size < 2) row.grow();
  }
`;
  expect(cutOf("rows", body).text).toContain("    const row = rows[i];\n    processRow(row);\n");
});

test("a flag that a case sets last stays with the case", () => {
  const body = `  let changed = false;
  switch (event.type) {
    case "resize":
      if (event.width > 9 && event.width < 99) view.widen(event);
      if (event.height > 9 && event.height < 99) view.heighten(event);
      changed = true;
      break;
  }
${TIED}  return changed;
`;
  expect(cutOf("event, view", body).text).toMatch(/ {6}handleResize\w*\(event, view\);\n {6}changed = true;\n/);
});

test("tests that answer false go on answering false", () => {
  const body = `  if (rule.mode !== arguments[2]) return false;

  if (rule.tool && rule.tool !== call.tool) return false;
  if (rule.server && rule.server !== call.server) return false;

${TIED}  return true;
`;
  const { text } = cutOf("rule, call", body);
  expect(text).toContain("if (!passesRuleCheck(rule, call)) return false;");
  expect(text).toContain("call.server) return false;\n  return true;\n}");
});

test("the end of a function is not named as its opposite", () => {
  const source = `export function startRecording(options) {
${TIED}
  options.a?.(1);
  options.b?.(2);
  options.c?.(3);
  options.d?.(4);
  options.e?.(5, 6, 7, 8, 9, "and enough more for the code to be worth a function of its own");
}
`;
  expect(cut({ "main.js": source }, { max: 6 }).names).toEqual(["finishStartingRecording"]);
});

test("a named function in a handler is not left to call another with all its code", () => {
  const steps = Array.from({ length: 8 }, (_, index) => `    bytes.push(input.at(${index}) + offset);\n`).join("");
  const source = `export function runTool(args) {
  const toBytes = (input, offset, bytes) => {\n${steps}  };
  return toBytes(args.text, 1, []);
}
`;
  const { text = "" } = cut({ "main.js": source }, { rule: "thin-execute", max: 4, handlers: ["runTool"] });
  expect(text).not.toMatch(/=> \{\n.*\n {2}\};/);
});

const WORK = `
      if (job.size > 9 && job.size < 99) view.widen(job);
      if (job.age > 9 || job.isOld) view.fade(job);
`;

test.each([
  ['job.type === "output.item.added"', 7, "handleOutputItemAdded"],
  ['job.type === "add" || job.type === "remove"', 8, "handleAddOrRemoveJob"],
  ['(job.key === "up" || job.key === "down" || job.key === "left") && job.tailRequest', 10, "handleTailRequest"],
])("the branch of `%s` is named after all that leads to it", (condition, max, name) => {
  const body = `${TIED}  if (${condition}) {${WORK}  } else arguments[2]();\n`;
  expect(cutOf("job, view", body, max).names).toEqual([name]);
});

test("a default that shares its code with a case is named after the case", () => {
  const body = `${TIED}  switch (job.type) {\n    case "error":\n    default:${WORK}  }\n  arguments[2]();\n`;
  expect(cutOf("job, view", body, 6).names).toEqual(["handleErrorJob"]);
});

test("a piece that only repeats one call is named after it", () => {
  const body = `${TIED}
  if (tools.canRead && tools.canEdit) addGuideline("Read a file before you edit it");
  if (tools.canWrite || tools.canMove) addGuideline("Write only what is new");

  arguments[2]();
`;
  expect(cutOf("tools", body, 5).names).toEqual(["addGuidelines"]);
});

test("a row of tests is cut where its group ends", () => {
  const rung = (key) => `  if (keys.matches(data, "${key}")) {\n    editor.${key}();\n    return;\n  }\n\n`;
  const rungs = ["submit", "deleteLeft", "deleteRight", "deleteWord", "deleteLine", "yank"].map(rung).join("");
  const { text, names } = cutOf("data, keys, editor", `${rungs}${TIED}`, 8);
  expect(names).toEqual(["handleDeleteInput"]);
  expect(text.slice(text.indexOf("function handleDeleteInput")).match(/(?<=data, ")\w+/g)).toEqual([
    "deleteLeft",
    "deleteRight",
    "deleteWord",
    "deleteLine",
  ]);
});

test("a piece that gives a value is named after it, not after its test", () => {
  const body = `${TIED}
  let tempFolder = system.temp;
  if (system.platform === "win32" && system.appData) {
    if (!system.exists(system.appData) && system.canWrite) system.create(system.appData);
    tempFolder = system.appData;
  }

  arguments[2](tempFolder);
`;
  expect(cutOf("system", body, 5).names).toEqual(["resolveTempFolder"]);
});

test("a piece does not stop before its result is finished", () => {
  const body = `${TIED}
  let label = place.isHome && place.path ? "~" + place.path.slice(place.home.length) : place.path || "nowhere";

  if (place.branch) label += " on the branch " + place.branch;

  if (place.session) label += " in the session " + place.session;

  arguments[2](label);
`;
  expect(cutOf("place", body, 6).text).toContain("const label = ");
});

test("a variable that only the other branch has set is no parameter", () => {
  const body = `${TIED}  let code;
  if (arguments[2]) {
    code = arguments[2];
  } else {
    const answer = server.ask("for the code that the browser has sent to the callback");
    if (answer && answer.isValid && answer.code) code = answer.code;
  }
  return [code, arguments[1]];
`;
  expect(cutOf("server", body, 6).text).toMatch(/code = \w+\(server\);/);
});

const namesIn = (source, max = 7) => cut({ "main.js": source }, { max }).names;

test.each([
  ["saveImage", 'process.platform === "win32"', "saveImageOnWindows"],
  ["run", "fs.existsSync(job.lockFile)", "handleExistingLockFile"],
  ["run", "Array.isArray(job.testResults)", "handleTestResults"],
  ["run", "!job.noPreviewImage", "handlePreviewImage"],
])("in %s, the branch of `%s` is %s", (name, condition, expected) => {
  const source = `export function ${name}(job, view) {\n${TIED}\n  if (${condition}) {${WORK}  } else arguments[8]();\n}\n`;
  expect(namesIn(source)).toEqual([expected]);
});

test("a piece is named after what it first says that it does", () => {
  const body = `${TIED}\n  if (arguments[8]) {\n      console.log("Resizing the views...");${WORK}  }\n`;
  expect(cutOf("job, view", body).names).toEqual(["resizeViews"]);
});

test("a function that a factory makes is not said to create", () => {
  const source = `export function createReadTool(view) {
  return function (job) {
${TIED}    try {
      arguments[8]();
      arguments[9]();
      arguments[10]();
    } catch (error) {${WORK}    }
  };
}
`;
  expect(namesIn(source)).toEqual(["handleReadError"]);
});

test.each([
  ["atLineEnd", "isAtLineEnd"],
  ["rowIsEmpty", "isRowEmpty"],
  ["isNative", "isNativeCommand"],
])("the test that sets `%s` is %s", (variable, name) => {
  const body = `${TIED}  const ${variable} =
    command.length > 0 &&
    command.length < 99 &&
    (command.startsWith("first-of-them") || command.startsWith("second-of-them") || command.endsWith("!"));
  return arguments[8](${variable});
`;
  const source = `export function run(command: string) {\n${body}}\n`;
  expect(cut({ "main.ts": source }, { max: 7 }).names).toEqual([name]);
});

test("a name does not differ from another by a capital alone", () => {
  const body = `${TIED}\n  // Look up views${WORK}`;
  expect(cutOf("job, view", body).names).toEqual(["lookUpViews"]);
  expect(cutOf("job, view, lookupViews", body).names).toEqual([expect.not.stringMatching(/^lookupViews$/i)]);
});

test.each([
  ["Extract and emit the totals", "emitTotals"],
  ["Draw the table row by row", "drawTable"],
  ["Return a summary of the rows", "buildSummaryOfRows"],
  ["2. Then shrink the rows", "shrinkRows"],
])("a piece is named after its comment: %s", (comment, name) => {
  const body = `${TIED}
  // ${comment}
  for (const row of table.rows) {
    if (row.isOpen && row.size > 9) table.take(row, table.padding);
  }
`;
  expect(cutOf("table", body, 6).names).toEqual([name]);
});

test.each([
  ['letter === " " || letter === "\\t" || letter === "\\n" || letter === "\\r"', "isWhitespace"],
  ['process.env.KITTY_ID || letter === "kitty" || letter.includes("xterm-kitty")', "isKitty"],
  ['letter && typeof letter === "object" && "code" in letter && letter.code === "ENOENT"', "isEnoentLetter"],
])("a condition is named after what it looks for: %s", (condition, name) => {
  const body = `${TIED}  if (${condition}) arguments[1].count++;\n`;
  expect(cutOf("letter", body).names).toEqual([name]);
});

test("a variable that is compared with the word true gives its own name", () => {
  const body = `${TIED}  if (arguments[1].CLOUD_SHELL === "true") {
    if (env.project && env.region) env.connect(env.project, env.region);
    if (env.token || env.key) env.signIn(env.token, env.key);
  }
`;
  expect(cutOf("env", body).names).toEqual([expect.not.stringContaining("True")]);
});

test("a width and a height are a size", () => {
  const body = `  let targetWidth = image.width;
  let targetHeight = image.height;
  if (image.width > 900 || image.height > 900) {
    targetWidth = image.isWide ? 900 : 450;
    targetHeight = image.isWide ? 450 : 900;
  }

${TIED}  return arguments[1](targetWidth, targetHeight);
`;
  expect(cutOf("image", body, 6).names).toEqual(["resolveTargetSize"]);
});

test("a branch is named after the first progress that it logs", () => {
  const body = `${TIED}  if (arguments[1] === "y") {
    console.log("");
    console.log("Deleting branches...");
    for (const branch of repo.branches) if (branch.isMerged && !branch.isCurrent) repo.drop(branch);
    repo.prune();
  }
`;
  expect(cutOf("repo", body).names).toEqual(["deleteBranches"]);
});

test("the `switch` that ends a function is that function for one value", () => {
  const source = `export function getLabel(model) {
${TIED}
  switch (model) {
    case "small":
      return "The small one";
    case "large":
      return "The large one";
    default:
      return model;
  }
}
`;
  expect(cut({ "main.js": source }, { max: 6 }).names).toEqual(["getLabelForModel"]);
});

test.each([
  ["console.log(row.title, row.size)", "printRows"],
  ["lines.push(`${row.title}: ${row.size}`)", "appendRows"],
])("a piece that gives nothing is not said to format: %s", (action, name) => {
  const body = `${TIED}
  // Format the rows
  for (const row of table.rows) {
    if (row.isOpen && row.size > 9) ${action};
  }
`;
  expect(cutOf("table, lines", body, 6).names).toEqual([name]);
});

test("a case that only adds to a list is named after that", () => {
  const body = `${TIED}  if (arguments[1].type === "message") {
    parts.push(entry.role);
    if (entry.text && entry.isShown) parts.push(entry.text);
    if (entry.command) parts.push(entry.command);
  }
`;
  expect(cutOf("entry, parts", body).names).toEqual([expect.stringMatching(/^appendMessage\w*Parts$/)]);
});

test("a question does not take a word from its function", () => {
  const source = `export function pressButton(x, top, height) {
  const isThumbHit =
    x >= top - 1 &&
    x < top + height + 1 &&
    (height > 1 || x === top);
${TIED}  return isThumbHit ? 1 : arguments[8];
}
`;
  expect(cut({ "main.js": source }, { max: 6 }).names).toEqual(["computeIsThumbHit"]);
});
