import type { Engine } from "../../extensions/rig3d/engine.ts";
import {
  chooseClip,
  crowdCamera,
  FIELD_OF_VIEW,
  HEIGHT,
  placeInCrowd,
  type Setup,
  WIDTH,
} from "./setup.ts";

interface Scaffold {
  width: number;
  height: number;
  shouldConnectPeripherals: boolean;
  readonly vm: VM;
  setup(): void;
  appendTo(element: HTMLElement): void;
  setExtensionSecurityManager(answers: object): void;
  loadProject(project: ArrayBuffer): Promise<void>;
}

declare const Scaffolding: { Scaffolding: new () => Scaffold };

/** TurboWarp's real VM, with the built extension and the benchmark's project. */
export class TurboWarp {
  private constructor(readonly vm: VM) {}

  static async start({ renderer = "builtin", simple3DUrl }: Setup): Promise<TurboWarp> {
    const scaffold = new Scaffolding.Scaffolding();
    Object.assign(scaffold, { width: WIDTH, height: HEIGHT, shouldConnectPeripherals: false });
    scaffold.setup();
    scaffold.appendTo(document.body);
    scaffold.setExtensionSecurityManager({ getSandboxMode: "unsandboxed" });
    const { vm } = scaffold;
    if (renderer === "simple3d") await vm.extensionManager.loadExtensionURL(simple3DUrl!);
    await vm.extensionManager.loadExtensionURL(new URL("../rig3d.js", location.href).href);
    await scaffold.loadProject(await (await fetch("project.sb3")).arrayBuffer());
    const host = new TurboWarp(vm);
    host.run("useRenderer", { RENDERER: renderer });
    return host;
  }

  get engine(): Engine {
    return (this.vm.runtime as unknown as { ext_rig3d: { context: Engine } }).ext_rig3d.context;
  }

  /** A function that runs one block, as a compiled script would. */
  block(opcode: string): (args?: object) => unknown {
    const { runtime } = this.vm;
    const run = runtime.getOpcodeFunction(`rig3d_${opcode}`);
    const util = { target: runtime.targets[0] };
    return (args = {}) => run(args, util);
  }

  run(opcode: string, args?: object): unknown {
    return this.block(opcode)(args);
  }

  step(): void {
    this.vm.runtime._step();
  }

  /** A fast frame means nothing if a block failed. */
  requireNoError(): void {
    const error = this.run("lastError");
    if (error) throw new Error(String(error));
  }

  clipNames(): string[] {
    return JSON.parse(this.run("modelInfo", { PROPERTY: "animations", NAME: "0" }) as string);
  }

  /** Makes actors named 0, 1, 2 and so on, each playing from its own time. */
  async gather({ modelUrl, actors }: Setup): Promise<void> {
    await this.run("loadModel", { SOURCE: modelUrl, NAME: "0" });
    this.requireNoError();
    const extents = ["width", "height", "depth"].map((PROPERTY) =>
      this.run("modelInfo", { PROPERTY, NAME: "0" }),
    );
    const size = Math.max(...(extents as number[]));
    const clip = this.engine.scene.models.get("0")!.model.clips[chooseClip(this.clipNames())];
    for (let index = 0; index < actors; index++) {
      const { x, z, phase } = placeInCrowd(index, actors, size);
      const NAME = String(index);
      if (index > 0) this.run("createActor", { NAME, MODEL: "0" });
      this.run("setPosition", { NAME, X: x, Y: 0, Z: z });
      this.run("playAnimation", { NAME, CLIP: clip.name });
      this.run("setAnimationTime", { NAME, TIME: phase * clip.end });
    }
    const { y, z, near, far } = crowdCamera(actors, size);
    this.run("setCameraPosition", { X: 0, Y: y, Z: z });
    this.run("pointCameraAt", { X: 0, Y: 0, Z: 0 });
    this.run("setCameraLens", { FOV: FIELD_OF_VIEW, NEAR: near, FAR: far });
    this.requireNoError();
  }

  /** Starts one of the project's drawing loops. */
  startDrawing({ separateDraws, actors }: Setup): void {
    const { runtime } = this.vm;
    const list = runtime.targets[0].lookupVariableByNameAndType(
      "actors",
      "list" as VM.VariableType.List,
    )!;
    list.value = Array.from({ length: actors }, (_, index) => String(index));
    runtime.startHats("event_whenbroadcastreceived", {
      BROADCAST_OPTION: separateDraws ? "draw each" : "draw all",
    });
  }
}
