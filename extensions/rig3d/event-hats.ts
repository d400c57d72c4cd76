import { type ActorEvent, MAX_EVENTS } from "../../src/world/events.ts";
import { HatQueue } from "../turbowarp/hat-queue.ts";
import type { ErrorRecorder } from "../turbowarp/life-cycle.ts";
import { failure } from "./problems.ts";

export const FINISHED_HAT = "rig3d_whenAnimationFinished";
export const MARKER_HAT = "rig3d_whenMarkerReached";
export const STATE_HAT = "rig3d_whenStateEntered";

/** An event of the physics extension, which names its own hat. */
export interface BodyEvent {
  readonly hat: string;
  readonly actor: string;
  /** The names of the other actor and of its model, or empty. */
  readonly other: string;
  readonly otherModel: string;
}

function hatOf(event: ActorEvent | BodyEvent): string {
  if ("hat" in event) return event.hat;
  if (event.state !== undefined) return STATE_HAT;
  return event.marker === null ? FINISHED_HAT : MARKER_HAT;
}

/** The hats for animations that finish, markers and states that are reached, and bodies. */
export class EventHats extends HatQueue<ActorEvent | BodyEvent> {
  constructor(runtime: VM.Runtime, errors: ErrorRecorder) {
    super(runtime, hatOf, MAX_EVENTS, () =>
      errors.record(failure("too-many-events", { limit: MAX_EVENTS })),
    );
  }
}
