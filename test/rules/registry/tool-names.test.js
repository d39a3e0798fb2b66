import { expect, it } from "vitest";
import { definition, faultsOf } from "../../registry/project.js";

it.each([
  ["files.read", [false, true]],
  ["a".repeat(128), [false, true]],
  ["a".repeat(129), [false, false]],
  ["files read", [false, false]],
])("the name %s passes under versions 1 and 2: %j", async (name, passes) => {
  const text = `const tool = ${definition(`"${name}"`, "", "execute() {}")};`;
  const faults = [await faultsOf(text, {}, 1), await faultsOf(text, {}, 2)];
  expect(faults.map((each) => each.length === 0)).toEqual(passes);
});
