import type { ModelImage } from "../../model/material.ts";
import type { Model } from "../../model/model.ts";
import type { Actor } from "../../world/actor/actor.ts";
import type { MaterialSet } from "../../world/materials/material-set.ts";
import { InstanceBuffer, TEXEL } from "./resources/instance-buffer.ts";

// What sets draws of one material set apart, as bits.
export const MIRRORED = 1;
export const MAY_TURN_INSIDE_OUT = 2;
export const FADED = 4;
export const CASTS_NO_SHADOW = 8;
/** Out of view, and listed only for its shadow. */
export const UNSEEN = 16;

/** Draws that differ only in their records, and so share draw calls. */
export class Group {
  /** The first texel of each draw's record. Only the first `count` mean anything. */
  readonly texels: number[] = [];
  count = 0;
  /** Where the renderer has listed `texels` among the records. */
  listedAt = 0;

  constructor(
    readonly materialSet: MaterialSet,
    public model: Model,
    public shownMeshes: Uint8Array,
    public flags: number,
  ) {}
}

function flagsOf({ world: m, tint, skeleton }: Actor): number {
  const determinant =
    m[0] * (m[5] * m[10] - m[6] * m[9]) +
    m[1] * (m[6] * m[8] - m[4] * m[10]) +
    m[2] * (m[4] * m[9] - m[5] * m[8]);
  return (
    (determinant < 0 ? MIRRORED : 0) |
    (skeleton!.mayTurnInsideOut ? MAY_TURN_INSIDE_OUT : 0) |
    (tint[3] < 1 ? FADED : 0) |
    (tint[3] < 0.5 ? CASTS_NO_SHADOW : 0)
  );
}

/** Each actor as it was when it was drawn, grouped for instancing. */
export class DrawList {
  readonly records = new InstanceBuffer();
  readonly groups: Group[] = [];
  draws = 0;
  /** The most numbers that listing the draws can add to the records. */
  private listing = 0;
  /** Groups outlive the frame, so that a steady scene allocates nothing. */
  private readonly known = new WeakMap<MaterialSet, Group[]>();
  private latest: Group | null = null;

  /** The most numbers that painting the list uploads. */
  get size(): number {
    return this.records.used + this.listing;
  }

  add(actor: Actor, seen: boolean): void {
    const { palette, morphWeights, rig } = actor.skeleton!;
    const { materialSet, shownMeshes } = actor;
    const flags = flagsOf(actor) | (seen ? 0 : UNSEEN);
    let group = this.latest;
    if (group?.materialSet !== materialSet || !matches(group, rig.model, shownMeshes, flags)) {
      group = this.latest = this.groupFor(materialSet, rig.model, shownMeshes, flags);
    }
    const start = this.records.add(actor.world, actor.tint, palette, morphWeights);
    group.texels[group.count++] = start / TEXEL;
    this.listing += TEXEL + 2 * rig.skinPalette.submeshes.length;
    this.draws++;
  }

  uses(resource: Model | ModelImage): boolean {
    return this.groups.some(
      ({ model, materialSet }) =>
        model === resource || materialSet.images.includes(resource as ModelImage),
    );
  }

  clear(): void {
    while (this.groups.length > 0) this.groups.pop()!.count = 0;
    this.records.used = this.listing = this.draws = 0;
    this.latest = null;
  }

  private groupFor(
    materialSet: MaterialSet,
    model: Model,
    shownMeshes: Uint8Array,
    flags: number,
  ): Group {
    let candidates = this.known.get(materialSet);
    if (!candidates) this.known.set(materialSet, (candidates = []));
    // Those in use come first.
    let index = 0;
    for (; index < candidates.length && candidates[index].count > 0; index++) {
      if (matches(candidates[index], model, shownMeshes, flags)) return candidates[index];
    }
    const group = (candidates[index] ??= new Group(materialSet, model, shownMeshes, flags));
    group.model = model;
    group.shownMeshes = shownMeshes;
    group.flags = flags;
    this.groups.push(group);
    return group;
  }
}

const matches = (group: Group, model: Model, shownMeshes: Uint8Array, flags: number): boolean =>
  group.model === model && group.shownMeshes === shownMeshes && group.flags === flags;
