import type { Source } from "../../syntax/source.js";
import { createResolver as resolverOf, type Resolver } from "../imports/resolver.js";

export type { Resolver };

export function createResolver(source: Source): Resolver {
  return resolverOf({
    paths: source.paths,
    prefix: "",
    above: () => undefined,
    has: (file) => source.has(file),
    idOf: (file) => source.idOf(file),
    read: (file) => source.read(file),
    preload: (files) => source.preload(files),
  });
}
