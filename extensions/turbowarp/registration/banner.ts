import { translate } from "../../shared/translate.ts";

/** Each extension bundles this file, and their banners share one column. */
const COLUMN_ID = "rig3d-banners";

// It lies below the green flag, and behind the File menu, which the user needs for saving. The
// colours are the editor's own variables, which its themes set.
const COLUMN_STYLE =
  "position:fixed;top:100px;left:0;right:0;z-index:490;width:560px;max-width:92vw;margin:auto";
const BANNER_STYLE =
  "display:flex;align-items:center;gap:16px;margin-bottom:8px;padding:16px;" +
  "border:3px solid #ffab19;border-radius:10px;box-shadow:0 8px 40px #0006;" +
  "background:var(--ui-modal-background,#fff);color:var(--ui-modal-foreground,#575e75);" +
  "font:15px/1.5 Helvetica,Arial,sans-serif";
const BUTTON_STYLE =
  "flex:none;margin-left:auto;padding:8px 16px;border:0;border-radius:6px;" +
  "background:#ffab19;color:#000;font:inherit;cursor:pointer";

function append(parent: Element, tag: string, style: string, text = ""): HTMLElement {
  const element = parent.appendChild(document.createElement(tag));
  element.style.cssText = style;
  element.textContent = text;
  return element;
}

/** A message over the editor that stays until it is dismissed, and leaves the menus in reach. */
export class Banner {
  private element?: HTMLElement;

  show(text: string): void {
    this.hide();
    const column = document.getElementById(COLUMN_ID) ?? append(document.body, "div", COLUMN_STYLE);
    column.id = COLUMN_ID;
    const element = (this.element = append(column, "div", BANNER_STYLE));
    element.setAttribute("role", "alert");
    append(element, "span", "", text);
    const close = append(element, "button", BUTTON_STYLE, translate({ en: "OK", zh: "知道了" }));
    close.onclick = () => this.hide();
  }

  hide(): void {
    this.element?.remove();
  }
}
