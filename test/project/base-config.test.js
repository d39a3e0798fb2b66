// A config is compared with the base's, wherever either is kept.
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { settingsIn } from "../../src/project/config/read.js";
import { fingerprintOf } from "../../src/project/editor/fingerprint.js";
import { watchedConfig } from "../../src/project/editor/watched.js";
import { func } from "../support/code.js";
import { project } from "../support/project.js";

const CONFIG = "ratchetlint.config.json";
const limit = (max, more = {}) => JSON.stringify({ ...more, rules: { complexity: { max } } });
const relaxations = (root, args = "--base HEAD") =>
  root.report(args).findings.flatMap(({ rule, detail }) => (rule === "config" ? detail : []));

describe("extends", () => {
  const settingsOf = (files) => settingsIn({ stored: (file) => JSON.stringify(files[file]) });
  const override = (max) => ({ files: ["**"], rules: { complexity: { max } } });

  test("merges option by option, and counts each path from the file that names it", () => {
    const { config, layers } = settingsOf({
      [CONFIG]: {
        extends: "../team/web.json",
        exclude: ["b"],
        rules: { complexity: { max: 9 } },
        overrides: [override(2)],
      },
      "../team/web.json": { extends: "./all.json", stale: "warn" },
      "../team/all.json": {
        version: 2,
        exclude: ["a"],
        rules: { complexity: { max: 5, level: "warn" } },
        overrides: [override(1)],
      },
    });
    expect(layers.map(({ file }) => file)).toEqual(["../team/all.json", "../team/web.json", CONFIG]);
    expect(config).toEqual({
      version: 2,
      stale: "warn",
      exclude: ["b"],
      rules: { complexity: { max: 9, level: "warn" } },
      overrides: [override(1), override(2)],
    });
  });

  test.each([
    [{ "a.json": { extends: CONFIG } }, /^a\.json: "extends" names ratchetlint\.config\.json, which leads back/],
    [{}, /"extends" names a\.json, which does not exist/],
    [{ "a.json": { rule: {} } }, /^a\.json: unknown key/],
  ])("refuses %j", (files, message) => {
    expect(() => settingsOf({ [CONFIG]: { extends: "a.json" }, ...files })).toThrow(message);
  });

  test("cannot leave the repository", () => {
    const repo = project({ "../outside.json": "{}", "a.ts": "" }).config({ extends: "../outside.json" });
    expect(repo.commit().refusal()).toContain("outside the repository");
  });

  test("is read on both sides of a change, and by an editor", () => {
    const repo = project({ "base.json": limit(10), "api/a.ts": func("a", 2) });
    const api = repo.at("api").config({ extends: "../base.json" });
    repo.commit();
    const fingerprint = fingerprintOf(api.dir);
    repo.write({ "base.json": limit(20) });
    expect(watchedConfig(api.dir).settings.config.rules.complexity.max).toBe(20);
    expect(fingerprintOf(api.dir)).not.toBe(fingerprint);

    const raised = ['"max" of complexity went from 10 to 20, in ../base.json'];
    expect(relaxations(api)).toEqual(raised);
    expect(relaxations(api, "--staged")).toEqual([]);
    repo.git("add -A");
    expect(relaxations(api, "--staged")).toEqual(raised);
  });
});

test("a config is followed through links to files and to folders", () => {
  const repo = project({ "shared/real.json": limit(10), "api/a.ts": func("a", 2) });
  fs.symlinkSync("shared", repo.path("configs"));
  fs.symlinkSync("../configs/real.json", repo.path(`api/${CONFIG}`));
  repo.commit();
  expect(relaxations(repo.at("api"))).toEqual([]);
  repo.write({ "shared/real.json": limit(11) }).git("add -A");
  for (const args of ["--base HEAD", "--staged"]) expect(relaxations(repo.at("api"), args)).toHaveLength(1);
});

test("a link makes a nested project like any other config", () => {
  const repo = project({ [CONFIG]: "{}", "lax.json": limit(99), "a.ts": "", "api/a.ts": "" }).commit();
  fs.symlinkSync("../lax.json", repo.path(`api/${CONFIG}`));
  expect(relaxations(repo)).toEqual(["this new config takes api/ out of the project"]);
});

test("a deleted config is a loosening, and the next is compared with the defaults", () => {
  const repo = project({ "a.ts": "" })
    .commit()
    .write({ [CONFIG]: limit(20) });
  expect(relaxations(repo)).toEqual([]);
  expect(relaxations(repo.commit().write({ [CONFIG]: null }))).toEqual([`${CONFIG} was deleted`]);
  expect(relaxations(repo.commit().write({ [CONFIG]: limit(99) }))).toEqual(['"max" of complexity went from 15 to 99']);
});

test("a config that moves without its code is compared in its new place", () => {
  const repo = project({ [`app/${CONFIG}`]: limit(10, { exclude: ["gen"] }), "app/a.ts": "" }).commit();
  repo.write({ [`app/${CONFIG}`]: null, [CONFIG]: limit(10, { exclude: ["app/gen"] }) });
  expect(relaxations(repo)).toEqual([]);
  repo.commit().write({ [CONFIG]: null, [`app/${CONFIG}`]: limit(12, { exclude: ["gen"] }) });
  expect(relaxations(repo.at("app"))).toEqual(['"max" of complexity went from 10 to 12']);
});
