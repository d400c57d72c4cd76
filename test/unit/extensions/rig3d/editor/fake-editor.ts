// The real dialog in jsdom, on as much of TurboWarp and of the engine as it uses.
import { File } from "node:buffer";
import { EventEmitter } from "node:events";
import { vi } from "vitest";
import { Manager } from "../../../../../extensions/rig3d/editor/dialog/manager.ts";
import { StoreKeeper } from "../../../../../extensions/rig3d/editor/store-keeper.ts";
import { messages } from "../../../../../extensions/rig3d/messages.ts";
import { ErrorLog } from "../../../../../extensions/shared/error-log.ts";
import { ProjectOpcodes } from "../../../../../extensions/turbowarp/project-opcodes.ts";
import { compile } from "../../../../../src/assets/compile.ts";
import { ModelCache } from "../../../../../src/assets/model-cache.ts";
import { bytesOf, fileNamed, readStore } from "../../../../../src/assets/store/store.ts";
import { Signal } from "../../../../../src/core/signal.ts";
import { translatorFor } from "../../../../../src/core/wording.ts";
import { Scene } from "../../../../../src/world/scene.ts";
import type { Files } from "../../../assets/kit.ts";

// jsdom has no WebGL. The browser's tests look at the preview.
vi.mock("../../../../../src/render/webgl/webgl-renderer.ts", () => ({
  WebGLRenderer: class {
    release() {}
    releaseImage() {}
    dispose() {}
  },
}));

Object.assign(HTMLDialogElement.prototype, {
  showModal() {
    this.open = true;
  },
  close() {
    this.open = false;
  },
});
vi.stubGlobal("matchMedia", () => ({ matches: true }));

const dialogOf = (kind: string) =>
  [...document.body.children]
    .map((host) => host.shadowRoot!.querySelector<HTMLDialogElement>(`dialog.${kind}`))
    .find(Boolean);

function find(dialog: Element, selector: string, name: string) {
  const found = [...dialog.querySelectorAll<HTMLInputElement>(selector)].find((element) =>
    [
      element.ariaLabel,
      element.title,
      element.textContent,
      element.labels?.[0]?.textContent,
    ].includes(name),
  );
  if (!found) throw new Error(`The dialog has no ${selector} "${name}".`);
  return found;
}

export class FakeEditor {
  readonly costumes: { name: string }[] = [];
  readonly sprite = {
    id: "sprite",
    isOriginal: true,
    getName: () => "Sprite1",
    getCostumes: () => this.costumes,
    blocks: {
      _blocks: {},
      createBlock: (block) => {
        this.sprite.blocks._blocks[block.id] = block;
        this.runtime.emitProjectChanged();
      },
      resetCache() {},
    },
  };
  readonly runtime = Object.assign(new EventEmitter(), {
    targets: [this.sprite],
    extensionStorage: {},
    getTargetById: (id) => this.runtime.targets.find((target) => target.id === id),
    emitProjectChanged: () => this.runtime.emit("PROJECT_CHANGED"),
  });
  readonly errors = new ErrorLog("Rig3D", messages);
  readonly opcodes = new ProjectOpcodes(this.runtime);
  /** The models that have been compiled and not yet given back. */
  readonly held = new Set();
  readonly loader = {
    cache: new ModelCache(
      async (asset) => {
        const model = await compile(asset);
        this.held.add(model);
        return model;
      },
      (model) => this.held.delete(model),
    ),
    reloadStored: vi.fn(async () => {}),
    renameSource: vi.fn(),
  };
  readonly scene = new Scene();
  readonly onStoreSaved = new Signal();
  readonly storeKeeper: StoreKeeper;
  readonly manager = new Manager(this);

  constructor() {
    const english = translatorFor("en");
    const translate = (message, values) => english({ en: message.default, zh: "" }, values);
    // jsdom has a Uint8Array of its own, which is not the one that Node's TextEncoder gives.
    vi.stubGlobal("Uint8Array", new TextEncoder().encode().constructor);
    vi.stubGlobal("Scratch", {
      vm: Object.assign(new EventEmitter(), {
        exportSprite: (id) => `zip of ${id}`,
        runtime: this.runtime,
        editingTarget: this.sprite,
        refreshWorkspace() {},
        extensionManager: { refreshBlocks() {} },
      }),
      translate: Object.assign(translate, { setup() {}, language: "en" }),
    });
    this.storeKeeper = new StoreKeeper(this);
  }

  get dialog() {
    return dialogOf("manager");
  }

  /** The question that is being asked, if any. */
  get question() {
    return dialogOf("question")?.querySelector("#question")!.textContent;
  }

  get status() {
    return this.dialog!.querySelector("footer")!.textContent;
  }

  get store() {
    return readStore(this.runtime.extensionStorage.rig3d);
  }

  get names() {
    return this.store.files.map(({ name }) => name);
  }

  /** The sprite's blocks in the order in which they were made, each with its typed texts. */
  get script() {
    const blocks = this.sprite.blocks._blocks;
    const textsOf = ({ inputs }) =>
      Object.values(inputs).flatMap(({ shadow }) => blocks[shadow]?.fields.TEXT.value ?? []);
    return Object.values(blocks)
      .filter(({ shadow }) => !shadow)
      .map((block) => [block.opcode, ...textsOf(block)].join(" "));
  }

  holds(name: string, content: Uint8Array) {
    return Buffer.from(bytesOf(fileNamed(this.store, name)!)).equals(content);
  }

  editsOf(model: string) {
    const patch = fileNamed(this.store, `${model}.patch.json`);
    return patch ? JSON.parse(Buffer.from(bytesOf(patch)).toString()).edits : [];
  }

  open() {
    this.manager.open();
    return this.settled();
  }

  closeProject() {
    this.sprite.blocks._blocks = {};
    this.runtime.extensionStorage = {};
    this.runtime.emit("RUNTIME_DISPOSED");
    this.storeKeeper.projectClosed();
    this.manager.projectClosed();
  }

  deleteBlocks() {
    this.sprite.blocks._blocks = {};
    this.runtime.emitProjectChanged();
  }

  /** `on` is a stored file, whose button in the list gets the drop. */
  drop(files: Files, on?: string) {
    const dataTransfer = {
      types: ["Files"],
      items: [],
      files: Object.entries(files).map(([name, content]) => new File([content], name)),
    };
    const target = on ? find(this.dialog!, "button", on) : this.dialog!;
    target.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));
    return this.settled();
  }

  press(name: string) {
    find(this.dialog!, "button", name).click();
    return this.settled();
  }

  type(label: string, value: string) {
    Object.assign(find(this.dialog!, "input", label), { value }).dispatchEvent(new Event("change"));
    return this.settled();
  }

  /** `choice` is for the question's list. */
  answer(name: string, choice?: string) {
    const list = dialogOf("question")!.querySelector("select")!;
    if (choice) Object.assign(list, { value: choice }).dispatchEvent(new Event("change"));
    find(dialogOf("question")!, "button", name).click();
    return this.settled();
  }

  /** Waits until the dialog has finished its work, or asks something. */
  async settled() {
    do await new Promise((resolve) => setImmediate(resolve));
    while (this.dialog?.getAttribute("aria-busy") === "true" && !this.question);
  }
}
