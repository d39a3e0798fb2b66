import { ts } from "ts-morph";
import { append, memoize } from "../../../../collections.js";
import { countBelow } from "../../../../syntax/lines.js";
import { declaratorOf, usesIn, type Use, type Variable } from "../../functions/flow/variables.js";
import { contains, hasModifier, receiverOf, unwrap, wrapped } from "../../functions/tree.js";
import { importsOf, type Import } from "../../imports/bindings.js";
import { topLevelOf } from "../../modules/declarations.js";
import { isWritten } from "../../modules/references.js";
import { findAll } from "../../text/nodes.js";
import type { TypedModule } from "../../workspace/workspace.js";
import { keyOf } from "../names.js";
import type { Dispatcher } from "./dispatcher.js";

/** What the dispatcher's file declares outside the arms: at its top, in a function around them, or on `this`. */
export interface Declared {
  name: string;
  kind: "top" | "local" | "member";
  /** Its statements or class members. Overloads have several, and an inherited member has none. */
  nodes: ts.Node[];
  variable: Variable | undefined;
  mentions: Mention[];
}

/** A name that some code needs. With none of `declared`, `imported` and `file` it is a global. */
export interface NamedInScope {
  name: string;
  as: "type" | "read" | "write";
  declared?: Declared | undefined;
  /** Its specifier is written as the dispatcher's file would write it. */
  imported?: Import | undefined;
  /** The file of the project that exports it, or is about to. */
  file?: string | undefined;
}

export interface Mention extends NamedInScope {
  /** The identifier, or the whole of `this.name`. */
  node: ts.Node;
}

/** Every name in the dispatcher's file that an arm could mean, and where each is mentioned. */
export class DispatcherScope {
  readonly uses: readonly Use[];
  readonly mentions: readonly Mention[];
  /** The names of all variables, types and imports, wherever in the file they are. */
  readonly names: ReadonlySet<string>;
  readonly reassignedImports: ReadonlySet<string>;
  readonly #top = new Map<string, Declared>();
  readonly #mentionEnds: number[];
  readonly #useEnds: number[];

  constructor(module: TypedModule, { start }: Dispatcher) {
    this.uses = usesIn(module.source, module.checker);
    const lexical = [...this.#topMentions(module), ...localMentions(this.uses, start)];
    this.mentions = [...lexical, ...memberMentions(start)].sort((a, b) => a.node.end - b.node.end);
    this.#mentionEnds = this.mentions.map(({ node }) => node.end);
    this.#useEnds = this.uses.map(({ node }) => node.end);
    this.reassignedImports = new Set(
      lexical.flatMap(({ name, as, imported }) => (imported && as === "write" ? [name] : [])),
    );
    for (const mention of this.mentions) mention.declared?.mentions.push(mention);
    const variables = this.uses.map(({ variable }) => variable);
    const imports = importsOf(module.source).map(({ local }) => local);
    this.names = new Set([...[...lexical, ...variables].map(({ name }) => name), ...this.#top.keys(), ...imports]);
  }

  readonly mentionsIn = ({ pos, end }: ts.Node): Mention[] => this.mentionsBetween(pos, end);

  mentionsBetween(start: number, end: number): Mention[] {
    return this.mentions.slice(countBelow(this.#mentionEnds, start + 1), countBelow(this.#mentionEnds, end + 1));
  }

  usesIn({ pos, end }: ts.Node): Use[] {
    return this.uses.slice(countBelow(this.#useEnds, pos + 1), countBelow(this.#useEnds, end + 1));
  }

  top(name: string): Declared | undefined {
    return this.#top.get(name);
  }

  #topMentions(module: TypedModule): Mention[] {
    const { source } = module;
    const statements = topLevelOf(module);
    const variables = new Map<string, Variable>();
    for (const { variable } of this.uses) if (variable.scope === source) variables.set(variable.name, variable);
    for (const { statement, names } of statements) {
      for (const name of names) {
        const nodes = [...(this.#top.get(name)?.nodes ?? []), statement];
        this.#top.set(name, { name, kind: "top", nodes, variable: variables.get(name), mentions: [] });
      }
    }
    const imports = new Map(importsOf(source).map((each) => [each.local, each]));
    return statements
      .flatMap(({ references }) => references)
      .map((each) => ({ ...each, declared: this.#top.get(each.name), imported: imports.get(each.name) }));
  }
}

/** A value that a file of the project exports, or is about to. */
export const valueFrom = (file: string, name: string): NamedInScope => ({ name, as: "read", file });

export const isType = (node: ts.Node): boolean => ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node);

export const byPlace = (a: Declared, b: Declared): number => (a.nodes[0]?.pos ?? 0) - (b.nodes[0]?.pos ?? 0);

/** The call whose callee is exactly this mention. */
export function callOf({ node }: Mention): ts.CallExpression | undefined {
  const callee = wrapped(node);
  return ts.isCallExpression(callee.parent) && callee.parent.expression === callee ? callee.parent : undefined;
}

/** The function that a declaration is, or that it holds as a constant. */
export function functionOf({ nodes }: Declared): ts.FunctionLikeDeclaration | undefined {
  const [node, overload] = nodes;
  if (!node || overload) return undefined;
  if (ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node)) return node;
  const [declaration, other] = ts.isVariableStatement(node) ? node.declarationList.declarations : [];
  const value = declaration?.initializer && !other ? unwrap(declaration.initializer) : undefined;
  return value && (ts.isArrowFunction(value) || ts.isFunctionExpression(value)) ? value : undefined;
}

export const isReassigned = ({ mentions, variable }: Declared): boolean =>
  mentions.some(({ as }) => as === "write") ||
  (variable?.kind === "var" && variable.uses.filter(({ writes }) => writes).length > 1);

function localMentions(uses: readonly Use[], start: ts.Node): Mention[] {
  const declaredOf = memoize((variable: Variable): Declared => {
    const nodes = (variable.symbol.declarations ?? []).map(statementOf);
    return { name: variable.name, kind: "local", nodes, variable, mentions: [] };
  });
  return uses
    .filter(({ variable: { scope }, declares }) => !declares && !ts.isSourceFile(scope) && contains(scope, start))
    .map(({ node, variable, writes }) => {
      const as = ts.findAncestor(node, ts.isTypeQueryNode) ? "type" : writes ? "write" : "read";
      return { name: variable.name, node, as, declared: declaredOf(variable) };
    });
}

function statementOf(declaration: ts.Node): ts.Node {
  const declarator = declaratorOf(declaration);
  return ts.isVariableStatement(declarator.parent.parent) ? declarator.parent.parent : declarator;
}

/** The class whose instance `this` is at a node, or else the function that gives `this` its meaning. */
export function ownerOf(node: ts.Node): ts.Node | undefined {
  const receiver = receiverOf(node);
  const isOfInstance =
    receiver && ts.isClassLike(receiver.parent) && !hasModifier(receiver, ts.SyntaxKind.StaticKeyword);
  return isOfInstance ? receiver.parent : receiver;
}

function memberMentions(start: ts.Node): Mention[] {
  const owner = ownerOf(start);
  if (!owner) return [];
  const members = new Map<string | undefined, ts.Node[]>();
  for (const member of ts.isClassLike(owner) ? owner.members : []) {
    const isProperty = (parameter: ts.Node): boolean => ts.isParameterPropertyDeclaration(parameter, member);
    const declarations = ts.isConstructorDeclaration(member) ? member.parameters.filter(isProperty) : [member];
    for (const each of declarations)
      if (!hasModifier(each, ts.SyntaxKind.StaticKeyword)) append(members, keyOf(each), each);
  }
  const declaredOf = memoize((name: string): Declared => {
    return {
      name: name.replace("#", ""),
      kind: "member",
      nodes: members.get(name) ?? [],
      variable: undefined,
      mentions: [],
    };
  });
  return findAll(owner, ts.isPropertyAccessExpression)
    .filter(({ expression }) => expression.kind === ts.SyntaxKind.ThisKeyword && ownerOf(expression) === owner)
    .map((node) => {
      const declared = declaredOf(node.name.text);
      return { name: declared.name, node, as: isWritten(node) ? "write" : "read", declared };
    });
}
