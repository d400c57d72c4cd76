import type { Model, Morph } from "../../model/model.ts";
import { removeWhere } from "../jobs/node-entries.ts";
import type { WorkingPose } from "../jobs/working-pose.ts";
import type { PoseModifier } from "./pose-modifier.ts";

/** Morph weights that replace the animation's. */
export class MorphOverrides implements PoseModifier {
  readonly staysInBounds = true;
  readonly mirrors = false;
  private readonly entries: { morph: Morph; weight: number }[] = [];

  constructor(
    private readonly model: Model,
    private readonly changed: () => void,
  ) {}

  /** The weight comes in an array, because V8 allocates to pass a fraction. */
  set(morph: Morph, weight: ArrayLike<number>): void {
    const { entries } = this;
    let index = 0;
    while (index < entries.length && entries[index].morph !== morph) index++;
    if (index === entries.length) entries.push({ morph, weight: NaN });
    if (entries[index].weight === weight[0]) return;
    entries[index].weight = weight[0];
    this.changed();
  }

  /** Null releases them all. */
  release(morph: Morph | null): void {
    if (removeWhere(this.entries, (each) => !morph || each.morph === morph)) this.changed();
  }

  apply({ pose }: WorkingPose): void {
    for (let index = 0; index < this.entries.length; index++) {
      const entry = this.entries[index];
      const { weights } = entry.morph;
      for (let at = 0; at < weights.length; at++) pose[weights[at]] = entry.weight;
    }
  }

  copyFrom(other: this): void {
    for (const { morph, weight } of other.entries) {
      const own = this.model.morphs.find(({ name }) => name === morph.name);
      if (own) this.set(own, [weight]);
    }
  }
}
