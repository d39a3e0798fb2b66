import { commentsAbove, type Comment } from "../../functions/comments.js";
import { wordsOf } from "../words.js";
import type { CaseArm, Dispatcher } from "./dispatcher.js";

/** The arms under one heading, such as `// ── Issue tools ──`. */
export interface Section {
  /** In kebab case. */
  name: string;
  heading: Comment[];
  arms: CaseArm[];
}

const RULE = /[-=*#─━═]{3,}|[─━═]{2}|#region/;
const TITLE = /^\/\/ *\p{Lu}\w*( \w+)? (tools|handlers|operations)$/u;
const FILLER = /^(tools?|handlers?|operations?|ops|cases?|commands?|endpoints?|related|section|region|and)$/;

/** None where the comments are too few to divide the arms, or so many that each is about one arm. */
export function sectionsOf({ arms }: Dispatcher): Section[] {
  const sections: Section[] = [];
  for (const arm of arms) {
    const heading = headingOf(arm);
    if (heading) sections.push({ ...heading, arms: [] });
    sections.at(-1)?.arms.push(arm);
  }
  return sections.length >= 2 && sections.length * 2 <= arms.length ? sections : [];
}

function headingOf({ head }: CaseArm): Omit<Section, "arms"> | undefined {
  const comments = commentsAbove(head);
  const ruled = comments.findLastIndex(({ text }) => RULE.test(text));
  const titled = comments.findLastIndex(({ text }) => TITLE.test(text));
  const heading = comments.slice(0, Math.max(ruled, titled, 0) + 1);
  const texts = heading.slice(Math.max(titled, 0)).map(({ text }) => text.replace(/\(.*?\)/g, ""));
  const title = texts.find((text) => /\p{L}/u.test(text)) ?? "";
  const words = wordsOf(title.toLowerCase()).filter((word) => !FILLER.test(word));
  const isSentence = words.length > 3 || /[.:@]|-disable|-ignore|todo|fixme/i.test(title);
  if (words.length === 0 || (ruled === -1 && isSentence)) return undefined;
  return { name: words.slice(0, 3).join("-"), heading };
}
