import { append } from "../collections.js";
import type { DebtReport } from "../commands/report/model.js";
import { isWorse, type WeighedFile } from "./weights.js";
import { priorityOf, WEIGHT } from "./columns.js";
import { button, section, type Child } from "./dom.js";
import { sum } from "./format.js";
import { withCopyButton } from "./paste.js";
import { Table, type Column } from "./table.js";

/** Takes the reader to the debts of these files. */
export type Reveal = (label: string, files: readonly string[]) => void;

/** The files of one package or one owner. */
interface Group {
  name: string;
  files: WeighedFile[];
  weight: number;
  priority: number;
}

export function packageSection(weighed: readonly WeighedFile[], reveal: Reveal): Child {
  const groups = groupsOf(weighed, (file) => [file.package === "." ? "(root)" : file.package]);
  const lead = "A package is a folder with a package.json, or of Go files. Its priority is that of its files together.";
  return groups.length > 1 && section("packages", "Packages", lead, groupTable("Package", groups, reveal));
}

export function ownerSection({ codeOwners }: DebtReport, weighed: readonly WeighedFile[], reveal: Reveal): Child {
  if (codeOwners === null) return false;
  const groups = groupsOf(weighed, ({ owners }) => (owners.length > 0 ? owners : ["(no owner)"]));
  const lead = `From ${codeOwners}. A file with several owners counts for each.`;
  return section("owners", "Owners", lead, groupTable("Owner", groups, reveal));
}

function groupsOf(weighed: readonly WeighedFile[], namesOf: (file: WeighedFile) => string[]): Group[] {
  const byName = new Map<string, WeighedFile[]>();
  for (const file of weighed) for (const name of namesOf(file)) append(byName, name, file);
  return [...byName].map(([name, files]) => ({
    name,
    files,
    weight: sum(files, ({ weight }) => weight),
    priority: sum(files, ({ priority }) => priority),
  }));
}

function groupTable(title: string, groups: readonly Group[], reveal: Reveal): HTMLElement {
  const link = ({ name, files, weight }: Group): Child =>
    weight === 0
      ? name
      : button(
          () =>
            reveal(
              name,
              files.map(({ path }) => path),
            ),
          { class: "link" },
          name,
        );
  const columns: Column<Group>[] = [
    { title, value: ({ name }) => name, show: link },
    total("Files", () => 1),
    total("Lines", ({ lines }) => lines),
    total("Debts", ({ debts }) => debts.length),
    total("New or grown", ({ debts }) => debts.filter(isWorse).length),
    total("Accepted", ({ accepted }) => accepted),
    WEIGHT,
    priorityOf(groups),
  ];
  return withCopyButton(new Table(groups, { noun: title.toLowerCase(), sortedBy: "Priority", columns }));
}

function total(title: string, of: (file: WeighedFile) => number): Column<Group> {
  return { title, value: ({ files }) => sum(files, of), numeric: true };
}
