import { describe, expect, test } from "vitest";
import { factsOf, handlersOf } from "./measure.js";

const SDK = "(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error)";

describe("statements", () => {
  test.each([
    ["no error guard", "v, err := f(); if err != nil { return err }; if nil != parseErr { return wrap(parseErr) }", 1],
    ["a guard's init statement", "if err := f(); err != nil { return err }", 1],
    ["a guard that does more", "if err != nil { log(err); return err }", 3],
    ["a guard with an else", "if err != nil { return err } else { f() }", 3],
    ["other tests", "if cache != nil { return cache }; if err == nil { return nil }", 4],
    ["what hides in a guard's return", "if err != nil { return run(func() { a(); b() }) }", 2],
    ["a head with its statement", "for i := 0; i < 1; i++ { f() }; if a := f(); a {}", 3],
    ["each else-if", "if a {} else if b {} else { f() }", 3],
    ["clauses and literals", "switch { case a: f(); default: go func() { g() }() }", 4],
    ["no block, type or comment", "{ type T int; /* why */ var a T };;", 1],
  ])("counts %s", (_, body, value) => {
    expect(handlersOf(`func (t *SearchTool) Execute() { ${body} }`)).toEqual([`(*SearchTool).Execute ${value}`]);
  });

  test("an explanation marks each", () => {
    const [handler] = factsOf("func (t Tool) Execute() { a(); if b { c() } }", { explain: true }).handlers;
    expect(handler.anatomy.marks).toHaveLength(3);
  });
});

describe("Execute", () => {
  test.each([
    ["a schema", "func (T) InputSchema() {}", "()"],
    ["a description and parameters", "type T struct{ Description string }\nfunc (T) Parameters() {}", "()"],
    ["an embedded tool", "type T struct{ *base.BaseTool }", "()"],
    ["an assertion", "var _ mcp.Tool = (*T)(nil)", "()"],
    ["raw arguments", "", "(ctx context.Context, raw json.RawMessage) (string, error)"],
    ["a tool's result", "", "(args Args) *ToolResult"],
  ])("is a handler by %s", (_, evidence, signature) => {
    expect(handlersOf(`${evidence}\nfunc (T) Execute${signature} { f() }`)).toEqual(["(T).Execute 1"]);
  });

  test("is none in a command, a template or a query", () => {
    const code = `func Execute() { f() }
      var root = &cobra.Command{Use: "x", RunE: func(cmd *cobra.Command, args []string) error { return nil }}
      func (c *Serve) Name() string { return "serve" }
      func (c *Serve) Description() string { return "Serves." }
      func (c *Serve) Execute(ctx context.Context, args []string) error { f() }
      func (t *Template) Execute(w io.Writer, data map[string]any) error { f() }
      func (p *Pool) Execute(ctx context.Context, query string, vars map[string]any) (Rows, error) { f() }`;
    expect(handlersOf(code)).toEqual([]);
  });
});

describe("registered handlers", () => {
  const main = (body, rest = "") => handlersOf(`func main() { ${body} }\n${rest}`);

  test.each([
    'mcp.AddTool(s, &mcp.Tool{Name: "find"}, func() { f() })',
    'mcp.AddTool[In, Out](s, &mcp.Tool{Name: "fi" + "nd"}, func() { f() })',
    'tool := mcp.NewTool("find"); s.AddTool(tool, mcp.NewTypedToolHandler(func(a Args) error { f() }))',
    'const name ToolName = "find"; s.AddTool(mcp.NewTool(string(name)), func() { f() })',
  ])("a literal is named after its tool: %s", (body) => {
    expect(main(body)).toEqual(['main.AddTool("find") 1']);
  });

  test("a project's own way to join a definition and a handler", () => {
    expect(main('NewTool(set, mcp.Tool{Name: "find"}, nil, func() { f() })')).toEqual(['main.NewTool("find") 1']);
    const handler = "func(ctx context.Context, d Deps, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {}";
    expect(main(`NewTool(tool, ${handler}); NewReadTool(deps, func() {})`)).toEqual(["main.NewTool() 0"]);
  });

  test("a field beside a tool", () => {
    expect(main('s.AddTools(server.ServerTool{Tool: mcp.NewTool("find"), Handler: func() { f() }})')).toEqual([
      'main.Handler("find") 1',
    ]);
    expect(main("_ = http.Server{Handler: func() { f() }}")).toEqual([]);
  });

  test("references, method values and factories", () => {
    const body = `local := func() { f() }; a := &A{}; b := newB()
      s.AddTool(t, local); s.AddTool(t, plain[int]); s.AddTool(t, a.find); s.AddTool(t, b.find)
      s.AddTool(t, factory(now)); s.AddTool(both()); s.AddTool(t, logged(inner)); s.AddTool(t, other.unrelated)`;
    const rest = `func plain[T any]() {}
      func (A) find() {}
      func (*B) find() {}
      func (C) find() {}
      func (C) unrelated() {}
      func newB() *B { return nil }
      func now() time.Time {}
      func factory(now func() time.Time) Handler { return func() {} }
      func both() (Tool, Handler) { return t, func() {} }
      func logged(next Handler) Handler { return func${SDK} { return next() } }
      func inner(a Args) error {}`;
    expect(main(body, rest).join(", ")).toBe(
      "main.local 1, plain 0, (A).find 0, (*B).find 0, factory.<anonymous> 0, both.<anonymous> 0, inner 0",
    );
  });

  test("a parameter hides a function of its name, and circles end", () => {
    const code = "func h() {}\nfunc add(h Handler) { s.AddTool(t, h); s.AddTool(t, loop()); s.AddTool(t, a) }";
    expect(handlersOf(`${code}\nfunc loop() Handler { return loop() }\nvar a, b = b, a`)).toEqual([]);
  });

  test("the signature is enough for one that another file registers, but not for its steps or for hooks", () => {
    const code = `func find${SDK} { a(); b(); c(); return step(ctx, req) }
      func step${SDK} {}
      func typed(ctx context.Context, req *mcp.CallToolRequest, in In) (*mcp.CallToolResult, Out, error) {}
      func (c *Client) CallTool${SDK} {}
      func main() { hooks.AddBeforeCallTool(func() {}) }`;
    expect(handlersOf(code)).toEqual(["find 4", "typed 0"]);
  });
});

describe("forwarders", () => {
  const steps = "func (t *Tool) run() { return t.deeper() }\nfunc (t *Tool) deeper() { a(); b() }";

  test("are followed to the end", () => {
    const code = `func (t *Tool) Execute() { a, err := parse(); if err != nil { return fail() }; return t.run(a) }`;
    const { handlers } = factsOf(`${code}\n${steps}\nfunc fail() {}`);
    expect(handlers.map(({ name, forwarder }) => `${forwarder} ${name}`)).toEqual([
      "undefined (*Tool).Execute",
      "(*Tool).Execute (*Tool).run",
      "(*Tool).Execute (*Tool).deeper",
    ]);
  });

  test("parse, work and present is none", () => {
    const code = "func (t *Tool) Execute() { a := parse(); b := work(a); return t.run(b) }";
    expect(handlersOf(`${code}\n${steps}`)).toEqual(["(*Tool).Execute 3"]);
  });
});

test("a configured name counts, except on a type that is plainly no tool", () => {
  const code = `func Run() {}
    func (t *SearchTool) Run() {}
    func (e Elsewhere) Run() {}
    type Job struct{}
    func (j Job) Run() {}
    var t = Tool{Run: func() {}}`;
  expect(handlersOf(code, { handlers: ["Run"] })).toEqual([
    "Run 0",
    "Run 0",
    "(*SearchTool).Run 0",
    "(Elsewhere).Run 0",
  ]);
  expect(handlersOf(code)).toEqual([]);
});
