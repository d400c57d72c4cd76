import type { ModelImage } from "../../model/material.ts";
import type { Model } from "../../model/model.ts";
import type { Actor } from "../../world/actor/actor.ts";
import type { MaterialSet } from "../../world/materials/material-set.ts";
import { type ShaderLayout, ShaderValues } from "../../world/materials/shader-values.ts";
import { EffectList } from "./effects/effect-list.ts";
import { InstanceBuffer, TEXEL } from "./resources/instance-buffer.ts";

// Flags that keep draws of one material set in separate groups.
export const MIRRORED = 1;
export const MAY_FLIP_WINDING = 2;
export const FADED = 4;
export const CASTS_NO_SHADOW = 8;
/** Out of view, and listed only for its shadow. */
export const SHADOW_ONLY = 16;
export const ON_TOP = 32;
/** What the passes that draw the world leave out. */
export const NOT_IN_WORLD = SHADOW_ONLY | ON_TOP;

/** Draws that differ only in their instance data, and so share draw calls. */
export class InstanceGroup {
  /** The first texel of each instance's data. Only the first `count` are in use. */
  readonly texels: number[] = [];
  count = 0;
  /** Where the renderer has copied `texels` to, as entries in the instance buffer. */
  firstEntry = 0;
  /** The level of detail. 0 is full detail. */
  level = 0;

  constructor(
    readonly materialSet: MaterialSet,
    public model: Model,
    public shownMeshes: Uint8Array,
    public flags: number,
  ) {}

  writeEntries(instances: InstanceBuffer): void {
    const at = (this.firstEntry = instances.allocate(this.count));
    const { floats } = instances;
    for (let index = 0; index < this.count; index++) floats[at + index] = this.texels[index];
  }
}

function flagsOf({ world: m, tint, skeleton }: Actor): number {
  const determinant =
    m[0] * (m[5] * m[10] - m[6] * m[9]) +
    m[1] * (m[6] * m[8] - m[4] * m[10]) +
    m[2] * (m[4] * m[9] - m[5] * m[8]);
  return (
    (determinant < 0 ? MIRRORED : 0) |
    (skeleton!.mayTurnInsideOut ? MAY_FLIP_WINDING : 0) |
    (tint[3] < 1 ? FADED : 0) |
    (tint[3] < 0.5 ? CASTS_NO_SHADOW : 0)
  );
}

/** Each actor as it was when it was drawn, grouped for instancing. */
export class DrawList {
  readonly instances = new InstanceBuffer();
  readonly groups: InstanceGroup[] = [];
  readonly effects = new EffectList();
  draws = 0;
  /** An upper bound on the floats that the draws' entries add to `instances`. */
  private maxEntryFloats = 0;
  /** Groups outlive the frame, so that a steady scene allocates nothing. */
  private readonly known = new WeakMap<MaterialSet, InstanceGroup[]>();
  private latest: InstanceGroup | null = null;

  /** An upper bound on the floats that rendering the list uploads. */
  get size(): number {
    return this.instances.used + this.maxEntryFloats;
  }

  /** `placement` holds the flags that say where it is drawn. */
  add(actor: Actor, placement: number, level: number): void {
    const { palette, morphWeights, rig } = actor.skeleton!;
    const { materialSet, shownMeshes } = actor;
    const flags = flagsOf(actor) | placement;
    let group = this.latest;
    if (
      group?.materialSet !== materialSet ||
      !matches(group, rig.model, shownMeshes, flags, level)
    ) {
      group = this.latest = this.groupFor(materialSet, rig.model, shownMeshes, flags, level);
    }
    if (materialSet.shaderLayout) this.addShaderValues(actor, materialSet.shaderLayout);
    const start = this.instances.add(actor.world, actor.tint, palette, morphWeights);
    group.texels[group.count++] = start / TEXEL;
    this.maxEntryFloats += TEXEL + 2 * rig.skinPalette.submeshes.length;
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
    this.instances.used = this.maxEntryFloats = this.draws = 0;
    this.latest = null;
    this.effects.clear();
  }

  /** They lie just before the rest of the instance's data. */
  private addShaderValues(actor: Actor, layout: ShaderLayout): void {
    const start = this.instances.allocate(layout.initial.length);
    const { floats } = this.instances;
    floats.set(layout.initial, start);
    actor.resource!.shaderValues.writeTo(floats, start, layout);
    actor.component(ShaderValues)?.writeTo(floats, start, layout);
  }

  private groupFor(
    materialSet: MaterialSet,
    model: Model,
    shownMeshes: Uint8Array,
    flags: number,
    level: number,
  ): InstanceGroup {
    let candidates = this.known.get(materialSet);
    if (!candidates) this.known.set(materialSet, (candidates = []));
    // Those in use come first.
    let index = 0;
    for (; index < candidates.length && candidates[index].count > 0; index++) {
      if (matches(candidates[index], model, shownMeshes, flags, level)) return candidates[index];
    }
    const group = (candidates[index] ??= new InstanceGroup(materialSet, model, shownMeshes, flags));
    group.model = model;
    group.shownMeshes = shownMeshes;
    group.flags = flags;
    group.level = level;
    this.groups.push(group);
    return group;
  }
}

const matches = (
  group: InstanceGroup,
  model: Model,
  shownMeshes: Uint8Array,
  flags: number,
  level: number,
): boolean =>
  group.model === model &&
  group.shownMeshes === shownMeshes &&
  group.flags === flags &&
  group.level === level;
