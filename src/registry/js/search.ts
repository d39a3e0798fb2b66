import { ts } from "ts-morph";
import { remembered } from "../../collections.js";
import type { Request } from "../front-end.js";
import type { Modules } from "./modules.js";
import { declarationName, enclosingFunction, isCall, isFunction, walk } from "./nodes.js";
import { isCode } from "./scope.js";

/** The landmarks of the files that may use a declaration: those that have its name, or `phrase`, in their text. */
export type Search = (declaration: ts.Node, phrase?: string) => ts.Node[];

const LANDMARKS = [
  isCall,
  isFunction,
  ts.isClassLike,
  ts.isObjectLiteralExpression,
  ts.isPropertyAssignment,
  ts.isPropertyDeclaration,
  ts.isSwitchStatement,
  ts.isVariableDeclaration,
];

/** The nodes at which a tool, a pack or a dispatcher can start. */
export const landmarksIn = remembered((file: ts.SourceFile) =>
  walk(file, isCode).filter((node) => LANDMARKS.some((is) => is(node))),
);

export function createSearch(modules: Modules, filesWith: Request["filesWith"]): Search {
  return (declaration, phrase = declarationName(declaration)) => {
    const home = declaration.getSourceFile();
    // Other files could only reach these through an object, which is not worth parsing them for.
    if (enclosingFunction(declaration) || ts.isMethodDeclaration(declaration)) return landmarksIn(home);
    return filesWith(phrase).map(modules.parse).flatMap(landmarksIn);
  };
}
