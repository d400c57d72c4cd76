import { MAX_BLEND_COORDINATE, type Playable } from "../clip/bound-clip.ts";
import { BlendPlace } from "./blend-triangles.ts";
import type { ClipSampler } from "./clip-sampler.ts";
import type { PlaybackStep } from "./playback-step.ts";

/** A smaller weight is left over from rounding, and its clip must not count as playing. */
const MIN_WEIGHT = 1e-9;

const place = new BlendPlace();

/**
 * A place among a blend's clips. On a line, the two clips around it share the weight. In a plane,
 * the corners of the triangle around it do.
 */
export class BlendSpace {
  private x = 0;
  private y = 0;
  /** Where the place is going, and the seconds left to get there. */
  private goalX = 0;
  private goalY = 0;
  private secondsLeft = 0;

  /** Gives whether the place moved at once. */
  glideTo(blend: Playable, x: number, y: number, seconds: number): boolean {
    const { points } = blend;
    if (blend.is2D) {
      place.x = Math.min(Math.max(x, -MAX_BLEND_COORDINATE), MAX_BLEND_COORDINATE);
      place.y = Math.min(Math.max(y, -MAX_BLEND_COORDINATE), MAX_BLEND_COORDINATE);
      place.locate(blend);
    } else {
      place.x = Math.min(Math.max(x, points[0].x), points[points.length - 1].x);
      place.y = 0;
    }
    const isGoal = place.x === this.goalX && place.y === this.goalY;
    if (isGoal && (seconds > 0 || (place.x === this.x && place.y === this.y))) return false;
    this.goalX = place.x;
    this.goalY = place.y;
    this.secondsLeft = Math.max(seconds, 0);
    if (seconds > 0) return false;
    this.x = place.x;
    this.y = place.y;
    return true;
  }

  /** Gives whether the place moved. */
  advance(step: PlaybackStep): boolean {
    if (this.secondsLeft === 0) return false;
    const share = Math.min(step.seconds / this.secondsLeft, 1);
    this.x += (this.goalX - this.x) * share;
    this.y += (this.goalY - this.y) * share;
    this.secondsLeft = Math.max(this.secondsLeft - step.seconds, 0);
    return true;
  }

  /** Sets the weights of `samplers`, of which there is one for each point. */
  weigh(blend: Playable, samplers: readonly ClipSampler[]): void {
    if (blend.is2D) return this.weighInPlane(blend, samplers);
    const { x } = this;
    const { points } = blend;
    let low = 0;
    while (low < points.length - 1 && x >= points[low + 1].x) low++;
    const high = Math.min(low + 1, points.length - 1);
    const way = high > low ? Math.max(x - points[low].x, 0) / (points[high].x - points[low].x) : 0;
    for (let index = 0; index < samplers.length; index++) {
      samplers[index].weight = index === low ? 1 - way : index === high ? way : 0;
    }
  }

  private weighInPlane(blend: Playable, samplers: readonly ClipSampler[]): void {
    const { corners, weights } = place;
    place.x = this.x;
    place.y = this.y;
    place.locate(blend);
    for (let index = 0; index < samplers.length; index++) samplers[index].weight = 0;
    for (let corner = 0; corner < 3; corner++) {
      if (weights[corner] > MIN_WEIGHT) samplers[corners[corner]].weight += weights[corner];
    }
  }
}
