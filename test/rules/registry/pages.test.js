import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parseConfig } from "../../../src/project/config/parse.js";

import { registryRules } from "../../../src/rules/registry/index.js";
import { debtsOf, definition, pack } from "../../registry/project.js";

/** What a page leaves to the reader: the config, the code before its blocks, and other files. */

const MAIN = "src/main.ts";
const registry = (entry) => ({ registries: [entry] });

const SETTINGS = {
  "deps-object": { config: registry({ capability: {} }) },
  "tools-in-packs": {
    config: registry({ packs: ["src/packs/**"] }),
    files: { "src/packs/files.ts": pack("filesPack", "fs_read") },
  },
  "tool-registered": {
    config: registry({ register: `${MAIN}#registry` }),
    files: { "src/packs/index.ts": pack("filesPack", "fs_read") + pack("gitPack", "git_log") },
  },
  "no-silent-skip": { config: registry({ register: `${MAIN}#register` }), before: pack("gitPack", "git_log") },
  "grant-parity": {
    config: registry({ grants: `${MAIN}#TOOL_TO_GRANTS` }),
    before: `const definitions = [${definition('"fs_write"')}], handlers = { fs_write() {} };`,
  },
  "tool-capability": { config: registry({ capability: {} }) },
  "tool-lists": {
    config: registry({ mutating: { names: ["fs_write"] }, lists: [{ source: `${MAIN}#READ_ONLY`, mutating: "none" }] }),
    before: pack("tools", "fs_read", "fs_write", "git_log"),
  },
  mirrors: { config: { mirrors: [[`${MAIN}#State`, `${MAIN}#STATES`]] } },
  unresolved: {
    before: `const VERBS = ["log", "diff"], run = (verb) => () => verb;
      const definitions = [${definition('"git_log"')}, ${definition('"git_diff"')}];`,
  },
};

function blocksIn(text, language) {
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\`$`, "gm"))].map(([, code = ""]) => code);
}

describe.each(registryRules)("the page of $name", ({ name }) => {
  const page = readFileSync(`docs/rules/${name}.md`, "utf8");
  const { config = registry({}), before = "", files } = SETTINGS[name] ?? {};

  /** The details that the rule reports for the block under a heading. A block may name its file in a first comment. */
  async function detailsUnder(heading) {
    const blocks = blocksIn(page.split(/^## /m).find((section) => section.startsWith(heading)) ?? "", "ts");
    expect(blocks).toHaveLength(1);
    const file = /^\/\/ (\S+\.ts)\n/.exec(blocks[0])?.[1] ?? MAIN;
    const debts = await debtsOf({ ...files, [file]: `${before}\n${blocks[0]}` }, config);
    return debts.filter(({ rule }) => rule === name).map(({ detail }) => detail);
  }

  it("has a Bad block that breaks the rule", async () => {
    expect(await detailsUnder("Bad")).not.toEqual([]);
  });

  it("has a Better block that keeps it", async () => {
    expect(await detailsUnder("Better")).toEqual([]);
  });
});

it("shows only valid configs, in the manual and on the pages", () => {
  const pages = ["docs/registries.md", ...registryRules.map(({ name }) => `docs/rules/${name}.md`)];
  const configs = pages.flatMap((page) => blocksIn(readFileSync(page, "utf8"), "jsonc"));
  expect(configs).not.toEqual([]);
  for (const config of configs) expect(() => parseConfig(config, "ratchetlint.config.json")).not.toThrow();
});
