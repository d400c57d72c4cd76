// Poses a model's vertices the plain way, sharing nothing with the code that grounds a clip.
import { mat4, vec3 } from "gl-matrix";
import { sampleChannel } from "../../src/animation/jobs/sample-channel.ts";
import { ModelSpace } from "../../src/animation/model-space.ts";
import type { Clip, Model } from "../../src/model/model.ts";
import { channelOffset } from "../../src/model/pose.ts";

export function poseAt(model: Model, clip: Clip, time: number) {
  const space = new ModelSpace(model);
  for (const channel of clip.channels)
    sampleChannel(space.pose, channelOffset(model, channel), channel, { time });
  space.update();
  return space;
}

/** The least and the greatest height of the vertices, without those that `skips` nodes move. */
export function heightRange(space: ModelSpace, skips = (_node: number) => false) {
  const { meshInstances, meshes, skins } = space.model;
  const range = [Infinity, -Infinity];
  const point = vec3.create();
  for (const { node, mesh, skin } of meshInstances) {
    const movers = skin < 0 ? [node] : [...skins[skin].joints];
    const skipped = movers.map(skips);
    const matrices = movers.map((mover, at) =>
      skin < 0
        ? space.matrix(mover)
        : mat4.multiply([], space.matrix(mover), skins[skin].inverseBinds.subarray(at * 16)),
    );
    for (const { positions, joints, weights } of meshes[mesh].primitives) {
      for (let vertex = 0; vertex < positions.length / 3; vertex++) {
        let y = 0;
        for (let slot = vertex * 4; slot < vertex * 4 + (skin < 0 ? 1 : 4); slot++) {
          const [joint, weight] = skin < 0 ? [0, 1] : [joints![slot], weights![slot]];
          if (weight === 0) continue;
          for (let axis = 0; axis < 3; axis++) point[axis] = positions[vertex * 3 + axis];
          y += skipped[joint] ? NaN : weight * vec3.transformMat4(point, point, matrices[joint])[1];
        }
        if (y < range[0]) range[0] = y;
        if (y > range[1]) range[1] = y;
      }
    }
  }
  return range;
}

/** Times that fall between keys too. */
export const timesOf = ({ start, end }: Clip, count: number) =>
  Array.from({ length: count + 1 }, (_, step) => start + ((end - start) * step) / count);
