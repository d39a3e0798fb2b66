import picomatch from "picomatch";
import { append } from "../../collections.js";

/** The places where GitHub and GitLab look, from the repository's top, in an order that agrees with both. */
export const CODE_OWNERS_FILES = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"];

export type Host = "github" | "gitlab";

interface Line {
  matches: (file: string) => boolean;
  /** Null for one of GitLab's exclusions. */
  owners: string[] | null;
}

/** GitLab's `^[Name][2] @owner`. A pattern such as `[id]/page.ts` is none. */
const HEADING = /^\^?\[([^\]]+)\](?:\[\d*\])?(\s.*)?$/;
const PATTERN_AND_REST = /^((?:\\.|\S)+)(.*)$/;
const OWNER = /^[^\s@#]*@\S+$/;

/** Both hosts read the file at the top and in docs, so there a section or GitLab's CI file decides. */
export function hostOf(file: string, text: string, hasGitLabCi: boolean): Host {
  if (file.startsWith(".github/")) return "github";
  const hasSection = linesOf(text).some((line) => HEADING.test(line));
  return file.startsWith(".gitlab/") || hasSection || hasGitLabCi ? "gitlab" : "github";
}

/** Who owns a path from the repository's top. In each section, the last line that matches decides. */
export function parseCodeOwners(text: string, host: Host): (file: string) => string[] {
  const sections = sectionsOf(text, host);
  return (file) => {
    const owners = sections.flatMap((lines) => {
      const isExcluded = lines.some((line) => line.owners === null && line.matches(file));
      return isExcluded ? [] : (lines.findLast((line) => line.matches(file))?.owners ?? []);
    });
    return [...new Set(owners)];
  };
}

function sectionsOf(text: string, host: Host): Line[][] {
  const sections = new Map<string, Line[]>();
  let section = { name: "", owners: [] as string[] };
  for (const line of linesOf(text)) {
    const [, name, defaults = ""] = (host === "gitlab" && HEADING.exec(line)) || [];
    if (name !== undefined) section = { name: name.toLowerCase(), owners: ownersIn(defaults) };
    else append(sections, section.name, host === "gitlab" ? gitLabLine(line, section.owners) : gitHubLine(line));
  }
  return [...sections.values()];
}

/** As in .gitignore, but `docs/*` stops at that folder's own files, and brackets and `!` mean nothing. */
function gitHubLine(line: string): Line {
  const [, pattern = "", rest = ""] = PATTERN_AND_REST.exec(line) ?? [];
  const path = pattern.replace(/\/$/, "").replace(/(?<!\\)[[\]]/g, "\\$&");
  const glob = path.includes("/") ? path.replace(/^\//, "") : `**/${path || "*"}`;
  const itself = pattern.endsWith("/") ? [] : [glob];
  const inside = pattern.endsWith("/*") ? [] : [`${glob}/**/*`];
  return { matches: anyOf([...itself, ...inside]), owners: ownersIn(rest.replace(/\s#.*/, "")) };
}

/** Only a leading `/` anchors a pattern, only a last one makes it a folder, and a line has no comment at its end. */
function gitLabLine(line: string, defaults: string[]): Line {
  const [, pattern = "", rest = ""] = PATTERN_AND_REST.exec(line.replace(/^!/, "")) ?? [];
  const path = pattern.startsWith("/") ? pattern.slice(1) : `**/${pattern}`;
  // At the end of a pattern, `**` is no more than `*`.
  const glob = pattern.endsWith("/") ? `${path}**/*` : path.replace(/\*\*$/, "*");
  const named = ownersIn(rest);
  return { matches: anyOf([glob]), owners: line.startsWith("!") ? null : named.length > 0 ? named : defaults };
}

function anyOf(globs: readonly string[]): (file: string) => boolean {
  const literal = (glob: string): string => glob.replace(/\\?([(){}|!+@"])/g, "\\$1");
  const expressions = globs.filter(Boolean).map((glob) => picomatch.makeRe(literal(glob), { dot: true }));
  return (file) => expressions.some((expression) => expression.test(file));
}

function linesOf(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"));
}

const ownersIn = (text: string): string[] => text.split(/[\s,]+/).filter((word) => OWNER.test(word));
