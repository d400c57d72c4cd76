import type { ModelLoader } from "../../src/assets/loader.ts";
import type { Hit } from "../../src/world/queries/picking.ts";
import type { Scene } from "../../src/world/scene.ts";
import { World } from "../../src/world/world.ts";
import { ErrorLog } from "../shared/error-log.ts";
import { checkFeatures } from "../turbowarp/feature-check.ts";
import { HOST_FEATURES } from "../turbowarp/features.ts";
import { connectLifeCycle, guarded, type LifeCycle } from "../turbowarp/life-cycle.ts";
import { ProjectOpcodes } from "../turbowarp/project-opcodes.ts";
import { FrameTime, StepClock } from "../turbowarp/step-clock.ts";
import { Pictures } from "./assets/pictures.ts";
import { createProjectLoader } from "./assets/project-loader.ts";
import { Clones } from "./clones.ts";
import { Display } from "./display.ts";
import { Manager } from "./editor/dialog/manager.ts";
import { StoreKeeper } from "./editor/store-keeper.ts";
import { EventHats } from "./event-hats.ts";
import { messages } from "./messages.ts";
import { SpriteBindings } from "./sprite-bindings.ts";

/** What Rig3D's blocks work on: a `World`, and all that ties it to TurboWarp. */
export class Engine implements LifeCycle {
  /** Each project gets a new one. */
  world: World;
  /** What each sprite's or clone's last ray hit. */
  rayHits = new WeakMap<object, Hit | null>();
  readonly errors = new ErrorLog("Rig3D", messages);
  readonly sprites = new SpriteBindings(() => this.scene);
  readonly opcodes: ProjectOpcodes;
  readonly frameTime: FrameTime;
  readonly display: Display;
  readonly loader: ModelLoader;
  readonly pictures: Pictures;
  readonly eventHats: EventHats;
  readonly storeKeeper: StoreKeeper;
  readonly manager: Manager;
  private readonly clock: StepClock;
  private readonly clones: Clones;

  constructor(readonly runtime: VM.Runtime) {
    const { errors } = this;
    checkFeatures(HOST_FEATURES, errors);
    this.world = this.createWorld();
    this.opcodes = new ProjectOpcodes(runtime);
    this.clock = new StepClock(runtime);
    this.frameTime = new FrameTime(runtime);
    this.display = new Display(runtime, this.opcodes, () => this.scene, errors);
    this.loader = createProjectLoader(this);
    this.pictures = new Pictures(this);
    this.eventHats = new EventHats(runtime, errors);
    this.storeKeeper = new StoreKeeper(this);
    this.manager = new Manager(this);
    this.clones = new Clones(this);
    connectLifeCycle(runtime, this, errors);
  }

  get scene(): Scene {
    return this.world.scene;
  }

  beforeScripts(): void {
    const seconds = this.clock.step();
    this.frameTime.beginStep(seconds);
    this.world.beginFrame(seconds);
  }

  afterScripts(): void {
    this.world.endFrame();
  }

  projectStarted(): void {
    this.runEach(
      () => this.loader.forgetFailures(),
      () => this.display.restart(),
      () => this.world.restart(),
      () => this.clones.unloadOrphans(),
      () => (this.rayHits = new WeakMap()),
    );
  }

  projectClosed(): void {
    this.runEach(
      () => this.errors.clear(),
      () => this.loader.forgetFailures(),
      () => this.loader.unloadAll(),
      () => this.display.reset(),
      () => this.world.dispose(),
      () => (this.world = this.createWorld()),
      () => this.pictures.clear(),
      () => this.storeKeeper.projectClosed(),
      () => this.manager.projectClosed(),
    );
  }

  /** A step that throws is recorded, and the others still run. */
  private runEach(...steps: (() => void)[]): void {
    for (const step of steps) guarded(this.errors, step)();
  }

  private createWorld(): World {
    const { runtime } = this;
    return new World({
      viewport: {
        get width() {
          return runtime.stageWidth;
        },
        get height() {
          return runtime.stageHeight;
        },
      },
      queueEvents: (events) => this.eventHats.push(events),
      runEventScripts: () => this.eventHats.run(),
      finishDrawing: () => this.display.finishStep(),
      report: (error) => this.errors.record(error),
    });
  }
}
