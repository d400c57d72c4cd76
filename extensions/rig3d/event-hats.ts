import { type ActorEvent, MAX_EVENTS } from "../../src/world/events.ts";
import { HatQueue } from "../turbowarp/hat-queue.ts";
import type { ErrorRecorder } from "../turbowarp/life-cycle.ts";
import { failure } from "./problems.ts";

export const FINISHED_HAT = "rig3d_whenAnimationFinished";
export const MARKER_HAT = "rig3d_whenMarkerReached";

/** The hats for animations that finish and markers that are reached. */
export class EventHats extends HatQueue<ActorEvent> {
  constructor(runtime: VM.Runtime, errors: ErrorRecorder) {
    super(
      runtime,
      ({ marker }) => (marker === null ? FINISHED_HAT : MARKER_HAT),
      MAX_EVENTS,
      () => errors.record(failure("too-many-events", { limit: MAX_EVENTS })),
    );
  }
}
