// The half of the test stage that runs in the page, as `window.stage`. See stage.ts.
import type { Engine } from "../../extensions/rig3d/engine.ts";
import type { Picture } from "./pixels.ts";

/* eslint-disable @typescript-eslint/no-explicit-any -- the VM's internals have no published types */
declare const Scaffolding: any;

export type BlockArguments = Record<string, unknown>;

export interface PageSettings {
  width: number;
  height: number;
  locale: string;
  compiled: boolean;
  steppedClock: boolean;
  sandboxed: boolean;
  background?: [number, number, number];
}

const WAITING_FOR_PROMISE = 1;
const HANG_MILLISECONDS = 100_000;

const pause = (milliseconds = 0): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

export class PageStage {
  readonly scaffolding = new Scaffolding.Scaffolding();
  readonly vm: any;
  readonly runtime: any;
  private steppedTime = 0;

  constructor(private readonly settings: PageSettings) {
    const { scaffolding } = this;
    scaffolding.width = settings.width;
    scaffolding.height = settings.height;
    scaffolding.shouldConnectPeripherals = false;
    // Keeps the picture readable without forcing a redraw, which would hide a missing one.
    const canvas = scaffolding._canvas;
    const getContext = canvas.getContext.bind(canvas);
    canvas.getContext = (type: string, attributes: object) =>
      getContext(type, { ...attributes, preserveDrawingBuffer: true });
    scaffolding.setup();
    scaffolding.appendTo(document.getElementById("stage"));
    scaffolding.setExtensionSecurityManager({
      getSandboxMode: settings.sandboxed ? "iframe" : "unsandboxed",
      canLoadExtensionFromProject: true,
    });
    this.vm = scaffolding.vm;
    this.runtime = this.vm.runtime;
    this.vm.setLocale(settings.locale);
    this.vm.on("COMPILE_ERROR", (_target: unknown, error: unknown) => console.error(error));
    if (settings.background) scaffolding.renderer.setBackgroundColor(...settings.background);
    if (settings.steppedClock) this.useSteppedClock();
  }

  get engine(): Engine {
    return this.runtime.ext_rig3d.context;
  }

  private useSteppedClock(): void {
    const epoch = Date.now();
    const start = performance.now();
    performance.now = () => start + this.steppedTime;
    this.runtime.updateCurrentMSecs = () => (this.runtime.currentMSecs = epoch + this.steppedTime);
    this.runtime.updateCurrentMSecs();
  }

  async loadProject(url: string): Promise<void> {
    await this.scaffolding.loadProject(await (await fetch(url)).arrayBuffer());
    this.vm.setCompilerOptions({ enabled: this.settings.compiled });
  }

  /** The named sprite, else the first sprite, else the stage. */
  target(sprite?: string): any {
    const { runtime } = this;
    if (sprite === undefined) return runtime.targets[1] ?? runtime.targets[0];
    const target = runtime.targets.find((each: any) => each.getName() === sprite);
    if (!target) throw new Error(`There is no sprite "${sprite}".`);
    return target;
  }

  /** Calls a block's function. Rig3D's opcodes need no prefix. */
  run(opcode: string, args: BlockArguments = {}, target = this.target()): any {
    const { runtime } = this;
    const block = runtime.getOpcodeFunction(opcode) ?? runtime.getOpcodeFunction(`rig3d_${opcode}`);
    if (!block) throw new Error(`No loaded extension has the block "${opcode}".`);
    return block(args, { target, runtime });
  }

  /** The variable or list of that name, on the sprite or else on the stage. */
  variable(name: string, sprite?: string): { value: any } {
    const target = this.target(sprite);
    const variable =
      target.lookupVariableByNameAndType(name, "") ??
      target.lookupVariableByNameAndType(name, "list");
    if (!variable) throw new Error(`There is no variable or list "${name}".`);
    return variable;
  }

  stepOnce(): void {
    this.steppedTime += this.runtime.currentStepTime;
    this.runtime._step();
  }

  /** Waits until no script is waiting for a block's promise, and levels of detail are built. */
  async settle(): Promise<void> {
    const deadline = Date.now() + HANG_MILLISECONDS;
    const isWaiting = (thread: any): boolean =>
      thread.status === WAITING_FOR_PROMISE && !thread.isKilled;
    while (this.runtime.threads.some(isWaiting)) {
      if (Date.now() > deadline) throw new Error("A block's promise did not settle.");
      await pause(5);
    }
    await this.runtime.ext_rig3d?.context?.display?.levelsBuilt?.();
  }

  async step(frames: number, settle: boolean): Promise<void> {
    for (let frame = 0; frame < frames; frame++) {
      this.stepOnce();
      await (settle ? this.settle() : pause());
    }
  }

  pixels(): Picture {
    const { renderer } = this.scaffolding;
    renderer.draw();
    const { width, height } = renderer.canvas;
    const context = new OffscreenCanvas(width, height).getContext("2d", {
      willReadFrequently: true,
    })!;
    context.drawImage(renderer.canvas, 0, 0);
    return { width, height, data: new Uint8Array(context.getImageData(0, 0, width, height).data) };
  }
}

declare global {
  const stage: PageStage;
}
