import { expect, test } from "vitest";
import { Settings } from "../../src/project/config/settings.js";
import { Cache } from "../../src/project/measure/cache.js";
import { Measurer } from "../../src/project/measure/measurer.js";
import { factsOfScript } from "../../src/syntax/js/parse.js";

const settings = new Settings({ version: 2 });
const text = 'export const NAME = "search";\n';
const tree = { idOf: () => "id", read: () => text, pathOnDisk: () => undefined, preload: () => undefined };

/** A measurer that parses in this process, and the files that it has parsed. */
function watchedMeasurer({ lasting }) {
  const parsed = [];
  const run = async (jobs, done) => {
    for (const job of jobs) {
      parsed.push(job.file);
      done(job, { facts: factsOfScript(job.file, job.text, job.focus), lasting });
    }
  };
  return { parsed, measurer: new Measurer(new Cache(undefined, 0), { run }) };
}

test.each([
  ["is not parsed again", true, ["a.ts"]],
  ["is parsed again if it changed meanwhile", false, ["a.ts", "a.ts"]],
])("a file that was asked for its offers %s", async (_, lasting, expected) => {
  const { measurer, parsed } = watchedMeasurer({ lasting });
  const offering = await measurer.offers({ tree, settings }, ["a.ts"]);
  const plain = await measurer.measure(tree, ["a.ts"], settings);
  expect(offering.get("a.ts")).toEqual({ lines: 1, offers: ["NAME = search"] });
  expect(plain.get("a.ts")).toEqual({ lines: 1 });
  expect(parsed).toEqual(expected);
});
