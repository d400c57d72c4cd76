// Elements are described anew after each change and updated in place, so that focus, typing and
// open pickers survive. A string is always a text node: no name can become markup.

type Properties = Record<string, unknown>;

export interface Description {
  readonly tag: string;
  readonly properties: Properties;
  readonly children: readonly Child[];
}

/** An `HTMLElement` is placed as it is. `false` and `undefined` keep a place for later. */
export type Child = Description | HTMLElement | string | false | undefined;

/** `selector` is a tag, then any classes: "button.quiet". A change of `key` makes a new element. */
export function h(
  selector: string,
  properties: Properties = {},
  ...children: Child[]
): Description {
  const [tag, ...classes] = selector.split(".");
  return { tag, properties: { className: classes.join(" "), ...properties }, children };
}

const SVG_TAGS = ["svg", "g", "path", "title"];

const create = (tag: string): Element =>
  SVG_TAGS.includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);

const described = new WeakMap<Node, Description>();

const shapeOf = ({ tag, properties }: Description): string =>
  `${tag} ${Object.keys(properties)} ${properties.type} ${properties.key}`;

function update(element: Element, description: Description): void {
  const earlier = described.get(element)?.properties;
  described.set(element, description);
  render(element, description.children);
  for (const [name, value] of Object.entries(description.properties)) {
    // The described value replaces what the user has set, except while it is being typed.
    const isUsers = name === "checked" || (name === "value" && !element.matches("input:focus"));
    if (name === "key" || (earlier && earlier[name] === value && !isUsers)) continue;
    // SVG's properties are read-only.
    if (name === "role" || name.includes("-") || SVG_TAGS.includes(description.tag))
      element.setAttribute(name === "className" ? "class" : name, String(value));
    else Reflect.set(element, name, value);
  }
}

function nodeFor(child: Child, present: Node | undefined): Node {
  if (child instanceof HTMLElement) return child;
  if (typeof child !== "object") {
    const text = present instanceof Text ? present : new Text();
    if (text.data !== (child || "")) text.data = child || "";
    return text;
  }
  const earlier = present && described.get(present);
  const fits = earlier && shapeOf(earlier) === shapeOf(child);
  const element = fits ? (present as Element) : create(child.tag);
  update(element, child);
  return element;
}

export function render(parent: Node, children: readonly Child[]): void {
  children.forEach((child, position) => {
    const present = parent.childNodes[position];
    const node = nodeFor(child, present);
    if (!present) parent.appendChild(node);
    else if (node !== present) parent.replaceChild(node, present);
  });
  while (parent.childNodes.length > children.length) parent.lastChild!.remove();
}
