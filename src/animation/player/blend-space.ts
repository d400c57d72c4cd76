import type { Playable } from "../clip/bound-clip.ts";
import type { ClipSampler } from "./clip-sampler.ts";
import type { PlaybackStep } from "./playback-step.ts";

/** A number on a line of clips. The two clips around it share the weight. */
export class BlendSpace {
  private value = 0;
  /** Where the number is going, and the seconds left to get there. */
  private goal = 0;
  private secondsLeft = 0;

  /** Gives whether the number moved at once. */
  glideTo({ points }: Playable, value: number, seconds: number): boolean {
    const goal = Math.min(Math.max(value, points[0].at), points[points.length - 1].at);
    if (goal === this.goal && (seconds > 0 || goal === this.value)) return false;
    this.goal = goal;
    this.secondsLeft = Math.max(seconds, 0);
    if (seconds > 0) return false;
    this.value = goal;
    return true;
  }

  /** Gives whether the number moved. */
  advance(step: PlaybackStep): boolean {
    if (this.secondsLeft === 0) return false;
    this.value += (this.goal - this.value) * Math.min(step.seconds / this.secondsLeft, 1);
    this.secondsLeft = Math.max(this.secondsLeft - step.seconds, 0);
    return true;
  }

  /** Sets the weights of `samplers`, of which there is one for each point. */
  weigh({ points }: Playable, samplers: readonly ClipSampler[]): void {
    const { value } = this;
    let low = 0;
    while (low < points.length - 1 && value >= points[low + 1].at) low++;
    const high = Math.min(low + 1, points.length - 1);
    const way =
      high > low ? Math.max(value - points[low].at, 0) / (points[high].at - points[low].at) : 0;
    for (let index = 0; index < samplers.length; index++) {
      samplers[index].weight = index === low ? 1 - way : index === high ? way : 0;
    }
  }
}
