import { expect, it } from "vitest";
import { faultsOf, pack } from "../../registry/project.js";

it.each([
  ['if (existsSync(LOCK)) throw new Error("Running already.");', []],
  ['const found = existsSync(DIR); if (!found) warn("No git."); if (found) add(git);', []],
  ['if (!existsSync(OTHER)) warn("No docs."); if (existsSync(DIR)) add(git);', ["exists:DIR"]],
  [
    "for (const dir of A) { if (!existsSync(dir)) warn(dir); } for (const dir of B) if (existsSync(dir)) add(dir);",
    ["exists:dir"],
  ],
])("%s has the skips %j", async (code, expected) => {
  const text = `${pack("p", "one")} function start() { add(p); ${code} }`;
  expect(await faultsOf(text, { register: "a.ts#start" })).toEqual(
    expected.map((skip) => `no-silent-skip start ${skip}`),
  );
});
