import { expect, it } from "vitest";
import { Server } from "./move.js";

const everything = (server) => server.files.map((file) => `// ${file}\n${server.read(file)}`).join("\n");

it("reads state when it is used, and takes along what only the cases use", async () => {
  const server = new Server(
    {
      "server.ts": `import { tidy } from "./text.js";

export interface Answer {
  text: string;
}

let token = "guest";
let send = (text: string): string => text;
let opened = 0;
const PREFIX = "#";

/** Signs a text. */
function signed(text: string): string {
  return send(\`\${text} by \${token}\`);
}

function link(id: number): string {
  return PREFIX + String(id);
}

export function answer(text: string): Answer {
  return { text };
}

function renew(): void {
  token += "+";
  send = function (this: unknown, text) {
    return \`\${text}, \${typeof this}\`;
  };
}

export async function executeTool(name: string, input: Record<string, unknown>, user?: string): Promise<Answer> {
  const pending = Promise.resolve().then(renew);
  switch (name) {
    case "open_issue": {
      const args = { title: tidy(input.title), token };
      await pending;
      return answer(signed(args.title + args.token + link(++opened)));
    }
    case "load_issue":
      return answer((await import("./text.js")).tidy(user));
    case "add_label":
      return answer(link(0));
    case "set_label":
      token = String(input.title);
      return answer(token);
    default:
      return answer(\`Unknown: \${name}\`);
  }
}
`,
      "text.ts": "export const tidy = (value: unknown): string => String(value).trim();\n",
    },
    [["open_issue", { title: " a " }], ["load_issue", {}, " ann "], "add_label", ["set_label", { title: "b" }]],
  );
  await server.move(["*_issue"], "packs/issues.ts");
  await server.move();
  expect(server.inline).toEqual([]);
  expect(everything(server)).toMatchSnapshot();
});

it("gives each instance its own state, and turns private methods into functions", async () => {
  const server = new Server(
    {
      "server.ts": `class Counter {
  #total = 0;
  private readonly seen: string[] = [];

  constructor(private readonly step: number) {}

  async handleToolCall(name: string, args: { by?: number }): Promise<string> {
    switch (name) {
      case "add_count":
        return await this.addCount(args);
      case "read_count":
        this.seen.push(name);
        return this.show(this.seen.length);
      case "reset_count":
        return this.reset();
      default:
        throw new Error(this.show(0));
    }
  }

  /** Adds. */
  private async addCount(args: { by?: number }): Promise<string> {
    this.#total += await Promise.resolve(args.by ?? this.step);
    return this.show(1);
  }

  private reset(): string {
    return String((this.#total = 0));
  }

  show<Extra>(extra: Extra): string {
    return \`\${this.#total} \${String(extra)}\`;
  }
}

const counters = [new Counter(1), new Counter(10)];

export const executeTool = (name: string, args: { by?: number }) =>
  Promise.all(counters.map((counter) => counter.handleToolCall(name, args).catch(String)));
`,
    },
    ["add_count", ["add_count", { by: 5 }], "read_count", "reset_count"],
  );
  await server.move(["read_count"]);
  await server.move();
  expect(server.inline).toEqual([]);
  expect(everything(server)).toMatchSnapshot();
});

it("leaves in its class a private method that a test reaches", async () => {
  const server = new Server(
    {
      "server.ts": `export class Api {
  async executeTool(name: string): Promise<string> {
    switch (name) {
      case "find":
        return await this.findAll();
      case "whole":
        return Object.keys(this).join();
    }
    return "unknown";
  }

  private async findAll(): Promise<string> {
    return "all";
  }
}

export const executeTool = (name: string) => new Api().executeTool(name);
`,
      "server.test.ts": `import { Api } from "./server.js";\n\nlog(new Api()["findAll"]());\n`,
    },
    ["find", "whole"],
  );
  await server.move();
  expect(server.read("server.ts")).toContain("findAll: this.findAll.bind(this)");
  expect(server.skipped).toEqual({ whole: "`this` is used as a whole (line 7)." });
});

it("hands over the locals of a function around the dispatcher, as narrow as its guards made them", async () => {
  const server = new Server(
    {
      "server.ts": `import { connect } from "./client.js";

function start() {
  const client = connect();

  async function handleToolCall(name: string, args: { id: number } | undefined) {
    async function fetchAll<Item>(items: Item[]): Promise<string[]> {
      return items.map((item) => client.get(String(item)));
    }

    if (!args) throw new Error("no arguments");
    switch (name) {
      case "get_mail":
        return { text: client.get(String(args.id)) + late };
      case "list_mail":
        return { text: (await fetchAll([args.id, 2])).join() };
      default:
        return { text: "unknown", isError: true };
    }
  }

  void handleToolCall("list_mail", { id: 0 }).then(log, log);
  const late = "!";
  return handleToolCall;
}

export const executeTool = start();
`,
      "client.ts": `export interface Client {\n  get(id: string): string;\n}\n\nexport const connect = (): Client => ({ get: (id) => \`mail \${id}\` });\n`,
    },
    [["get_mail", { id: 1 }], "list_mail"],
  );
  await server.move();
  expect(server.inline).toEqual([]);
  expect(everything(server)).toMatchSnapshot();
});

it("leaves where it is a constant that depends on when it is read", async () => {
  const server = new Server(
    {
      "server.ts": `import { settings } from "./settings.js";

settings.region = "eu";
const REGION = settings.region;
const LIMITS = { most: 3 };

export async function executeTool(name: string): Promise<string> {
  switch (name) {
    case "get_region":
      return await Promise.resolve(REGION + String(LIMITS.most));
  }
  return "unknown";
}
`,
      "settings.ts": `export const settings = { region: "us" };\n`,
    },
    ["get_region"],
  );
  await server.move();
  expect(server.read("server.ts")).toContain("handler({ REGION })");
  expect(server.read("packs/region.ts")).toContain("const LIMITS");
});

it("loads modules with effects in the same order", async () => {
  const server = new Server(
    {
      "server.ts": `import { first } from "./first.js";
import { second } from "./second.js";

export async function executeTool(name: string): Promise<string> {
  switch (name) {
    case "use_first":
      return await Promise.resolve(first);
  }
  return second;
}
`,
      "first.ts": `log("first");\nexport const first = "1";\n`,
      "second.ts": `log("second");\nexport const second = "2";\n`,
    },
    ["use_first"],
  );
  await server.move();
  expect(server.inline).toEqual([]);
});

it("writes CommonJS in the file's style, and requires the packs after the code between its requires", async () => {
  const server = new Server(
    {
      "server.js": `'use strict'

const env = require('./env')
env.load()
const { region } = require('./api')
const { Tools } = require('./names')

const TOOLS = [
    { name: 'get_region', description: 'Gets it.', inputSchema: {} },
    { name: 'get_folder', description: 'Gets it.', inputSchema: {} },
    { name: 'count-calls', description: 'Counts.', inputSchema: {} }
]

let calls = 0

function shout(text) {
    return text.toUpperCase()
}

async function executeTool(name, args) {
    calls++
    switch (name) {
        case Tools.region:
            return shout(region) + require('./env').values.region
        case 'get_folder':
            return __dirname
        case 'count-calls':
            return await { calls, args }
        default:
            return shout('unknown')
    }
}

module.exports = { TOOLS, executeTool }
`,
      "env.js": "exports.values = {}\nexports.load = () => { exports.values.region = 'eu' }\n",
      "api.js": "const env = require('./env')\nmodule.exports = { region: env.values.region }\n",
      "names.js": "const Tools = { region: 'get_region' }\nmodule.exports = { Tools }\n",
    },
    ["get_region", "get_folder", "count-calls"],
  );
  await server.move(["*region"]);
  await server.move();
  expect(server.skipped).toEqual({ get_folder: expect.stringMatching(/^`__dirname` on line \d+ would mean/) });
  expect(everything(server)).toMatchSnapshot();
});

it("names the type of a package that is not installed, and takes a heading along with all that it heads", async () => {
  const server = new Server(
    {
      "server.ts": `import type { Reply } from "absent";

// ── Replies ──

function reply(text: string): Reply {
  return { text };
}

// ── Dispatch ──

export async function executeTool(name: string) {
  switch (name) {
    case "get_mail":
      return reply(await Promise.resolve("mail"));
    default:
      throw new Error("unknown");
  }
}
`,
    },
    ["get_mail"],
  );
  await server.move();
  expect(server.read("packs/mail.ts")).toMatch(
    /── Replies ──\n\nfunction reply[^]*function getMail\(\): Promise<Reply>/,
  );
  expect(server.read("server.ts").match(/── \w+/g)).toEqual(["── Dispatch"]);
});

it("types an instance by its members where its class has to stay", async () => {
  const server = new Server(
    {
      "server.ts": `const STARTED = String(log("started"));

interface Note {
  text: string;
}

class Store {
  private notes: Note[] = [];
  size = 0;

  async add(note: Note): Promise<string> {
    this.size = this.notes.push(note);
    return STARTED;
  }
}

const store = new Store();

export async function executeTool(name: string): Promise<string> {
  switch (name) {
    case "add_note":
      return (await store.add({ text: name })) + String(store.size);
  }
  return "unknown";
}
`,
    },
    ["add_note"],
  );
  await server.move();
  expect(server.read("tool-pack.ts")).toContain(
    "  store: {\n    size: number;\n    add: (note: Note) => Promise<string>;\n  };",
  );
});

it("hands on an arrow function as it is, and says why a method cannot be", async () => {
  const text = `class Mailer {
  private readonly quote = (text: string) => \`\${this.sign(text)}!\`;

  sign(text: string) {
    return text + String(this === undefined);
  }

  handleToolCall(name: string, args: { lines: string[] }) {
    switch (name) {
      case "quote_all":
        return args.lines.map(this.quote).join() + this.quote("end");
      case "sign_all":
        return args.lines.map(this.sign).join();
      default:
        return "unknown";
    }
  }
}

export const executeTool = (name: string) => new Mailer().handleToolCall(name, { lines: ["a"] });
`;
  const server = await new Server({ "server.ts": text }, ["quote_all", "sign_all"]).move();
  expect(server.skipped).toEqual({
    sign_all: "`sign` is used as a value, but it needs its `this`, so `deps` can only forward calls to it (line 13).",
  });
});
