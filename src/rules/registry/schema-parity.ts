import { append } from "../../collections.js";
import type { Named, Tool } from "../../registry/model.js";
import type { Debt } from "../rule.js";
import { debt, registryRule, where } from "./rule.js";

export const schemaParity = registryRule({
  name: "schema-parity",
  summary: "A handler reads the arguments that its schema declares, and no others",
  rationale:
    "The model only sends what the schema declares, so an undeclared argument is never there. A declared one that nothing reads is worse: the call succeeds and the request is dropped. Change the schema and the handler together.",
  options: {},
  debts({ tools }) {
    const readers = new Map<string, Tool[]>();
    for (const tool of tools) for (const read of readsOf(tool)) append(readers, idOf(read), tool);
    // Code that serves several tools reads the arguments of each, and no one schema has them all.
    const isDeclared = (read: Named): boolean =>
      readers.get(idOf(read))?.some((tool) => mayDeclare(tool, read.name)) ?? false;
    return tools.flatMap((tool) => [...undeclared(tool, isDeclared), ...unread(tool)]);
  },
});

function readsOf({ handlers }: Tool): Named[] {
  return handlers.flatMap(({ reads }) => reads);
}

function idOf(read: Named): string {
  return `${where(read)}:${read.head.column}:${read.name}`;
}

function mayDeclare({ schema }: Tool, key: string): boolean {
  return schema === null || schema.rest !== "closed" || schema.keys.includes(key);
}

function borrowed({ handlers }: Tool, key: string): boolean {
  return handlers.some(({ borrows }) => borrows.includes(key));
}

function undeclared(tool: Tool, isDeclared: (read: Named) => boolean): Debt[] {
  return readsOf(tool)
    .filter((read) => !isDeclared(read) && !borrowed(tool, read.name))
    .map((read) =>
      debt(
        { ...read, name: tool.name },
        `reads:${read.name}`,
        `${tool.name} reads the argument "${read.name}", which its schema does not declare`,
        `Declare "${read.name}" in the schema at ${where(tool)}, or stop reading it.`,
      ),
    );
}

function unread(tool: Tool): Debt[] {
  const [handler] = tool.handlers;
  if (!handler || tool.handlers.some(({ escapes }) => escapes)) return [];
  const read = new Set(readsOf(tool).map(({ name }) => name));
  return (tool.schema?.keys ?? [])
    .filter((key) => !read.has(key) && !borrowed(tool, key))
    .map((key) =>
      debt(
        tool,
        `unread:${key}`,
        `${tool.name} declares the argument "${key}", which its handler never reads`,
        `Use "${key}" in the handler at ${where(handler)}, or take it out of the schema.`,
      ),
    );
}
