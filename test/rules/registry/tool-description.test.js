import { expect, it } from "vitest";
import { faultsOf } from "../../registry/project.js";

it.each([
  ["Gives ids rather than search results.", false],
  ["UTC is preferred over local time.", false],
  ["Faster than search.", true],
  ["Call it rather than search when you know the id.", true],
  ["Cheaper than `search` calls.", true],
  ["Reads a file. Preferred over cat.", true],
  ["This tool is preferred over cat.", true],
])("%s ranks tools: %s", async (description, ranks) => {
  const text = `server.tool("search", "Works.", {}, () => 1); server.tool("get", "${description}", {}, () => 1);`;
  expect(await faultsOf(text)).toEqual(ranks ? ["tool-description get routing"] : []);
});
