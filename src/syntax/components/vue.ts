import type { ElementNode, SourceLocation, TemplateChildNode } from "@vue/compiler-core";
import { baseParse, ErrorCodes, NodeTypes } from "@vue/compiler-core/dist/compiler-core.esm-bundler.js";
import type { Span } from "../facts.js";
import type { Markup } from "./markup.js";

const VOID_ELEMENT = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;

export function readVue(text: string): Markup {
  const unclosed: number[] = [];
  const { children } = baseParse(text, {
    parseMode: "sfc",
    comments: true,
    decodeEntities: (raw) => raw,
    isVoidTag: (tag) => VOID_ELEMENT.test(tag),
    onError({ code, loc }) {
      if (code === ErrorCodes.X_MISSING_END_TAG && loc) unclosed.push(loc.start.offset);
    },
  });
  const blocks = children.filter((node) => node.type === NodeTypes.ELEMENT);
  const named = (name: string): ElementNode[] => blocks.filter(({ tag }) => tag === name);
  // A slip inside the template is Vue's to report: the scripts can be found all the same.
  const open = blocks.find(({ loc }) => unclosed.includes(loc.start.offset));
  return {
    scripts: named("script").map((block) => ({ span: contentOf(block), lang: langOf(block) })),
    styles: named("style").map(contentOf),
    comments: children.flatMap(commentsIn),
    unclosed: open && [open.loc.start.offset, open.loc.start.offset + `<${open.tag}`.length],
  };
}

const spanOf = ({ start, end }: SourceLocation): Span => [start.offset, end.offset];

function contentOf({ innerLoc, isSelfClosing, loc }: ElementNode): Span {
  return innerLoc && !isSelfClosing ? spanOf(innerLoc) : [loc.end.offset, loc.end.offset];
}

function langOf({ props }: ElementNode): string | undefined {
  return props.filter((prop) => prop.type === NodeTypes.ATTRIBUTE).find(({ name }) => name === "lang")?.value?.content;
}

function commentsIn(node: TemplateChildNode): Span[] {
  if (node.type === NodeTypes.COMMENT) return [spanOf(node.loc)];
  return node.type === NodeTypes.ELEMENT ? node.children.flatMap(commentsIn) : [];
}
