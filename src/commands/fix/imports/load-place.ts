import { ts } from "ts-morph";
import { styleOf } from "../text/style.js";
import type { TypedModule } from "../workspace/workspace.js";

/** The offsets between which an import may run among the statements of its file. */
export interface LoadPlace {
  earliest: number;
  latest: number;
}

/** `require` runs where it stands, and `import` before all else. Compiled to `require`, it depends on the compiler. */
export function loadPlaceOf(module: TypedModule, standsAt: number): LoadPlace {
  if (styleOf(module.source).modules === "commonjs") return { earliest: standsAt, latest: standsAt };
  return { earliest: 0, latest: isCompiledToRequire(module) ? standsAt : 0 };
}

function isCompiledToRequire({ source, tsconfig: { options } }: TypedModule): boolean {
  const { module = ts.ModuleKind.CommonJS } = options;
  const followsPackage = module >= ts.ModuleKind.Node16 && module <= ts.ModuleKind.NodeNext;
  const isRequired = followsPackage
    ? source.impliedNodeFormat === ts.ModuleKind.CommonJS
    : module < ts.ModuleKind.ES2015;
  return styleOf(source).typed && isRequired;
}
