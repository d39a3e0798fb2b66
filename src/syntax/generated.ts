/** A shebang, a comment of a script or of markup, or the tag that opens a script, after any white space. */
const LEADING = /\s*(?:#!.*|\/\/.*|\/\*[^]*?\*\/|<!--[^]*?-->|<script\b[^>]*>)/gy;
/** A header that is quoted is only spoken of, as in the program that writes it. */
const QUOTED = /`[^`\n]*`|"[^"\n]*"/g;
/** What stands between two words of a sentence that runs over several lines of a comment. */
const GAP = /\r?\n[\s*/]*/g;

const TAG = /(?<![\w@'])@generated(?![\w/-])/;
/** "The generated file" is another one. */
const GENERATED = /(?<!\b(?:the|not|its) (?:auto-?)?)\b(?:auto|code)?generated\b/i;
const HANDS_OFF =
  /\b(?:do not|don['\u2019]t|never|(?:should|must) not be) (?:manually |directly |hand[- ])?(?:edit|modif(?:y|ied)(?! (?:the|its|a)\b))/i;

/** Whether the comments that open a file have `@generated`, or say that it is generated and not to be edited. */
export function saysGenerated(text: string): boolean {
  const comments = text.match(LEADING)?.join("\n") ?? "";
  if (!/generated/i.test(comments)) return false;
  const header = comments.replace(QUOTED, "").replace(GAP, " ");
  return TAG.test(header) || (GENERATED.test(header) && HANDS_OFF.test(header));
}
