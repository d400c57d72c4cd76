import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { unzipSync } from "fflate";
import {
  bytesOf,
  fileNamed,
  readStore,
  type Store,
} from "../../../../../src/assets/store/store.ts";
import { ROOT } from "../../../../../tools/build/paths.ts";
import { openStage, type Stage, type StageOptions } from "../../../../../tools/harness/stage.ts";

/** What TurboWarp's dark theme sets on the document. */
export const DARK = {
  "color-scheme": "dark",
  "ui-secondary": "#1e1e1e",
  "ui-modal-overlay": "#333333aa",
  "ui-modal-background": "#111111",
  "ui-modal-foreground": "#eeeeee",
  "ui-modal-header-background": "#333333",
  "ui-modal-header-foreground": "#ffffff",
  "ui-black-transparent": "#ffffff26",
  "input-background": "#1e1e1e",
};

export const projectJson = (sb3: Uint8Array) =>
  JSON.parse(new TextDecoder().decode(unzipSync(sb3)["project.json"]));

export const storedBytes = (store: Store, name: string) =>
  Buffer.from(bytesOf(fileNamed(store, name)!));

export const setStore = ({ page }: Stage, store: unknown) =>
  page.evaluate((value) => void (stage.runtime.extensionStorage.rig3d = value), store);

/** Works the "Manage models" dialog as a user does. */
export class DialogDriver {
  readonly dialog;
  readonly question;

  constructor(readonly stage: Stage) {
    this.dialog = stage.page.locator("dialog.manager");
    this.question = stage.page.locator("dialog.question");
  }

  static async start(options: StageOptions = {}) {
    const opened = await openStage({ width: 160, height: 120, steppedClock: true, ...options });
    await opened.page.setViewportSize({ width: 1140, height: 720 });
    // A still preview: drawing in software would slow every click.
    await opened.page.emulateMedia({ reducedMotion: "reduce" });
    opened.page.setDefaultTimeout(30_000);
    return new DialogDriver(opened);
  }

  async open() {
    await this.stage.page.evaluate(`vm.runtime.handleExtensionButtonPress("rig3d_manageModels")`);
    await this.settled();
  }

  settled() {
    return this.stage.page.locator("dialog.manager[aria-busy=false]").waitFor();
  }

  /** Does not wait, since a question may follow. */
  drop(files: Record<string, Uint8Array | string>) {
    const encoded = Object.entries(files).map(([name, content]) => [
      name,
      Buffer.from(content).toString("base64"),
    ]);
    return this.dialog.evaluate((element, encoded) => {
      const dataTransfer = new DataTransfer();
      for (const [name, data] of encoded) {
        const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], name));
      }
      const init = { dataTransfer, bubbles: true, cancelable: true, composed: true };
      element.dispatchEvent(new DragEvent("drop", init));
    }, encoded);
  }

  async add(files: Record<string, Uint8Array | string>) {
    await this.drop(files);
    await this.settled();
  }

  button(name: string) {
    return this.dialog.getByRole("button", { name, exact: true });
  }

  async press(name: string) {
    await this.button(name).click();
    await this.settled();
  }

  async answer(name: string) {
    await this.question.getByRole("button", { name, exact: true }).click();
    await this.settled();
  }

  async type(label: string, text: string) {
    const field = this.dialog.getByLabel(label, { exact: true });
    await field.fill(text);
    await field.press("Enter");
    await this.settled();
  }

  tab(name: string) {
    return this.dialog.getByRole("tab", { name }).click();
  }

  async choose(name: string) {
    await this.dialog.locator("nav").getByTitle(name, { exact: true }).click();
    await this.settled();
  }

  status() {
    return this.dialog.getByRole("status").last().innerText();
  }

  async store() {
    return readStore(await this.stage.page.evaluate("vm.runtime.extensionStorage.rig3d"));
  }

  async names() {
    return (await this.store()).files.map(({ name }) => name);
  }

  async patch(model: string) {
    return JSON.parse(storedBytes(await this.store(), `${model}.patch.json`).toString());
  }

  setTheme(variables: Record<string, string>) {
    return this.stage.page.evaluate((variables) => {
      const { style } = document.documentElement;
      style.cssText = "";
      for (const name in variables) style.setProperty(`--${name}`, variables[name]);
    }, variables);
  }

  async screenshot(name: string) {
    const folder = join(ROOT, "test-results", "assets");
    await mkdir(folder, { recursive: true });
    await this.stage.page.screenshot({ path: join(folder, `${name}.png`) });
  }
}
