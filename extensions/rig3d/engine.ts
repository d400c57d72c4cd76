import { Scene } from "../../src/world/scene.ts";
import { ErrorLog } from "../shared/error-log.ts";
import { ProjectOpcodes } from "../turbowarp/project-opcodes.ts";
import { Clock } from "./clock.ts";
import { Display } from "./display.ts";
import { ExplainingLoader } from "./explaining-loader.ts";
import { messages } from "./messages.ts";
import { SpriteBindings } from "./sprite-bindings.ts";

/** A part of the extension that has state of its own. The engine tells it what happens. */
export interface Feature {
  /** A step begins. `seconds` is real time, and 0 while the project is stopped or paused. */
  beforeStep?(seconds: number): void;
  /** Animation time has moved, by the clock or by a block. */
  timeAdvanced?(seconds: number): void;
  /** The green flag has reset the actors. */
  projectStarted?(): void;
  /** The project has closed, and the scene is new. */
  projectClosed?(): void;
}

export type FeatureClass<Kind extends Feature = Feature> = new (engine: Engine) => Kind;

/** The state behind Rig3D's blocks, tied to the life of the project. */
export class Engine {
  scene = new Scene();
  readonly errors = new ErrorLog("Rig3D", messages);
  readonly sprites = new SpriteBindings(() => this.scene);
  readonly opcodes: ProjectOpcodes;
  readonly clock: Clock;
  readonly display: Display;
  readonly loader: ExplainingLoader;
  private readonly features = new Map<FeatureClass, Feature>();

  constructor(
    readonly runtime: VM.Runtime,
    features: readonly FeatureClass[],
  ) {
    this.opcodes = new ProjectOpcodes(runtime);
    this.clock = new Clock(runtime);
    this.display = new Display(runtime, this.opcodes, () => this.scene);
    this.loader = new ExplainingLoader(this);
    for (const kind of features) this.feature(kind);
    runtime.on("BEFORE_EXECUTE", this.guarded(this.beginStep));
    runtime.on(
      "AFTER_EXECUTE",
      this.guarded(() => this.display.finishStep()),
    );
    runtime.on("PROJECT_START", this.guarded(this.startProject));
    runtime.on("RUNTIME_DISPOSED", this.guarded(this.closeProject));
  }

  /** The one instance of a feature, made on first use. */
  feature<Kind extends Feature>(kind: FeatureClass<Kind>): Kind {
    if (!this.features.has(kind)) this.features.set(kind, new kind(this));
    return this.features.get(kind) as Kind;
  }

  advance(seconds: number): void {
    this.scene.advance(seconds);
    this.features.forEach((feature) => feature.timeAdvanced?.(seconds));
  }

  /** For listeners: an error thrown there would stop the whole VM. */
  guarded<Values extends unknown[]>(
    listener: (this: Engine, ...values: Values) => void,
  ): (...values: Values) => void {
    return (...values) => {
      try {
        listener.apply(this, values);
      } catch (error) {
        this.errors.record(error);
      }
    };
  }

  private beginStep(): void {
    const seconds = this.clock.step();
    if (this.clock.mode === "auto" && seconds > 0) this.advance(seconds);
    this.features.forEach((feature) => feature.beforeStep?.(seconds));
  }

  private startProject(): void {
    this.scene.resetActors();
    this.features.forEach((feature) => feature.projectStarted?.());
  }

  private closeProject(): void {
    this.loader.unloadAll();
    this.display.reset();
    this.scene = new Scene();
    this.errors.clear();
    this.features.forEach((feature) => feature.projectClosed?.());
  }
}
