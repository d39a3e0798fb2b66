/** What a tool does to its subject, and the small words between. */
const NOT_A_SUBJECT = new Set(
  `add analyze apply approve assess assign batch bulk call cancel check clear close compare confirm convert copy create
  delete describe disable discover download edit enable evaluate execute explain export fetch find generate get handle import
  insert inspect list load make manage mark modify move open patch post propose publish put query read rebuild record
  register remove rename reopen replace reply reset resolve retry run save schedule search send set show start stop submit
  suggest sync toggle update upload validate verify view write
  a all an and as at by for from in my of on or the to tool with`.split(/\s+/),
);

/** The lower-case words of a name in any case: `getHTTPStatus`, `get_http_status`. */
export function wordsOf(name: string): string[] {
  const words = name.match(/\p{Lu}+(?!\p{Ll})\d*|\p{Lu}?[\p{Ll}\p{Lo}\d]+/gu) ?? [];
  return words.map((word) => word.toLowerCase());
}

export const kebabCase = (name = ""): string => wordsOf(name).join("-");

/** What a name is about, in the singular: `list_issue_labels` is about "issue" and "label". */
export function nounsOf(name: string): string[] {
  return wordsOf(name)
    .map(singular)
    .filter((word) => !NOT_A_SUBJECT.has(word));
}

function singular(word: string): string {
  if (/(ss|us|is|series)$/.test(word) || word.length < 4) return word;
  return word.replace(/ies$/, "y").replace(/(?<=ch|sh|x|ss|tus)es$|s$/, "");
}

/** Leaves alone what has no plural, or may be no noun. */
export function plural(phrase: string): string {
  if (
    /(\b(\w\w?|api|git|sql|web)|\d|s|ing|ed|ic|backlog|research|ledge|ware|data|info|admin|auth|code|health|sandbox)$/.test(
      phrase,
    )
  )
    return phrase;
  return /(ch|sh|x)$/.test(phrase) ? `${phrase}es` : `${phrase.replace(/(?<![aeiou])y$/, "ie")}s`;
}

export function camelCase(name: string): string {
  const [first = "", ...others] = wordsOf(name);
  return [first, ...others.map((word) => word.charAt(0).toUpperCase() + word.slice(1))].join("");
}
