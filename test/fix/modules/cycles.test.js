import { expect, test } from "vitest";
import { calendar, expectSameOutput, split } from "./split.js";

const ZONE = 'import { zone } from "./zone.mjs";';
const BACK = 'import { calendar } from "./calendar.mjs";\n';
const entering = (file) =>
  `import("./${file}").then(() => import("./calendar.mjs")).then((all) => console.log(all.calendar()))`;

test.each(["calendar.mjs", "zone.mjs"])("a new module may join a cycle that is entered at %s", (entry) => {
  const files = {
    "calendar.mjs": calendar({ above: ZONE, uses: "zone" }),
    "zone.mjs": `${BACK}export const zone = 1;\nexport const today = () => calendar();\n`,
  };
  const texts = expectSameOutput(files, "calendar.mjs", entering(entry));
  expect(texts["parse-date.mjs"]).toContain(ZONE);
  expect(texts["calendar.mjs"]).not.toContain("zone.mjs");
});

test.each([
  ["directly", "calendar();"],
  ["through a function", "const today = () => calendar();\ntoday();"],
  ["through a method", "class Clock {\n  today() {\n    calendar();\n  }\n}\nnew Clock().today();"],
  ["through a getter", "const clock = {\n  get today() {\n    return calendar();\n  },\n};\nconst day = clock.today;"],
  ["through a barrel, by another name", 'import * as all from "./index.mjs";\nall.month();'],
])("what a cycle calls %s as it loads stays", (_name, code) => {
  const files = {
    "calendar.mjs": calendar({ above: 'import "./zone.mjs";' }),
    "zone.mjs": `${BACK}${code}\n`,
    "index.mjs": 'export { calendar as month } from "./calendar.mjs";\n',
  };
  expect(split(files, "calendar.mjs")).toMatch(
    /`parseDate` \(line 2\) is used by an import cycle while the file loads/,
  );
});

test("a method that nothing calls as it loads holds nothing back", () => {
  const zone = `${BACK}class Clock {\n  today() {\n    calendar();\n  }\n}\nexport const clock = new Clock();\n`;
  const files = { "calendar.mjs": calendar({ above: 'import "./zone.mjs";' }), "zone.mjs": zone };
  expect(split(files, "calendar.mjs")).toHaveProperty(["parse-date.mjs"]);
});

test("an import stays where a class of the cycle would lose its base without it", () => {
  const files = {
    "calendar.mjs": calendar({
      above: `${ZONE}\nimport { Base } from "./base.mjs";`,
      uses: "zone",
      below: "Base.name;\n",
    }),
    // Entered here, the base is ready first. Entered at base.mjs, this would run before it.
    "zone.mjs": 'import { Base } from "./base.mjs";\nexport class zone extends Base {}\n',
    "base.mjs": `${BACK}${ZONE}\nexport class Base {}\n`,
  };
  const texts = expectSameOutput(files, "calendar.mjs", entering("calendar.mjs"));
  expect(texts["calendar.mjs"]).toContain('import "./zone.mjs"; // Keeps the order of loading.');
});

test("a module that reads the environment still loads after the one that sets it", () => {
  const above = `${ZONE}\nimport { day } from "./day.mjs";`;
  const files = {
    "calendar.mjs": calendar({ above, uses: "zone", below: "console.log(day);\n" }),
    "zone.mjs": 'process.env.DAY = "Monday";\nexport const zone = 1;\n',
    "day.mjs": "export const day = process.env.DAY;\n",
  };
  expectSameOutput(files, "calendar.mjs", entering("calendar.mjs"));
});

test("an import that the compiler erases is not kept for its effects", () => {
  const above = 'import { Zone } from "./zone";\nimport { log } from "./log";';
  const files = {
    "calendar.ts": calendar({ above, uses: "{} as Zone", below: "log();\n" }),
    "zone.ts": "console.log(1);\nexport class Zone {}\n",
    "log.ts": "console.log(2);\nexport const log = () => 1;\n",
  };
  expect(split(files, "calendar.ts")["calendar.ts"]).not.toContain("./zone");
});
