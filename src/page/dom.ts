// Elements are made only here, and a string only ever becomes a text node or an attribute's value. Never markup.

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number>;

function filled<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(onClick: () => void, attributes: Attributes, ...children: Child[]): HTMLButtonElement {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

export function section(id: string, title: string, lead: string, ...children: Child[]): HTMLElement {
  const heading = html("h2", { id: `${id}-title` }, title);
  return html(
    "section",
    { id, "aria-labelledby": heading.id },
    heading,
    html("p", { class: "lead" }, lead),
    ...children,
  );
}

export const empty = (message: string): HTMLElement => html("p", { class: "empty" }, message);

/** Calls `draw` once the element has a width, and whenever that changes. */
export function onWidth(element: Element, draw: () => void): void {
  let drawn = 0;
  new ResizeObserver(() => {
    if (element.clientWidth === drawn) return;
    drawn = element.clientWidth;
    draw();
  }).observe(element);
}

/** A finger leaves whenever it is lifted, and what it chose should stay. */
export function onMouseLeave(element: HTMLElement, act: () => void): void {
  element.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType === "mouse") act();
  });
}

/** Where an arrow, Home or End key leads from one of `length` positions. Undefined for any other key. */
export function stepFor(key: string, at: number, length: number): number | undefined {
  const targets: Partial<Record<string, number>> = {
    ArrowLeft: at - 1,
    ArrowUp: at - 1,
    ArrowRight: at + 1,
    ArrowDown: at + 1,
    Home: 0,
    End: length - 1,
  };
  const target = targets[key];
  return target === undefined ? undefined : Math.max(0, Math.min(length - 1, target));
}
