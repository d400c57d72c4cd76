import type { Translator } from "../../../../src/core/wording.ts";
import { MYSELF } from "../../sprite-bindings.ts";
import { h, render } from "../dialog/view.ts";

const ID = "rig3d-names";
const MAX_HEIGHT = 300;
const GAP = 8;

const words = {
  title: { en: "Names", zh: "名称" },
  reading: { en: "Reading the model…", zh: "正在读取模型…" },
  none: { en: "The project has no names for this yet.", zh: "作品中还没有可以填在这里的名称。" },
  noMatch: {
    en: "No name matches. What you type is kept.",
    zh: "没有匹配的名称，将使用你输入的内容。",
  },
  myself: { en: "this sprite's own", zh: "这个角色自己的" },
};

/** The colours are the editor's own variables, which its themes set. */
const STYLE = `
#${ID} {
  position: fixed; z-index: 99999; box-sizing: border-box; width: max-content; min-width: 160px;
  max-width: min(360px, 94vw); padding: 4px; overflow-y: auto; overscroll-behavior: contain;
  border: 1px solid var(--ui-black-transparent, #00000026); border-radius: 8px;
  background: var(--ui-modal-background, #fff); color: var(--ui-modal-foreground, #575e75);
  color-scheme: var(--color-scheme, light); box-shadow: 0 4px 16px #0005; direction: ltr;
  font: 14px/20px "Helvetica Neue", Helvetica, Arial, sans-serif;
}
#${ID} [role=option] {
  position: relative; padding: 4px 10px 4px 26px; border-radius: 5px; cursor: pointer;
  white-space: pre-wrap; overflow-wrap: anywhere;
}
#${ID} [role=option]:hover { background: #8883 }
#${ID} [role=option][aria-selected=true] { background: #0b7285; color: #fff }
#${ID} [aria-current=true] { font-weight: bold }
#${ID} [aria-current=true]::before { content: "✓"; position: absolute; left: 8px }
#${ID} small { margin-left: 10px; font-weight: normal }
#${ID} p { margin: 0; padding: 4px 10px; font-size: 12px }
@media (pointer: coarse) { #${ID} [role=option] { padding-top: 10px; padding-bottom: 10px } }
`;

/** A Chinese input method may give full-width letters. */
const folded = (text: string): string => text.normalize("NFKC").toLowerCase();

/** The names that hold every word of the search, with those that begin with it first. */
function matching(names: readonly string[], search: string): string[] {
  // While pinyin is composed, apostrophes stand between its syllables.
  const parts = folded(search)
    .trim()
    .split(/[\s']+/);
  const rank = (name: string): number => Number(!folded(name).startsWith(parts[0]));
  return names
    .filter((name) => parts.every((part) => folded(name).includes(part)))
    .sort((a, b) => rank(a) - rank(b));
}

/** A list of names under a text box, which keeps the focus and searches the list. */
export class NameList {
  private readonly element = document.createElement("div");
  private readonly listeners = new AbortController();
  private readonly current: string;
  private names: readonly string[] = [];
  private shown: readonly string[] = [];
  private isReading = false;
  private search = "";
  /** What Enter picks. Typing clears it, so that a new name can be the start of an old one. */
  private active: string | undefined;

  constructor(
    private readonly input: HTMLInputElement,
    private readonly pick: (name: string) => void,
    private readonly translate: Translator,
  ) {
    const { element } = this;
    const { signal } = this.listeners;
    this.active = this.current = input.value;
    element.id = ID;
    element.onmousedown = (event) => event.preventDefault();
    input.setAttribute("role", "combobox");
    input.setAttribute("aria-expanded", "true");
    input.setAttribute("aria-controls", `${ID}-options`);
    input.addEventListener("input", (event) => this.typed((event as InputEvent).isComposing), {
      signal,
    });
    input.addEventListener("compositionend", () => this.typed(false), { signal });
    // Capturing comes before the editor's own listener, which would end the edit on Enter.
    window.addEventListener("keydown", (event) => this.pressed(event), { signal, capture: true });
    window.addEventListener("resize", () => this.place(), { signal });
    window.visualViewport?.addEventListener("resize", () => this.place(), { signal });
    document.body.append(element);
  }

  get isOpen(): boolean {
    return !this.listeners.signal.aborted;
  }

  /** `isReading` says that more names may follow. */
  offer(names: readonly string[], isReading: boolean): void {
    this.names = names;
    this.isReading = isReading;
    this.update();
    this.revealActive("middle");
  }

  close(): void {
    this.listeners.abort();
    this.element.remove();
  }

  private typed(isComposing: boolean): void {
    const { value } = this.input;
    this.active = undefined;
    // Pinyin that is about to become Chinese matches nothing, and should not empty the list.
    if (!isComposing || matching(this.names, value).length > 0) this.search = value;
    this.update();
    this.element.scrollTop = 0;
  }

  private pressed(event: KeyboardEvent): void {
    // These keys belong to the input method. Safari ends composing first, and tells only by 229.
    if (event.target !== this.input || event.isComposing || event.keyCode === 229) return;
    const { shown } = this;
    const position = shown.indexOf(this.active!);
    if (event.key === "Enter" && position >= 0) {
      this.pick(shown[position]);
    } else if ((event.key === "ArrowDown" || event.key === "ArrowUp") && shown.length > 0) {
      const next = event.key === "ArrowDown" ? position + 1 : Math.max(position, 0) - 1;
      this.active = shown[(next + shown.length) % shown.length];
      this.update();
      this.revealActive("edge");
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  private update(): void {
    const { translate, names } = this;
    const shown = (this.shown = matching(names, this.search));
    const options = shown.map((name, position) =>
      h(
        "div",
        {
          id: `${ID}-${position}`,
          role: "option",
          "aria-selected": name === this.active,
          "aria-current": name === this.current,
          onclick: () => this.pick(name),
        },
        name,
        name === MYSELF && h("small", {}, translate(words.myself)),
      ),
    );
    const whyEmpty = names.length > 0 ? words.noMatch : words.none;
    const note = this.isReading ? words.reading : shown.length === 0 && whyEmpty;
    render(this.element, [
      h("style", {}, STYLE),
      h(
        "div",
        { id: `${ID}-options`, role: "listbox", "aria-label": translate(words.title) },
        ...options,
      ),
      note && h("p", { role: "status" }, translate(note)),
    ]);
    const position = shown.indexOf(this.active!);
    this.input.setAttribute("aria-activedescendant", position < 0 ? "" : `${ID}-${position}`);
    this.place();
  }

  /** Below the text box, unless there is too little room there and more above. */
  private place(): void {
    const { element } = this;
    const { left, top, bottom } = this.input.getBoundingClientRect();
    // An on-screen keyboard shortens only the visual viewport.
    const { offsetTop = 0, height = window.innerHeight } = window.visualViewport ?? {};
    const below = offsetTop + height - bottom - 2 * GAP;
    const above = top - offsetTop - 2 * GAP;
    const isBelow = below >= Math.min(MAX_HEIGHT, above);
    element.style.maxHeight = `${Math.min(MAX_HEIGHT, isBelow ? below : above)}px`;
    element.style.top = `${isBelow ? bottom + GAP : top - GAP - element.offsetHeight}px`;
    element.style.left = `${Math.max(GAP, Math.min(left, window.innerWidth - element.offsetWidth - GAP))}px`;
  }

  private revealActive(at: "middle" | "edge"): void {
    const { element } = this;
    const option = element.querySelector<HTMLElement>("[aria-selected=true]");
    if (!option) return;
    const atTop = option.offsetTop;
    const atBottom = atTop + option.offsetHeight - element.clientHeight;
    element.scrollTop =
      at === "middle"
        ? (atTop + atBottom) / 2
        : Math.min(atTop, Math.max(atBottom, element.scrollTop));
  }
}
