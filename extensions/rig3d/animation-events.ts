import type { AnimationEvent } from "../../src/animation/player/playback-step.ts";
import { failure } from "../../src/animation/problems.ts";
import type { Rig } from "../../src/animation/rig.ts";
import { HatQueue, MAX_WAITING_EVENTS } from "../turbowarp/hat-queue.ts";
import type { Engine, Feature } from "./engine.ts";

export interface ActorEvent extends AnimationEvent {
  readonly actor: string;
  readonly rig: Rig;
}

const FINISHED_HAT = "rig3d_whenAnimationFinished";
const MARKER_HAT = "rig3d_whenMarkerReached";

/** Starts the hats for animations that finish and markers that are reached. */
export class AnimationEvents implements Feature {
  private readonly hats: HatQueue<ActorEvent>;

  constructor(private readonly engine: Engine) {
    this.hats = new HatQueue(
      engine.runtime,
      ({ marker }) => (marker === null ? FINISHED_HAT : MARKER_HAT),
      () => engine.errors.record(failure("too-many-events", { limit: MAX_WAITING_EVENTS })),
    );
  }

  /** The event that started a script. */
  eventOf(thread: VM.Thread | undefined): ActorEvent | undefined {
    return this.hats.eventOf(thread);
  }

  /** A hat's answer to whether its script starts. */
  claim(
    thread: VM.Thread | undefined,
    isMarker: boolean,
    matches: (event: ActorEvent) => boolean,
  ): boolean {
    return this.hats.claim(thread, isMarker ? MARKER_HAT : FINISHED_HAT, matches);
  }

  timeAdvanced(): void {
    const { actorList } = this.engine.scene;
    let happened: ActorEvent[] | undefined;
    for (let index = 0; index < actorList.length; index++) {
      const { skeleton, name } = actorList[index];
      if (!skeleton || skeleton.animator.events.length === 0) continue;
      happened ??= [];
      if (happened.length > MAX_WAITING_EVENTS) break;
      for (const event of skeleton.animator.events)
        happened.push({ ...event, actor: name, rig: skeleton.rig });
    }
    if (happened) this.hats.push(happened.sort((a, b) => a.when - b.when));
  }

  beforeStep(): void {
    this.hats.run();
  }
}
