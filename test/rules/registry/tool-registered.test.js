import { expect, it } from "vitest";
import { faultsOf, pack } from "../../registry/project.js";

const ENTRY = { files: ["packs"], register: "packs/registry.ts#registry" };
const COMPOSED = `${pack("files", "read")} export const registry = compose([files]);`;
const IMPORT = 'import { registry } from "./packs/registry.js";';
const UNASKED = ["tool-registered registry registry"];

it.each([
  ["", UNASKED],
  [IMPORT, UNASKED],
  [`${IMPORT} list(registry.definitions); registry.add(more);`, UNASKED],
  [`${IMPORT} registry.handlerOf(name)(args);`, []],
  ['import { registry as tools } from "./packs/registry.js"; serve(tools);', []],
  ['const { registry } = await import("./packs/registry.js"); serve(registry);', []],
])("with the server %j, a composed registry has the faults %j", async (server, faults) => {
  expect(await faultsOf({ "packs/registry.ts": COMPOSED, "server.ts": server }, ENTRY, 2)).toEqual(faults);
});

it("asks for no use under version 1, or of a call that serves the packs itself", async () => {
  expect(await faultsOf({ "packs/registry.ts": COMPOSED }, ENTRY, 1)).toEqual([]);
  const started = { "a.ts": `${pack("files", "read")} const app = listen([files]);` };
  expect(await faultsOf(started, { register: "a.ts#app" }, 2)).toEqual([]);
});
