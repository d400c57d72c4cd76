import type { MaterialSet } from "../../world/materials/material-set.ts";
import type { Scene } from "../../world/scene.ts";
import type { Frame } from "./frame.ts";
import { FRAME_AT } from "./shaders/frame.ts";

/** Each place has its own weight, so that two opposite changes do not cancel. */
function checksum(floats: Float32Array, start: number, end: number): number {
  let sum = 0;
  for (let at = start; at < end; at++) sum += floats[at] * (at + 1);
  return sum;
}

/**
 * Tells whether a rendered frame differs from the one before. It may overlook a small change, such
 * as a label's text, so it decides only how finely to draw, and never whether to.
 */
export class PictureChanges {
  private sum = NaN;
  private readonly materialSets: MaterialSet[] = [];

  differs({ list, uniforms }: Frame, { particles, time }: Scene): boolean {
    const { materialSets } = this;
    const { groups, instances, effects } = list;
    let hasNewMaterials = materialSets.length !== groups.length;
    let followsTime =
      effects.emitterCount + particles.atPoints.length + particles.ending.length > 0;
    for (let index = 0; index < groups.length; index++) {
      const { materialSet } = groups[index];
      hasNewMaterials ||= materialSets[index] !== materialSet;
      followsTime ||= materialSet.shaderLayout !== undefined;
      materialSets[index] = materialSet;
    }
    materialSets.length = groups.length;
    const earlier = this.sum;
    this.sum =
      list.draws +
      instances.kept +
      checksum(instances.floats, instances.kept, instances.used) +
      checksum(effects.anchors.floats, 0, effects.anchors.used) +
      checksum(uniforms, 0, FRAME_AT.clock) +
      checksum(uniforms, FRAME_AT.clock + 1, uniforms.length) +
      (followsTime ? time : 0);
    return hasNewMaterials || this.sum !== earlier;
  }
}
