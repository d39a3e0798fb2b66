import { createLocator, type Locator } from "../../registry/imports/locator.js";
import type { ImportSources } from "../../registry/imports/workspace.js";
import type { Facts } from "../../syntax/facts.js";
import { isTestFile } from "../../syntax/languages.js";
import type { Claim, Imported, LabelValue, Link } from "../../syntax/tool-facts.js";
import type { ConfigVersion } from "../../version.js";
import type { Linkage } from "./link.js";

/** How many files a handler or a label is followed through. It also ends a cycle. */
const MAX_FILES = 10;

interface Start {
  workspace: ImportSources;
  version: ConfigVersion;
  /** The facts of the files that have links or imported labels. */
  roots: ReadonlyMap<string, Facts>;
  /** The files whose default export is a handler because of where they lie. */
  toolFiles: readonly string[];
  /** Measures each of these files with what is claimed of it. */
  measure: (linkage: Linkage) => Promise<Map<string, Facts>>;
}

/** Takes each link to its file, where it may lead to further links, until nothing new is claimed of any file. */
export async function followLinks({ workspace, version, roots, toolFiles, measure }: Start): Promise<Linkage> {
  const locate = createLocator(workspace);
  const filesFor: Locator = (imported, from) => locate(imported, from).filter((file) => !isTestFile(file, version));
  const facts = new Map(roots);
  const claims = new Map<string, Map<string, Claim>>();
  const news = new Set<string>();
  const claim = (file: string, { role, path }: Claim): void => {
    const known = claims.get(file) ?? new Map<string, Claim>();
    const key = [role, ...path].join("\0");
    if (!known.has(key)) news.add(file);
    claims.set(file, known.set(key, { role, path }));
  };
  const claimsOn = (file: string): Claim[] => [...(claims.get(file) ?? [])].sort(byKey).map(([, each]) => each);

  for (const file of toolFiles) claim(file, { role: "handler", path: ["default"] });
  let latest = roots;
  for (let round = 0; round < MAX_FILES; round++) {
    for (const [from, found] of latest) {
      for (const link of linksIn(found)) for (const file of filesFor(link, from)) claim(file, link);
    }
    if (news.size === 0) break;
    // What a file answers depends on its content, so it has to count as read.
    for (const file of news) workspace.idOf(file);
    latest = await measure(new Map([...news].map((file) => [file, { claims: claimsOn(file) }])));
    news.clear();
    for (const [file, found] of latest) facts.set(file, found);
  }

  const textOf = (value: LabelValue, from: string, depth: number): string | undefined => {
    if (typeof value === "string") return value;
    const answers = (depth < MAX_FILES ? value : []).flatMap((imported) =>
      filesFor(imported, from).map((file) => textOf(answerOf(facts.get(file), imported), file, depth + 1)),
    );
    return answers.find((answer) => answer !== undefined);
  };
  const linkage: Linkage = new Map();
  for (const [file, { importedLabels = [] }] of facts) {
    const labelValues = importedLabels.flatMap(([source, value]): [string, string][] => {
      const text = textOf(value, file, 0);
      return text === undefined ? [] : [[source, text]];
    });
    const own = claimsOn(file).filter(({ role }) => role !== "label");
    if (own.length + labelValues.length > 0) linkage.set(file, { claims: own, labelValues });
  }
  return linkage;
}

const byKey = ([a]: [string, Claim], [b]: [string, Claim]): number => (a < b ? -1 : 1);

function linksIn({ links = [], importedLabels = [], exportedLabels = [] }: Facts): Link[] {
  const labels = [...importedLabels, ...exportedLabels].flatMap(([, value]) =>
    typeof value === "string" ? [] : value,
  );
  return [...links, ...labels.map((imported): Link => ({ ...imported, role: "label" }))];
}

function answerOf(facts: Facts | undefined, { path }: Imported): LabelValue {
  return new Map(facts?.exportedLabels).get(path.join(".")) ?? [];
}
