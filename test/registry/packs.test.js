import { expect, it } from "vitest";
import { catalogOf } from "../../src/commands/catalog/catalog.js";
import { faultsOf, pack, registryOf } from "./project.js";

it.each([
  "const start = compose([own, shared]);",
  "const start = [own, shared];",
  "const ALL = [own, shared]; const start = compose(...ALL);",
  "const ALL = [own, shared]; function start() { for (const each of ALL) add(each); }",
  "const start = new Registry(); start.add(own); start.add(shared);",
])("checks a pack from beyond its files in %s", async (code) => {
  const files = {
    "common/packs.ts": `${pack("shared", "ping")} ${pack("unused", "other")}`,
    "server/a.ts": `import { shared } from "../common/packs"; ${pack("own", "read")} ${code}
      const G = { read: [] }; const L = ["ping"];`,
  };
  const entry = {
    files: ["server/**"],
    register: "server/a.ts#start",
    grants: "server/a.ts#G",
    lists: [{ source: "server/a.ts#L" }],
  };
  expect(await faultsOf(files, entry)).toEqual(["grant-parity ping no-row"]);
});

it.each(["export default", "module.exports ="])(
  "names the pack after %s by its label, not by its file",
  async (start) => {
    const { packs } = await registryOf(`${start} { packId: "git", definitions: [], handlers: { log() {} } };`);
    expect(packs.map(({ name }) => name)).toEqual(["git"]);
  },
);

it("has a line with two gaps once in the catalog", async () => {
  const registry = await registryOf("const p = { definitions: [...a(), ...b()], handlers: {} };");
  expect(catalogOf([registry], { selected: () => true }).unresolved).toEqual([{ file: "a.ts", line: 1 }]);
});
