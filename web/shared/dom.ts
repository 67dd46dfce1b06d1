// Pages are built from nodes and text, never from markup, so nothing that they show can become script.

export type Child = Node | string | false | null | undefined | readonly Child[];
export type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

function nodesOf(child: Child): (Node | string)[] {
  if (typeof child === "string" || child instanceof Node) return child === "" ? [] : [child];
  return child ? child.flatMap(nodesOf) : [];
}

/** Replaces what is in `parent`. */
export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren();
  for (const node of nodesOf(children)) parent.append(node);
}

/** `attributes` may be just the class. One that is false or undefined is left out. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  const all = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(all)) {
    if (value !== undefined && value !== false) made.setAttribute(name, value === true ? "" : String(value));
  }
  fill(made, children);
  return made;
}

export function button(attributes: Attributes | string, click: () => void, ...children: Child[]) {
  const made = element("button", attributes, children);
  made.type = "button";
  made.addEventListener("click", click);
  return made;
}
