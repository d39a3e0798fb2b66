import { expect, it } from "vitest";
import { Server } from "./move.js";

const HEAD = "export async function executeTool(name: string, args: Record<string, unknown>): Promise<string>";

it("runs a handler inside the same try, after the guards and before the steps that follow", async () => {
  const server = new Server(
    {
      "server.ts": `${HEAD} {
  if (args.denied) return "denied";
  let result: string;
  try {
    switch (name) {
      case "open_issue":
        await Promise.resolve();
        if (args.fail) throw new Error("failed");
        result = "opened";
        break;
      case "close_issue": {
        if (args.early) return "early";
        result = "closed";
        if (args.short) break;
        result += " for good";
        break;
      }
      case "get_label":
      case "show_label":
        if (args.id) result = name;
        else result = "none";
        break;
      case "ping":
        return "pong";
      default:
        throw new Error(\`Unknown tool: \${name}\`);
    }
    return \`[\${result}]\`;
  } catch (error) {
    return \`caught \${String(error)}\`;
  } finally {
    log("finally");
  }
}
`,
    },
    [
      ...["open_issue", "close_issue", "get_label", "ping"],
      ...[{ denied: 1 }, { fail: 1 }].map((args) => ["open_issue", args]),
      ...[{ early: 1 }, { short: 1 }].map((args) => ["close_issue", args]),
      ["show_label", { id: 1 }],
    ],
  );
  await server.move(["open_issue"], "packs/issues.ts");
  expect(server.read("server.ts")).toMatchSnapshot();
  await server.move(["close_issue", "get_label"]);
  expect(server.inline).toEqual(["ping"]);
  await server.move();
  expect(server.files.map(server.read).join("\n")).toMatchSnapshot();
});

it("keeps a rejection out of a catch that never saw it", async () => {
  const server = new Server(
    {
      "server.ts": `import { fail } from "./fail.js";

${HEAD} {
  try {
    switch (name) {
      case "caught":
        return await fail();
      case "escapes":
        return fail();
      case "plain":
        return "plain";
    }
  } catch {
    return "caught";
  }
  return "unknown";
}
`,
      "fail.ts": `export const fail = (): Promise<string> => Promise.reject(new Error("failed"));\n`,
    },
    ["caught", "escapes", "plain"],
  );
  await server.move();
  expect(server.inline).toEqual([]);
  expect(server.read("packs/general.ts")).toContain("return new FinalAnswer(fail());");
});

it("leaves a synchronous dispatcher synchronous, and its default to run on", async () => {
  const server = new Server(
    {
      "server.ts": `export function executeTool(name: string, args: { n?: number }): string[] {
  const lines: string[] = [];
  switch (name) {
    default:
      lines.push("unknown");
      break;
    case "add_line":
      if (args.n) break;
      lines.push("added");
      break;
    case "add_rule": {
      lines.push(\`a
      b\`);
      break;
    }
  }
  return [...lines, "end"];
}
`,
    },
    ["add_line", ["add_line", { n: 1 }], "add_rule"],
  );
  await server.move(["add_line"]);
  await server.move();
  expect(server.read("server.ts")).toMatchSnapshot();
});

it.each([
  [
    "separate ifs",
    `if (name === "a") return await one(1);\n  // Two\n  if (name === "b" || name === "c") {\n    return await one(name);\n  }\n  if ("d" === name) return "d";\n  return "unknown";`,
  ],
  [
    "a chain",
    `if (name === "a") {\n    return await one(1);\n  } else if (name === "b" || name === "c") {\n    return name;\n  } else if (name === "d") {\n    return "d";\n  } else {\n    throw new Error("unknown");\n  }`,
  ],
  [
    "a chain that assigns",
    `let result = "";\n  if (name === "a") result = await one(1);\n  else if (name === "b" || name === "c") result = name;\n  else if (name === "d") result = "d";\n  else log("unknown");\n  return \`[\${result}]\`;`,
  ],
  [
    "a chain behind a guard",
    `if (args.denied) {\n    return "denied";\n  } else if (name === "a") {\n    return await one(1);\n  } else if (name === "b" || name === "c") {\n    return name;\n  } else if (name === "d") {\n    return "d";\n  }\n  return "unknown";`,
  ],
])("moves %s, a link at a time", async (_, body) => {
  const text = `const one = async (value: unknown) => String(value);\n\n${HEAD} {\n  log(args);\n  ${body}\n}\n`;
  const server = new Server({ "server.ts": text }, ["a", "b", "c", "d", ["a", { denied: 1 }]]);
  await server.move(["a"]);
  const partial = server.read("server.ts");
  await server.move();
  expect(server.inline).toEqual([]);
  expect(partial + server.read("server.ts")).toMatchSnapshot();
});

it("leaves the ifs on the other side of a guard", async () => {
  const server = new Server(
    {
      "server.ts": `${HEAD} {
  if (name === "login") return await Promise.resolve("in");
  if (!args.token) throw new Error("no token");
  if (name === "get_issue") return await Promise.resolve("issue");
  if (name === "list_issues") return await Promise.resolve("issues");
  return "unknown";
}
`,
    },
    ["login", "get_issue", ["list_issues", { token: 1 }]],
  );
  await server.move();
  await server.move();
  expect(server.skipped).toEqual({
    login: expect.stringMatching(/^Other code runs between it and .* \(line \d+\)\.$/),
  });
});

it("says what keeps a case inline, and moves the others", async () => {
  const server = new Server(
    {
      "server.ts": `const dynamic = String("dynamic");

export async function executeTool(name: string, args: Record<string, unknown>): Promise<string> {
  let result: unknown;
  retry: for (const attempt of [1]) {
    log(attempt, args);
    switch (name) {
      case "falls":
        log("falling");
      case "lands":
        return "landed";
      case "counts":
        return String(arguments.length);
      case "jumps":
        continue retry;
      case "declares":
        let shared: string | undefined = "a";
        return shared;
      case "borrows":
        return String((shared = "b"));
      case "twice":
        return "first";
      case "twice":
        return "second";
      case "fine":
        return await Promise.resolve("fine");
      case dynamic:
        return "dynamic";
    }
  }
  return String(result);
}
`,
    },
    ["falls", "lands", "counts", "jumps", "declares", "borrows", "dynamic", "twice", "fine"],
  );
  await server.move();
  expect(server.inline).not.toContain("fine");
  expect(server.skipped).toMatchInlineSnapshot(`
    {
      "borrows": "\`shared\` is declared in one case and used outside it (line 20).",
      "counts": "\`arguments\` is the function's own (line 13).",
      "declares": "\`shared\` is declared in one case and used outside it (line 17).",
      "dynamic": "Its label is not a known string (line 27).",
      "falls": "It falls through into the next case (line 10).",
      "jumps": "\`continue retry\` jumps out of the dispatcher (line 15).",
      "lands": "Another case falls through into it (line 8).",
      "twice": "Another case has the same label (line 23).",
    }
  `);
});

it("does not await a promise that a case only stored", async () => {
  const server = new Server(
    {
      "server.ts": `${HEAD} {
  let result: unknown;
  switch (name) {
    case "stores":
      result = Promise.resolve(args);
      break;
    case "awaits":
      result = await Promise.resolve(args);
      break;
  }
  return String(result);
}
`,
    },
    ["stores", "awaits"],
  );
  await server.move();
  expect(server.skipped).toEqual({ stores: "It may assign a promise to `result`, which would be awaited (line 5)." });
});

it("lets a catch see what a case assigned before it threw", async () => {
  const server = new Server(
    {
      "server.ts": `${HEAD} {
  let result = "nothing";
  try {
    switch (name) {
      case "half":
        result = "half";
        await Promise.reject(args);
        result = "whole";
        break;
      case "whole":
        result = "whole";
        break;
    }
  } catch {
    return \`failed with \${result}\`;
  }
  return result;
}
`,
    },
    ["half", "whole"],
  );
  await server.move();
  expect(server.inline).toEqual([]);
});

it("keeps a case that never awaits from holding a flag that other calls test", async () => {
  const text = `let busy = false;

${HEAD} {
  if (busy) return "busy";
  busy = true;
  try {
    switch (name) {
      case "peek":
        return "peeked";
      case "lock":
        await Promise.resolve(args);
        return "locked";
      default:
        return "unknown";
    }
  } finally {
    busy = false;
  }
}
`;
  const guarded = await new Server({ "server.ts": text }, ["peek", "lock"]).move();
  expect(guarded.skipped).toEqual({
    peek: "It never awaits, and an awaited handler would let another call find `busy` set (line 5).",
  });
  expect((await guarded.move()).inline).toEqual(["peek"]);

  const untested = text.replace('if (busy) return "busy";', "log(busy);");
  expect((await new Server({ "server.ts": untested }, ["peek", "lock"]).move()).inline).toEqual([]);
});

it("leaves a constant that copies a variable where it is evaluated", async () => {
  const text = `let level = 1;
function raise(): void {
  level++;
}
raise();
const first = level;

${HEAD} {
  switch (name) {
    case "first":
      return String([first, args]);
    case "raise":
      raise();
      return "raised";
  }
  return "unknown";
}
`;
  const server = await new Server({ "server.ts": text }, ["first", "raise"]).move();
  expect(server.inline).toEqual([]);
  expect(server.read("server.ts")).toContain("raise();\nconst first = level;");
});

it("lets a case that moves later write a variable of the dispatcher", async () => {
  const text = `${HEAD} {
  let status = "start";
  try {
    switch (name) {
      case "ping":
        log(args);
        break;
      case "login":
        status = "in";
        break;
      case "logout":
        log("bye");
        break;
    }
  } finally {
    log(status);
  }
  return "done";
}
`;
  const server = new Server({ "server.ts": text }, ["ping", "login", "logout"]);
  await server.move(["ping"]);
  await server.move(["login"]);
  expect(server.inline).toEqual(["logout"]);
});

it("leaves a case whose `break` cannot see the result", async () => {
  const text = `export function executeTool(name: string, args: { id?: number }) {
  let result = "";
  switch (name) {
    case "find":
      result = "none";
      {
        const result = String(args.id);
        if (result) break;
      }
      result = "late";
      break;
    case "ping":
      result = "pong";
      break;
  }
  return [result];
}
`;
  const server = await new Server({ "server.ts": text }, ["find", "ping"]).move();
  expect(server.skipped).toEqual({ find: "Another `result` hides the one that is to be returned (line 8)." });
});
