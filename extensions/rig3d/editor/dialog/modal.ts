import type { Wording } from "../../../../src/core/wording.ts";
import { translate } from "../../../shared/translate.ts";
import { button, cross } from "./controls.ts";
import { STYLE } from "./style.ts";
import { type Child, h, render } from "./view.ts";
import { words } from "./words.ts";

/** The editor listens to these on the document: there, Delete deletes the selected block. */
const KEPT_INSIDE = ["keydown", "keyup", "keypress", "paste", "dragover", "drop"];

/**
 * Escape puts back what a box held before the typing. Otherwise it would close the dialog, and the
 * box would report a change as it lost focus.
 */
function discardOnEscape(dialog: HTMLElement): void {
  let settled = "";
  const note = ({ target }: Event): void => void (settled = (target as HTMLInputElement).value);
  for (const type of ["focusin", "change"]) dialog.addEventListener(type, note);
  dialog.addEventListener("keydown", (event) => {
    const box = event.target as HTMLInputElement;
    const isTyped = box.type === "text" || box.type === "number";
    // While Chinese is being composed, Escape belongs to the input method.
    if (event.key !== "Escape" || event.isComposing || !isTyped || box.value === settled) return;
    event.preventDefault();
    box.value = settled;
  });
}

/** The browser's own dialog, which keeps focus inside. A shadow root keeps the page's CSS out. */
export class Modal {
  readonly element = document.createElement("dialog");
  private readonly host = document.createElement("div");

  constructor(
    private readonly title: Wording,
    className: string,
    private readonly closed: () => void,
  ) {
    const { element, host } = this;
    render(host.attachShadow({ mode: "open" }), [h("style", {}, STYLE), element]);
    element.className = className;
    element.tabIndex = -1;
    element.lang = Scratch.translate.language;
    element.setAttribute("aria-label", translate(title));
    for (const type of KEPT_INSIDE) host.addEventListener(type, (event) => event.stopPropagation());
    discardOnEscape(element);
    element.onclose = () => element.open || element.hidden || this.close();
    document.body.append(host);
  }

  get isOpen(): boolean {
    return this.host.isConnected;
  }

  close(): void {
    if (!this.isOpen) return;
    this.element.close();
    this.host.remove();
    this.closed();
  }

  /** Shows the dialog with this content. */
  open(content: Child[]): void {
    this.update(content);
    this.element.showModal();
  }

  update(content: Child[]): void {
    const { element } = this;
    const close = cross(translate(words.close), () => this.close());
    render(element, [h("header", {}, h("h1", {}, translate(this.title)), close), ...content]);
    // With its focused control gone, keys would reach the editor behind.
    if (element.open && document.activeElement === document.body) element.focus();
  }

  /** The editor's own prompts cannot be reached while a modal dialog is open. */
  async stepAside(work: () => Promise<unknown>): Promise<void> {
    const { element } = this;
    const focused = this.host.shadowRoot!.activeElement as HTMLElement | null;
    element.hidden = true;
    element.close();
    try {
      await work();
    } finally {
      element.hidden = false;
      if (this.isOpen) element.showModal();
      focused?.focus();
    }
  }
}

/** Gives the chosen answer, or undefined for the refusal and for Escape. */
export function ask(
  question: string,
  answers: readonly Wording[],
  refusal: Wording = words.cancel,
  field?: Child,
): Promise<Wording | undefined> {
  return new Promise((resolve) => {
    const modal = new Modal(words.title, "question", () => resolve(undefined));
    const choose = (answer?: Wording) => (): void => {
      resolve(answer);
      modal.close();
    };
    const buttons = answers.map((answer, position) =>
      button(answer, choose(answer), position === answers.length - 1 ? "primary" : ""),
    );
    modal.element.setAttribute("role", "alertdialog");
    modal.element.setAttribute("aria-describedby", "question");
    modal.open([
      h("p", { id: "question" }, question),
      field,
      h("div.row", {}, button(refusal, choose()), ...buttons),
    ]);
    modal.element.querySelector<HTMLElement>("select, .row button")!.focus();
  });
}
