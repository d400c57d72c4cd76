import * as joltWasm from "jolt-physics/jolt-physics.wasm.wasm?compressed";
import { FIRST_RELEASE } from "../../src/core/extension-header.ts";
import { VERSION } from "../../src/core/version.ts";
import { embeddedBytes } from "../../src/formats/embedded/embedded-file.ts";
import { hasJolt, startJolt } from "../../src/physics/jolt/jolt.ts";
import type { WalkEvent } from "../../src/physics/navigation/navigation.ts";
import { Physics } from "../../src/physics/physics.ts";
import { physicsMessages } from "../../src/physics/problems.ts";
import type { TouchEvent } from "../../src/physics/touches.ts";
import type { Actor } from "../../src/world/actor/actor.ts";
import type { NameScope } from "../rig3d/arguments/name-input.ts";
import type { PhysicsLink } from "../rig3d/editor/palettes.ts";
import type { Engine } from "../rig3d/engine.ts";
import type { BodyEvent } from "../rig3d/event-hats.ts";
import type { Palette } from "../shared/block.ts";
import { ErrorLog } from "../shared/error-log.ts";
import { guarded } from "../turbowarp/life-cycle.ts";
import { Banner } from "../turbowarp/registration/banner.ts";
import { whenEditorIsReady } from "../turbowarp/registration/editor-ready.ts";
import { ARRIVED_HAT, NO_WAY_HAT, TOUCH_BEGINS_HAT, TOUCH_ENDS_HAT } from "./hats.ts";
import { failure, physicsBlockMessages } from "./problems.ts";

const messages = { ...physicsMessages, ...physicsBlockMessages };

const eventOf = (hat: string, actor: Actor, other: Actor): BodyEvent => ({
  hat,
  actor: actor.name,
  other: other.name,
  otherModel: other.resource?.name ?? "",
});

/** What the physics blocks work on. It looks for Rig3D until it finds it, so either may load first. */
export class PhysicsEngine implements NameScope, PhysicsLink {
  readonly version = VERSION;
  readonly errors = {
    record: (error: unknown, thread?: VM.Thread): void =>
      this.link() ? this.linked!.errors.record(error, thread) : this.ownErrors.record(error),
  };
  private linked?: Engine;
  /** For as long as there is no Rig3D to tell. */
  private readonly ownErrors = new ErrorLog("Rig3D Physics", messages);
  private readonly banner = new Banner();

  constructor(
    private readonly runtime: VM.Runtime,
    readonly palette: Palette<never>,
  ) {
    let shown = "";
    this.ownErrors.onRecorded.add(({ problem }) => {
      if (problem.message !== shown) this.banner.show(this.ownErrors.describe(problem));
      shown = problem.message;
    });
    const check = guarded(this.ownErrors, () => void this.rig3d);
    runtime.on("PROJECT_START", check);
    runtime.on("EXTENSION_ADDED", () => this.findRig3D() && check());
    // A project that has both may still be loading Rig3D.
    whenEditorIsReady(check);
  }

  get rig3d(): Engine {
    if (this.link()) return this.linked!;
    const found = this.findRig3D();
    const other = found?.version ?? FIRST_RELEASE;
    throw found
      ? failure("rig3d-of-another-release", { version: VERSION, other })
      : failure("rig3d-missing", { version: VERSION });
  }

  get scene(): Engine["scene"] {
    return this.rig3d.scene;
  }

  get sprites(): Engine["sprites"] {
    return this.rig3d.sprites;
  }

  get loader(): Engine["loader"] {
    return this.rig3d.loader;
  }

  /** The open world's, which is made on first use. */
  get physics(): Physics {
    const { world } = this.rig3d;
    return (world.physics ??= new Physics(
      world,
      (events) => this.queueTouches(events),
      (events) => this.queueWalks(events),
    )) as Physics;
  }

  /** A promise only the first time, so that later blocks do not wait. */
  start(): Promise<void> | undefined {
    if (hasJolt()) return undefined;
    return startJolt(() => embeddedBytes(joltWasm)).catch((error: unknown) => {
      throw failure("physics-cannot-start", { reason: String(error) });
    });
  }

  private findRig3D(): Partial<Engine> | undefined {
    return (this.runtime as { ext_rig3d?: { context?: Partial<Engine> } }).ext_rig3d?.context;
  }

  private link(): boolean {
    if (this.linked) return true;
    const found = this.findRig3D();
    if (found?.version !== VERSION) return false;
    this.linked = found as Engine;
    this.linked.errors.addMessages(messages);
    this.banner.hide();
    return true;
  }

  private queueWalks(walks: readonly WalkEvent[]): void {
    const { eventHats, opcodes } = this.rig3d;
    eventHats.push(
      walks.flatMap(({ status, walker, target }) => {
        const hat = status === "arrived" ? ARRIVED_HAT : NO_WAY_HAT;
        return opcodes.inScript(hat) ? eventOf(hat, walker, target) : [];
      }),
    );
  }

  /** Each touch is an event for both of its actors. */
  private queueTouches(touches: readonly TouchEvent[]): void {
    const { eventHats, opcodes } = this.rig3d;
    eventHats.push(
      touches.flatMap(({ begins, a, b }) => {
        const hat = begins ? TOUCH_BEGINS_HAT : TOUCH_ENDS_HAT;
        return opcodes.inScript(hat) ? [eventOf(hat, a, b), eventOf(hat, b, a)] : [];
      }),
    );
  }
}
