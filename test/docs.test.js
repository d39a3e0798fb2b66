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
    expect(page.match(/^#+ .*/gm)).toEqual([`# ${name}`, "## Why", "## Bad", "## Better", "## Options"]);
    for (const option of Object.keys(options)) expect(page.split("## Options")[1]).toContain(`| \`${option}\``);
    expect(manual).toContain(`rules/${name}.md`);
  });

  test("every command and flag", () => {
    for (const command of createProgram(() => undefined).commands) {
      expect(read("docs/commands.md")).toMatch(new RegExp(`\`ratchetlint \\[?${command.name()}`));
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

  const commandsIn = (page) =>
    blocksIn(read(page), "sh").flatMap((block) => block.match(/^(npx )?ratchetlint\b.*/gm) ?? []);
  test.each(pages.filter((page) => commandsIn(page).length > 0))("the commands in %s", (page) => {
    const app = installed();
    app.succeeds("init");
    app.commit().git("update-ref refs/remotes/origin/main HEAD");
    for (const command of commandsIn(page)) {
      const { status, stderr } = app.spawn("bash", ["-c", command], {
        PATH: `${app.path("node_modules/.bin")}:${process.env.PATH}`,
      });
      expect(status, `${command}\n${stderr}`).toBe(0);
    }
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
    const app = installed().write({ "inline-cases.test.js": blocksIn(read("docs/library.md"), "js")[0] });
    const vitest = () => app.spawn(process.execPath, ["node_modules/vitest/vitest.mjs", "run"]);
    app.succeeds("init");
    expect(vitest().status).toBe(0);
    app.edit("src/server.ts", (text) => text.replace('case "list_labels":', '$& case "sneak":'));
    expect(vitest()).toMatchObject({ status: 1, stderr: expect.stringContaining("sneak") });
  });
});
