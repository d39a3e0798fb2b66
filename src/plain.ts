/** Control codes, line separators, and the marks that reorder text on a screen. */
const INVISIBLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;
/** CI logs take `::` at the start of a line, and `##[` anywhere, for a command. */
const LOG_COMMAND = /(?<=^\s*):(?=:)|(?<=##(?:vso)?)\[/g;

const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Text with what would hide or disguise it spelled out. A tab is only white space. */
export function visible(text: string): string {
  return text.replaceAll("\t", " ").replace(INVISIBLE, escape);
}

/** Text from a user's files, made safe to print: it stays on its line, and commands neither a terminal nor a CI log. */
export function plain(text: string): string {
  return visible(text).replace(LOG_COMMAND, escape);
}

/** Indented JSON that is as safe to print as `plain` text, and parses to the same value. */
export function toJson(value: unknown): string {
  const json = JSON.stringify(value, null, 2);
  return `${json.replace(/[\u007F-\u009F\u2028\u2029\u202A-\u202E\u2066-\u2069]|(?<=##(?:vso)?)\[/g, escape)}\n`;
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${String(amount).replace(/\B(?=(\d{3})+$)/g, ",")} ${amount === 1 ? noun : plural}`;
}

/** A path as a shell needs it in a suggested command. */
export function shellWord(word: string): string {
  const safe = word.startsWith("-") ? `./${word}` : word;
  return /^[\w./@+=,-]+$/.test(safe) ? safe : `'${safe.replaceAll("'", "'\\''")}'`;
}

/** Text as Markdown code that may stand in a table. There it is no markup, and mentions nobody. */
export function codeSpan(text: string): string {
  const content = plain(text).replace(/\\*\|/g, "\\|");
  const fence = "`".repeat(Math.max(0, ...(content.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return fence.length > 1 ? `${fence} ${content} ${fence}` : fence + content + fence;
}

/** "a, b, c and 4 more" */
export function some(names: readonly string[]): string {
  return names.length > 4 ? `${names.slice(0, 3).join(", ")} and ${names.length - 3} more` : names.join(", ");
}
