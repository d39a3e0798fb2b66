import { memoize } from "../collections.js";
import { languageOf, type Analyse, type Language } from "./languages.js";

const loaded = memoize(async (language: Language): Promise<Analyse> => {
  const analyse = await language.load();
  return (file, text, focus) => {
    if (language.isGenerated(text, focus.version)) return { generated: true };
    if (!focus.namedFunctions || focus.outline) return analyse(file, text, focus);
    const { outline = [], ...facts } = analyse(file, text, { ...focus, outline: true });
    const namedFunctions = outline.filter(({ named }) => named).map(({ name, extent }) => ({ name, extent }));
    return { ...facts, namedFunctions };
  };
});

/** Loads the front end for a file's language, on first need. */
export function frontEndFor(file: string): Promise<Analyse> {
  const language = languageOf(file);
  return language ? loaded(language) : Promise.reject(new Error("no front end reads this kind of file"));
}
