import { memoize } from "../collections.js";
import { languageOf, type Analyse, type Language } from "./languages.js";

const loaded = memoize(async (language: Language): Promise<Analyse> => {
  const analyse = await language.load();
  return (file, text, focus) =>
    language.isGenerated(text, focus.version) ? { generated: true } : analyse(file, text, focus);
});

/** Loads the front end for a file's language, on first need. */
export function frontEndFor(file: string): Promise<Analyse> {
  const language = languageOf(file);
  return language ? loaded(language) : Promise.reject(new Error("no front end reads this kind of file"));
}
