import { describe, expect, test } from "vitest";
import "../../syntax/go/measure.js";
import { faultsOf, modelOf, registryOf } from "../project.js";

const go = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([file, code]) => [file, file.endsWith(".go") ? `package p\n${code}\n` : code]),
  );

const tool = (type, name = `"${type.toLowerCase()}"`, more = "") => `
  type ${type} struct{}
  func New${type}() *${type} { return &${type}{} }
  func (t *${type}) Name() string { return ${name} }
  func (*${type}) Description() string { return "Works." }
  func (*${type}) InputSchema() json.RawMessage { return nil }
  func (t *${type}) Execute() { ${more} }
  func (t *${type}) With() *${type} { return t }`;

describe("tool types", () => {
  test("are put together from the files and packages that hold their parts", async () => {
    const { tools } = await registryOf(
      go({
        "go.mod": "module example.com/m",
        "names/v2/names.go": 'const (\n\tPrefix = "fs_"\n)',
        "tools/run.go": "func (r *read) Execute() { a(); b() }",
        "tools/base.go":
          'type base struct{}\nfunc (base) Description() string { return text + "." }\nvar text = `Reads`',
        "tools/read.go": `import "example.com/m/names/v2"
          type read struct{ base }
          func newRead(a, b, c int) *read { return nil }
          func NewRead(a, b int) Tool { return &read{} }
          func (read) Name() string { return names.Prefix + "read" }
          func (read) InputSchema() {}`,
      }),
    );
    expect(tools).toMatchObject([
      {
        name: "fs_read",
        description: "Reads.",
        builder: { name: "NewRead", parameters: 2 },
        handlers: [{ file: "tools/run.go", statements: 2 }],
      },
    ]);
  });

  test("a computed name is unresolved, and a decorator or a command is no tool", async () => {
    const command = 'type C struct{}\nfunc (C) Name() string { return "c" }\nfunc (C) Execute(args []string) {}';
    const files = go({
      "a.go": [tool("A"), tool("B", "t.name"), tool("Logged", "t.inner.Name()"), command].join("\n"),
    });
    expect((await registryOf(files)).tools.map(({ name }) => name)).toEqual(["a"]);
    expect(await faultsOf(files)).toEqual(["unresolved (*B).Name definitions"]);
  });

  test("a name may be defined once", async () => {
    const faults = await faultsOf(go({ "a.go": tool("A", '"same"'), "b.go": tool("B", '"same"') }));
    expect(faults).toEqual([expect.stringMatching(/^tool-names same /)]);
  });

  test("a method gives a tag", async () => {
    const kinds =
      "type Kind int\nconst (\nKindRead Kind = iota\nKindEdit\n)\nfunc (*A) Kind() Kind { return KindEdit }";
    const files = go({ "a.go": `${tool("A")}\n${tool("B")}\n${kinds}` });
    expect((await registryOf(files, { capability: {} })).tools.map(({ mutating }) => mutating)).toEqual([true, false]);
    expect(await faultsOf(files, { capability: "a.go#Kind" })).toEqual(["tool-capability b missing"]);
  });
});

test("SDK definitions are paired with their handlers", async () => {
  const { tools } = await registryOf(
    go({
      "handlers.go": "type S struct{}\nfunc one() { a() }\nfunc (s *S) two() { a(); b() }",
      "main.go": `var second = mcp.NewTool("b", mcp.WithDescription("B."), mcp.WithReadOnlyHintAnnotation(false))
        func third(a, b int) (mcp.Tool, server.ToolHandlerFunc) { return mcp.NewTool("c"), func() {} }
        func main(s *S) {
          mcp.AddTool(srv, &mcp.Tool{Name: "a", Description: "A.", Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}}, one)
          srv.AddTool(second, s.two)
          srv.AddTool(third(1, 2))
          _ = []*mcp.Tool{{Name: "d", Description: describe()}}
        }`,
    }),
  );
  const row = ({ name, description, tags, handlers, builder }) => [
    name,
    description,
    tags["annotations.readOnlyHint"]?.[0],
    handlers[0].statements,
    builder?.parameters,
  ];
  expect(tools.map(row)).toEqual([
    ["b", "B.", false, 2, undefined],
    ["c", "", undefined, 0, 2],
    ["a", "A.", true, 1, undefined],
    ["d", null, undefined, null, undefined],
  ]);
});

test("a dispatcher's arms answer for the definitions beside it", async () => {
  const files = go({
    "names.go": 'const toolA = "a"',
    "tools.go": 'var all = []Tool{{Name: toolA, Description: "A."}, {Name: "b", Description: "B."}}',
    "call.go": 'func callTool(name string) { switch name { case toolA, "c": } }',
  });
  expect(await faultsOf(files)).toEqual(["handler-parity b no-handler", "handler-parity c no-definition"]);
});

describe("registration", () => {
  const TOOLS = `${tool("A", '"a"', "NewB().Execute()")}\n${tool("B")}\nvar All = []Tool{&A{}}\nfunc Add() { NewA() }`;
  const filesWith = (code, more) =>
    go({ "go.mod": "module m", "tools/t.go": TOOLS, "cli/r.go": `import x "m/tools"\n${code}`, ...more });
  const entry = { files: ["tools/**"], register: "cli/r.go#register" };

  test.each([
    ["a constructor with options", "func register() { s.Register(x.NewA().With().With()) }"],
    ["a literal", "func register() { s.Register(&x.A{}) }"],
    ["a list", "func register() { for _, t := range x.All { s.Register(t) } }"],
    ["another package's function", "func register() { _ = x.Add(); other().With() }"],
    ["a method", "type D struct{}\nfunc (d *D) register() { d.more() }\nfunc (d *D) more() { x.NewA() }"],
    ["a field", "type D struct{ a *x.A; b *x.B }\nfunc (d *D) register() { s.Register(d.a) }"],
    ["a variable", "var register = []any{x.NewA}"],
  ])("follows %s, and not what a tool or dead code mentions", async (_, code) => {
    const files = filesWith(`${code}\n// x.NewB()\nfunc unused() { x.NewB() }\nvar _ Tool = (*x.B)(nil)`);
    expect(await faultsOf(files, entry)).toEqual(["tool-registered b tool"]);
  });

  test("a file that does not parse leaves it unresolved", async () => {
    const files = filesWith("func register() { more() }", { "cli/more.go": "func more() { x.NewA(" });
    expect(await faultsOf(files, entry)).toEqual(["unresolved more.go everything"]);
  });

  test("a reference must name one thing", async () => {
    await expect(registryOf(filesWith(""), entry)).rejects.toThrow(/declares no register/);
    const twice = filesWith("func (A) register() {}\nfunc (*B) register() { x.Add(); x.NewB() }");
    await expect(registryOf(twice, entry)).rejects.toThrow(/2 things of that name/);
    expect(await faultsOf(twice, { ...entry, register: "cli/r.go#(*B).register" })).toEqual([]);
  });
});

describe("lists", () => {
  async function listOf(code, more = "") {
    const files = go({ "a.go": code, "b.go": `const B = "b"\nvar base = []string{"a"}\n${more}` });
    const [[list]] = (await modelOf(files, { mirrors: [["a.go#L", "b.go#base"]] })).mirrors;
    return [...list.entries.map(({ name }) => name), ...list.unread.map(({ file }) => `?${file}`)].join(" ");
  }

  test.each([
    ['var L = map[string]bool{"a": true, B: true, "c": false}', "a b"],
    ['var L = map[string]struct{}{"a": {}, B: {}}', "a b"],
    ["var L = append(base, B)", "a b"],
    ["func L() []string { return append([]string{B}, base...) }", "b a"],
    ['type L string\nconst (\nX L = "a"\nY = L(B)\nZ = "c"\n)', "a b"],
    ['var L = map[string]bool{"a": true, name(): true, B: enabled()}', "a ?a.go ?a.go"],
    ["var L = load()", "?a.go"],
    ["var L = append(L, B)", "b ?a.go"],
  ])("reads %s", async (code, names) => {
    expect(await listOf(code)).toBe(names);
  });

  test("what another file changes is unread", async () => {
    const changes = 'func init() { L[B] = true; delete(L, "a") }\nfunc other(L Set) { L[B] = true }';
    expect(await listOf('var L = map[string]bool{"a": true}', changes)).toBe("a ?b.go ?b.go");
  });

  test("grants are a map of slices", async () => {
    const files = go({ "a.go": `${tool("A")}\n${tool("B")}\nvar G = map[string][]string{"a": {"read"}}` });
    expect((await registryOf(files, { grants: "a.go#G" })).grants.entries).toMatchObject([{ grants: ["read"] }]);
    expect(await faultsOf(files, { grants: "a.go#G" })).toEqual([expect.stringMatching(/^grant-parity b /)]);
  });
});
