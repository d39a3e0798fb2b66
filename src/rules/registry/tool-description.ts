import type { Tool } from "../../registry/model.js";
import type { Debt } from "../rule.js";
import { debt, registryRule } from "./rule.js";

/** Phrases that rank this tool above another. */
const RANKS_ITSELF = [
  /\bprefer(red)? (this|it|using this)\b[^.]{0,60}?\b(over|to|instead of|rather than) \S+/i,
  /(?<=^|[.!;:] |\b(this|it|tool)( is| should be)? )preferred (over|to) \S+/i,
  /\b(use|call|choose|pick|try) (this|it)\b( \w+){0,2} (instead of|rather than|over|in preference to) \S+/i,
];

/** Phrases that rank something else, which is routing only if that is a tool. */
const RANKS_ANOTHER = [
  /\b(?:use|call|try) (?:the )?[`'"]?([\w-]+)[`'"]?(?: tool)? (?:instead|rather than)\b/gi,
  /\bprefer (?:using )?(?:the )?[`'"]?([\w-]+)[`'"]?/gi,
  /\b(?:(?:better|faster|cheaper|safer) than|instead of|rather than) (?:using |calling )?(?:the )?[`'"]?([\w-]+)[`'"]?/gi,
];

/** What may follow a tool's name. In "rather than search results", a plain word before a noun is only English. */
const AFTER_A_NAME =
  /^($|\S| (tool|for|when|if|to|and|or|on|in|with|over|instead|rather|because|as|since|unless)\b| \W)/i;

export const toolDescription = registryRule({
  name: "tool-description",
  summary: "A description says what its tool does, and does not rank other tools",
  rationale:
    "The description is all that the model knows of a tool. Advice on which tool to prefer goes stale as tools come and go, contradicts other descriptions, and names tools that a profile may hide. Keep it in one workflow guide.",
  level: "warn",
  options: {},
  debts({ tools, external }) {
    const names = new Set([...tools.map(({ name }) => name), ...external]);
    return tools.flatMap((tool) => judge(tool, names));
  },
});

function judge(tool: Tool, names: ReadonlySet<string>): Debt[] {
  if (tool.description === null) return [];
  const text = tool.description.replace(/\s+/g, " ").trim();
  if (text === "") {
    return [debt(tool, "empty", `${tool.name} has no description`, "Say what the tool does and what it returns.")];
  }
  const isAnother = ({ 0: found, 1: name = "", index }: RegExpExecArray): boolean => {
    const isPlainWord = /^[a-z]+$/.test(name) && found.endsWith(name);
    return (
      name !== tool.name && names.has(name) && (!isPlainWord || AFTER_A_NAME.test(text.slice(index + found.length)))
    );
  };
  const [phrase] = [
    ...RANKS_ITSELF.flatMap((pattern) => pattern.exec(text)?.[0] ?? []),
    ...RANKS_ANOTHER.flatMap((pattern) => [...text.matchAll(pattern)].filter(isAnother).map(([found]) => found)),
  ];
  if (phrase === undefined) return [];
  const message = `The description of ${tool.name} ranks tools: "${phrase.replace(/[.,;]$/, "")}"`;
  return [debt(tool, "routing", message, "Say only what this tool does, and move the advice to the workflow guide.")];
}
