import type { ConfigVersion } from "../../../version.js";

/** One way to write a tool. The rules and the catalog both go by these values. */
export type Style = MemberStyle | CallStyle | DecoratorStyle | FileStyle | PackStyle | VariableStyle;

interface AnyStyle {
  /** The version of the config from which it is recognised. */
  since: ConfigVersion;
  /** Patterns that the text of a file in this style matches, all of them. They let other files go unparsed. */
  signs: readonly RegExp[];
}

/** The handler is a member of an object or a class, for which something vouches. */
export interface MemberStyle extends AnyStyle {
  form: "member";
  /** The names that the handler may have. With `any`, it is the one function that is no hook. */
  handlers: readonly string[] | "any";
  owner:
    | { is: "anything" }
    /** It has a `description` and one of these keys. */
    | { is: "described"; schemas: readonly string[] }
    /** It has, or holds an object that has, a description and what can only be a schema. */
    | { is: "evident" }
    /** It spreads a tool, and has a handler of its own. */
    | { is: "derived" }
    /** It is a class that has, extends or implements such a name. */
    | { is: "class"; named: RegExp }
    /** It is an object that is passed to such a function, or is declared with such a type. */
    | { is: "argument"; of: RegExp; typed?: RegExp };
}

/** The handler is an argument of a call. */
export interface CallStyle extends AnyStyle {
  form: "call";
  /** A name that ends in `tool`. With `any`, the arguments must show it: a name, a description and a schema before a function. */
  callee: RegExp | "any";
  leastArguments: number;
}

/** The handler is a method, and its decorator has the definition. */
export interface DecoratorStyle extends AnyStyle {
  form: "decorator";
  decorator: RegExp;
}

/** The handler is a file's default export, and the definition its other exports. */
export interface FileStyle extends AnyStyle {
  form: "file";
  metadata: string;
  schema: string;
  /** Beside or above a file named `config`, every file in a folder named `folder` is a tool, whatever it exports. */
  convention: { config: RegExp; folder: string };
}

/** The handlers are the values of one member of an object. */
export interface PackStyle extends AnyStyle {
  form: "pack";
  handlers: string;
  beside: readonly string[];
}

/** The handler, or a table of them, is a variable whose name or type says so. */
export interface VariableStyle extends AnyStyle {
  form: "variable";
  /** The type of one handler. */
  handler: RegExp;
  /** The name or the type of a table. */
  table: RegExp;
}
