import type { GoBinding } from "../../syntax/go/bindings.js";
import { localsOf } from "../../syntax/go/bindings.js";
import { declaredName } from "../../syntax/go/names.js";
import { brokenReference, type Reference } from "../reference.js";
import type { Program } from "./program.js";

/** What a reference names: `Name`, `Type.Name` or `(*Type).Name` at the top level, or else a local, if it is the only one. */
export function locate(program: Program, reference: Reference): GoBinding {
  const { file: path, declaration: wanted } = reference;
  const file = program.open(path);
  if (!file) throw brokenReference(reference, "that file does not parse", "Fix its syntax first.");
  const plain = (name: string): string => name.replace(/[(*)]/g, "");
  const fullName = ({ kind, name, declaration }: GoBinding): string =>
    kind === "method" ? plain(declaredName(declaration)) : name.text;
  const searches = [
    () => file.bindings.filter((binding) => fullName(binding) === plain(wanted)),
    () => file.named(wanted),
    () => file.declarations.flatMap(localsOf).filter(({ name, value }) => value && name.text === wanted),
  ];
  for (const search of searches) {
    const [only, ...others] = search();
    if (!only) continue;
    if (others.length === 0) return only;
    const remedy = `Give it a name of its own, or say which by its type, as in "${path}#Server.${wanted}".`;
    throw brokenReference(reference, `that file declares ${others.length + 1} things of that name`, remedy);
  }
  throw brokenReference(reference, `that file declares no ${wanted}`);
}
