// Poses a model in doubles, by glTF's rules and with none of the engine's code.
import { mat4, quat, vec3 } from "gl-matrix";
import type { Model } from "../../../../src/model/model.ts";
import { channelOffset, channelWidth, NODE_STRIDE } from "../../../../src/model/pose.ts";

export interface Posed {
  /** Each node's position, by its name in the file. */
  nodes: Record<string, number[]>;
  /** The skinned and morphed vertices of each node that has a mesh. */
  vertices: Record<string, number[][]>;
}

function poseAt(model: Model, clip: string | undefined, time: number): number[] {
  const pose = [...model.rest];
  for (const channel of model.clips.find(({ fileName }) => fileName === clip)?.channels ?? []) {
    const { times, values, path } = channel;
    const width = channelWidth(channel);
    const key = Math.max(
      0,
      times.findLastIndex((each) => each <= time),
    );
    const next = Math.min(key + 1, times.length - 1);
    const share = next > key ? (time - times[key]) / (times[next] - times[key]) : 0;
    const [from, to] = [key, next].map((at) => [...values.subarray(at * width, (at + 1) * width)]);
    const mixed = from.map((value, part) => value + (to[part] - value) * share);
    if (path === "rotation") quat.slerp(mixed, from, to, share);
    pose.splice(channelOffset(model, channel), width, ...mixed);
  }
  return pose;
}

/** Without a clip, this is the default pose. */
export function posed(model: Model, clip?: string, time = 0): Posed {
  const pose = poseAt(model, clip, time);
  const worlds: number[][] = [];
  const result: Posed = { nodes: {}, vertices: {} };
  model.nodes.parents.forEach((parent, node) => {
    const [move, turn, scale] = [0, 4, 8].map((at) =>
      pose.slice(node * NODE_STRIDE + at, node * NODE_STRIDE + at + 4),
    );
    const world = mat4.fromRotationTranslationScale([], turn, move, scale);
    worlds.push(parent < 0 ? world : mat4.multiply(world, worlds[parent], world));
    result.nodes[model.nodes.fileNames[node]] = world.slice(12, 15);
  });
  for (const { node, mesh, skin, firstWeight } of model.meshInstances) {
    const bones = Array.from(model.skins[skin]?.joints ?? [], (joint, at) =>
      mat4.multiply([], worlds[joint], model.skins[skin].inverseBinds.subarray(at * 16)),
    );
    result.vertices[model.nodes.names[node]] = model.meshes[mesh].primitives.flatMap(
      ({ positions, targets, joints, weights }) =>
        Array.from({ length: positions.length / 3 }, (_, vertex) => {
          const of = (list: Float32Array) => [...list.subarray(vertex * 3, vertex * 3 + 3)];
          const point = of(positions);
          targets.forEach((target, at) => {
            if (!target.positions) return;
            vec3.scaleAndAdd(point, point, of(target.positions), pose[firstWeight + at]);
          });
          if (skin < 0) return vec3.transformMat4(point, point, worlds[node]);
          const sum = [0, 0, 0];
          for (let slot = vertex * 4; slot < vertex * 4 + 4; slot++) {
            const moved = vec3.transformMat4([], point, bones[joints[slot]]);
            vec3.scaleAndAdd(sum, sum, moved, weights[slot]);
          }
          return sum;
        }),
    );
  }
  return result;
}

/** The three least, then the three greatest coordinates. */
export const boundsOf = (points: number[][]): number[] =>
  [Math.min, Math.max].flatMap((pick) =>
    [0, 1, 2].map((axis) =>
      points.reduce((kept, point) => pick(kept, point[axis]), points[0]?.[axis]),
    ),
  );

export const triangleCount = ({ meshInstances, meshes }: Model): number =>
  meshInstances
    .flatMap(({ mesh }) => meshes[mesh].primitives)
    .reduce((sum, { mode, indices }) => sum + (mode === "triangles" ? indices.length / 3 : 0), 0);
