import { expect, test } from "vitest";
import { casesOf, factsOf, handlersOf } from "./measure.js";

const CALL = "(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error)";
const WORKING = 'switch name { case "a": a(ctx); case "b": b(ctx); case "c": }';

test.each([
  ["a switch", 'func executeTool() { switch name { case "a", `b`: default: } }', "a b"],
  ["a normalised name", 'func (s *S) CallTool() { switch strings.ToLower(call.Name) { case "a": } }', "a"],
  ["a switch with no tag", 'func runTool() { switch { case name == "a" || name == "b": case n > 1: } }', "a b"],
  ["an else-if chain", 'func runTool() { if name == "a" {} else if "b" == name {} }', "a b"],
  ["early returns", 'func runTool() { if name == "a" { return }; if name == toolB { return } }', "a toolB"],
  ["one if that does work", 'func runTool() { if name == "a" { return a(ctx) } }', "a"],
  ["the call-tool request", `func serve${CALL} { name := req.Params.Name; switch name { case "a": } }`, "a"],
  ["a copy of its name", `func serve${CALL} { asked := req.Params.Name; switch asked { case "a": } }`, "a"],
  ["JSON-RPC by hand", 'func serve() { switch m { case "tools/call": switch p.Name { case "a": } } }', "a"],
  ["arms that do work", `func route() { ${WORKING} }`, "a b c"],
  ["only the outer switch", 'func runTool() { switch name { case "a": switch args.Name { case "x": } } }', "a"],
])("finds %s", (_, code, names) => {
  expect(casesOf(code).join(" ")).toBe(names);
});

test.each([
  ["labels for display", 'func formatToolCall() { switch name { case "a", "b", "c": return "x" } }'],
  ["another value", 'func executeTool() { switch kind { case "a": } }'],
  ["a type switch", "func executeTool() { switch tool.(type) { case A: } }"],
  ["validation", 'func executeTool() { if name == "" { return fail(ctx) }; if tool == nil { return fail(ctx) } }'],
  ["a search", "func runTool(name string) { for _, t := range all { if t.Name == name { return t.Run(ctx) } } }"],
  ["a tool's own argument", `func handleGreetTool${CALL} { ${WORKING} }`],
  ["a prompt", `func serve(req mcp.GetPromptRequest) { ${WORKING} }`],
  ["a prompt by hand", `func serve() { switch m { case "prompts/get": ${WORKING} } }`],
])("leaves %s", (_, code) => {
  expect(casesOf(code)).toEqual([]);
});

test("a constant of the file gives its value, and any other its text", () => {
  const code = `const (
      prefix = "fs_"
      Read Name = prefix + "read"
    )
    var mutable = "x"
    func runTool() { switch name { case string(Read), tools.Write, mutable, "\\u00e9": } }`;
  expect(casesOf(code)).toEqual(["fs_read", "tools.Write", "mutable", "é"]);
});

test.each(["route", "Server.route", "(*Server).route"])("the configured dispatcher %s may test anything", (name) => {
  const code = 'func (s *Server) route() { if mode == "dry" { return }; switch op { case "a": } }';
  expect(casesOf(code, { dispatchers: [name] })).toEqual(["a"]);
  expect(factsOf(code, { dispatchers: ["gone"] })).toMatchObject({
    otherLabels: ["a", "dry"],
    missingDispatchers: ["gone"],
  });
});

test("the arms are the handlers, not their dispatcher", () => {
  const code = `func serve${CALL} { switch req.Params.Name { case "a", "b": f(); g(); case "c": return c() } }`;
  expect(handlersOf(`${code}\nfunc c() { f() }`)).toEqual(["a 2", "c 1", "c 1"]);
});
