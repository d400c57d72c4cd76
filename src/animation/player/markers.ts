import type { ClipSampler } from "./clip-sampler.ts";
import type { PlayClock } from "./play-clock.ts";
import type { PlaybackStep } from "./playback-step.ts";

/** Adds an event for each marker between the clock's `time` and its `next`, in the order met. */
export function passMarkers(
  step: PlaybackStep,
  { time, next, jumped }: PlayClock,
  { boundClip, offset, stretch }: ClipSampler,
  forwards: boolean,
): void {
  const { markers, clip } = boundClip;
  for (let index = 0; index < markers.length; index++) {
    const marker = markers[forwards ? index : markers.length - 1 - index];
    const at = stretch > 0 ? (marker.time - offset) / stretch : 0;
    const ahead = forwards ? at - time : time - at;
    const isReached = forwards ? at <= next : at >= next;
    if (!isReached || ahead < 0 || (ahead === 0 && !jumped)) continue;
    const when = 1 - Math.max(step.left - ahead, 0) / step.total;
    step.events!.push({ clip, marker: marker.name, layer: step.layer, when });
  }
}
