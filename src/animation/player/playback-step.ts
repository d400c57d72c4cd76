import type { Clip } from "../../model/model.ts";

export interface AnimationEvent {
  readonly clip: Clip;
  /** Null when the clip has finished, or a state was entered. */
  readonly marker: string | null;
  /** The state that was entered, if that is what happened. */
  readonly state?: string;
  /** Null for the actor's main animation. */
  readonly layer: string | null;
  /** When it happened, as a share of the step. */
  readonly when: number;
}

/** One step of one playback. It is an object because V8 allocates to pass a fraction. */
export class PlaybackStep {
  /** Real time, which fades go by. */
  seconds = 0;
  speed = 1;
  measuresTravel = false;
  /** Whether turning and climbing count as travel. */
  turns = false;
  layer: string | null = null;
  /** Null for a playback that is fading out: an attack that was cut short must not hit. */
  events: AnimationEvent[] | null = null;
  /** In the playback's time: the whole step, and what is still to go. */
  total = 0;
  left = 0;
}
