import fs from "node:fs";
import path from "node:path";
import glob from "fast-glob";
import { describe, expect, test } from "vitest";
import { createProgram } from "../src/cli/program.js";
import { parseConfig } from "../src/project/config/parse.js";
import { fileRules, rules } from "../src/rules/index.js";
import { func } from "./support/code.js";
import { BIN, fixture, project, ROOT } from "./support/project.js";

const read = (file) => fs.readFileSync(path.join(ROOT, file), "utf8");
const pages = glob.sync(["*.md", "docs/**/*.md"], { cwd: ROOT });
const manual = pages.map(read).join("\n");
const { commands } = createProgram(() => undefined);
const blocksIn = (text, language) =>
  [...text.matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, "g"))].map(([, code]) => code);

/** The legacy server, committed, with the package and its peers installed. */
function installed() {
  const app = fixture("legacy-server").write({ ".gitignore": "node_modules\n" }).commit();
  fs.symlinkSync(BIN, app.at("node_modules/.bin").path("ratchetlint"));
  fs.symlinkSync(ROOT, app.path("node_modules/ratchetlint"));
  for (const name of ["eslint", "typescript-eslint", "vitest"])
    fs.symlinkSync(`${ROOT}/node_modules/${name}`, app.path(`node_modules/${name}`));
  return app;
}

describe("everything is documented", () => {
  test.each(rules)("$name has a page with every part and option", ({ name, options }) => {
    const page = read(`docs/rules/${name}.md`);
    const parts = ["## Why", "## Bad", "## Better", ...(Object.keys(options).length > 0 ? ["## Options"] : [])];
    expect(page.match(/^#+ .*/gm)).toEqual([`# ${name}`, ...parts]);
    for (const option of Object.keys(options)) expect(page.split("## Options")[1]).toContain(`\`${option}\``);
    expect(manual).toContain(`rules/${name}.md`);
  });

  test("every command and flag", () => {
    for (const command of commands) {
      expect(read("docs/commands.md")).toMatch(new RegExp(`^\\| \`${command.name()}\\b`, "m"));
      for (const { long } of command.options) expect(manual).toContain(`\`${long}`);
    }
  });

  test("every key of the config", () => {
    const keysOf = (schema) =>
      typeof schema === "object" && schema
        ? [...Object.keys(schema.properties ?? {}), ...Object.values(schema).flatMap(keysOf)]
        : [];
    const keys = new Set(keysOf(JSON.parse(read("dist/schema.json"))));
    expect(keys).toContain("hardCap");
    for (const { name } of rules) keys.delete(name);
    expect([...keys].filter((key) => !manual.includes(`\`${key}\``) && !manual.includes(`.${key}\``))).toEqual([]);
  });

  test.each(pages)("the links in %s lead somewhere", (page) => {
    const anchorsOf = (file) =>
      (read(file).match(/^#+ .*/gm) ?? []).map((line) =>
        line
          .toLowerCase()
          .replace(/^#+ |[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
    const links = [
      ...read(page)
        .replace(/```[^]*?```|`[^`]*`/g, "")
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    ];
    const broken = links.filter(([, target, anchor]) => {
      const file = target ? path.join(path.dirname(page), target) : page;
      return !fs.existsSync(path.join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

describe("the examples work", () => {
  test.each(pages.filter((page) => read(page).includes("```jsonc")))("the configs in %s", (page) => {
    for (const text of blocksIn(read(page), "jsonc"))
      expect(parseConfig(text.startsWith('"') ? `{${text}}` : text, page)).not.toEqual({});
  });

  test.each(fileRules)("$name reports its bad example and not its better one", ({ name }) => {
    const page = read(`docs/rules/${name}.md`);
    const [config = "{}"] = blocksIn(page, "jsonc");
    const rulesBroken = (code) =>
      project({ "a.ts": code, "ratchetlint.config.json": config })
        .report()
        .findings.map(({ rule }) => rule);
    expect(blocksIn(page, "ts").map(rulesBroken)).toEqual([[name], []]);
  });

  test("the JSON report has the fields that are shown", () => {
    const shown = JSON.parse(blocksIn(read("docs/commands.md"), "json")[0]);
    const report = project({ "a.ts": func("a", 16) }).report();
    expect(Object.keys(report)).toEqual(Object.keys(shown));
    expect(Object.keys(report.findings[0]).sort()).toEqual(Object.keys(shown.findings[0]).sort());
  });

  test("the ESLint configs", () => {
    for (const config of blocksIn(read("docs/eslint.md"), "js")) {
      const app = installed().write({ "eslint.config.mjs": config, "a.js": func("a", 16) });
      expect(app.spawn(process.execPath, ["node_modules/eslint/bin/eslint.js", "a.js"]).stdout).toContain(
        "ratchetlint/complexity",
      );
    }
  });

  test("the team's own test passes until a case is added", () => {
    const app = installed().write({ "inline-cases.test.js": blocksIn(read("docs/commands.md"), "js")[0] });
    const vitest = () => app.spawn(process.execPath, ["node_modules/vitest/vitest.mjs", "run"]);
    app.succeeds("init");
    expect(vitest().status).toBe(0);
    app.edit("src/server.ts", (text) => text.replace('case "list_labels":', '$& case "sneak":'));
    expect(vitest()).toMatchObject({ status: 1, stderr: expect.stringContaining("sneak") });
  });
});

describe("every command that is shown is run", () => {
  /** These tests take the commands from the page, and run them in a project that suits them. */
  const OWN_TESTS = {
    "docs/ci.md": { languages: ["yaml", "bash"], test: "test/package/recipes.test.js" },
    "docs/linters.md": { languages: ["bash"], test: "test/linters/recipes.test.js" },
    "docs/from-switch-to-packs.md": { languages: ["sh"], test: "test/fix/packs/guide.test.js" },
  };
  const isOurs = (line) => /^(npx )?ratchetlint\b/.test(line);
  const linesIn = (page) =>
    OWN_TESTS[page]?.languages.includes("sh") ? [] : blocksIn(read(page), "sh").flatMap((text) => text.match(/.+/g));

  test.each(pages.filter((page) => linesIn(page).some(isOurs)))("in %s", (page) => {
    const app = installed();
    app.succeeds("init");
    app.commit().git("update-ref refs/remotes/origin/main HEAD");
    for (const command of linesIn(page).filter(isOurs)) {
      const { status, stderr } = app.spawn("bash", ["-c", command], {
        PATH: `${app.path("node_modules/.bin")}:${process.env.PATH}`,
      });
      expect(status, `${command}\n${stderr}`).toBe(0);
    }
  });

  test("no other block holds one, unless its page has a test of its own", () => {
    const unrun = pages.flatMap((page) =>
      [...read(page).matchAll(/^```(\w*)\n([^]*?)^```$/gm)]
        .filter(([, language]) => language !== "sh" && !OWN_TESTS[page]?.languages.includes(language))
        .filter(([, language, code]) => ["bash", "yaml"].includes(language) || code.split("\n").some(isOurs))
        .map(([block]) => `${page}: ${block}`),
    );
    expect(unrun).toEqual([]);
    for (const [page, own] of Object.entries(OWN_TESTS)) expect(read(own.test)).toContain(page);
  });

  test("the others are the package's own scripts, or install its tarball", () => {
    const { scripts, version } = JSON.parse(read("package.json"));
    const exists = (line) => {
      const [, script] = /^npm (?:run )?([\w:]+)/.exec(line) ?? [];
      if (script === "install") return line.endsWith(`/ratchetlint-${version}.tgz`);
      return script ? script in scripts : fs.existsSync(path.join(ROOT, line.replace(/^node /, "").split(" ")[0]));
    };
    expect(pages.flatMap(linesIn).filter((line) => !isOurs(line) && !exists(line))).toEqual([]);
  });

  test("one that is named in a sentence has the flags that it is given there", () => {
    const wrong = commands.flatMap((command) => {
      const spans = manual.match(new RegExp(`\`(ratchetlint )?${command.name()} [^\`\\n]*\``, "g")) ?? [];
      const isKnown = (flag) => command.options.some(({ long }) => long === flag);
      return spans.filter((span) => !(span.match(/--[\w-]+/g) ?? []).every(isKnown));
    });
    expect(wrong).toEqual([]);
  });
});
