import { mat4, quat, vec3 } from "gl-matrix";
import { readFlat } from "../../../src/formats/flat/read-flat.ts";
import type { FlatJson } from "../../support/flat-builder.ts";
import type { NodeExtension } from "../../support/node-extension.ts";
import { posedCorners } from "../../unit/formats/flat/posed-corners.ts";
import type { SceneReport, Vertices } from "./exports.ts";

/** Opens a file, and then gives each mesh's corners at a time of a clip. */
export type Player = (file: FlatJson) => (clip: string, time: number) => number[][];

const item = (list: number[], index: number, width: number) =>
  list.slice(index * width, (index + 1) * width);
const newMatrix = () => mat4.identity(new Array(16));

/** Simple3D's rule: each corner goes by the weighted sum of its handles' matrices. */
function skinned(mesh: Record<"v" | "b_idx" | "b_wt", number[]>, matrices: mat4[]): number[] {
  const corners = mesh.v.map(() => 0);
  mesh.b_wt.forEach((weight, slot) => {
    const corner = slot >> 2;
    const moved = vec3.transformMat4(
      [0, 0, 0],
      item(mesh.v, corner, 3),
      matrices[mesh.b_idx[slot]],
    );
    for (let axis = 0; axis < 3; axis++) corners[corner * 3 + axis] += weight * moved[axis];
  });
  return corners;
}

export const rig3dPlayer: Player = (file) => {
  const model = readFlat(file);
  return (clip, time) => posedCorners(model, clip, time);
};

/**
 * A reader that knows only the first format, and forgives nothing: it needs parents first, two
 * keys in a track, `t` and `r` in each, and a duration.
 */
export const oldPlayer: Player = (file) => (clip, elapsed) => {
  const { duration, tracks } = file.animations[clip];
  const time = elapsed % duration;
  const [rests, worlds]: mat4[][] = [[], []];
  file.skeletons.parent_indices.forEach((parent: number, bone: number) => {
    const bind = item(file.skeletons.all_bind_matrices, bone, 16);
    const local = [...bind];
    const track = tracks.find((each: FlatJson) => each.b_idx === bone);
    if (track) {
      const key = track.times.findLastIndex((each: number) => each <= time);
      const mix = (time - track.times[key]) / (track.times[key + 1] - track.times[key]);
      const t = vec3.lerp([0, 0, 0], item(track.t, key, 3), item(track.t, key + 1, 3), mix);
      const r = quat.slerp([0, 0, 0, 1], item(track.r, key, 4), item(track.r, key + 1, 4), mix);
      mat4.multiply(local, bind, mat4.fromRotationTranslation(newMatrix(), r, t));
    }
    rests.push(parent < 0 ? bind : mat4.multiply(newMatrix(), rests[parent], bind));
    worlds.push(parent < 0 ? local : mat4.multiply(newMatrix(), worlds[parent], local));
  });
  const skinMatrix = (bone: number) =>
    mat4.multiply(newMatrix(), worlds[bone], mat4.invert(newMatrix(), rests[bone])!);
  return file.meshes.map((mesh: FlatJson) => skinned(mesh as never, mesh.handles.map(skinMatrix)));
};

/** The FlexGLTF extension, driven block by block as an engine project drives it. */
export const flexPlayer =
  (flex: NodeExtension): Player =>
  (file) => {
    const MI = 0;
    flex.run("clearAll");
    flex.run("parseScene", { STR: JSON.stringify(file) });
    const each = (count: unknown) => Array.from({ length: Number(count) }, (_, index) => index);
    const meshes = each(flex.run("getMeshCount", { MI })).map((MSI) => {
      const stream = (INFO: string) => flex.numbers("getMeshInfo", { MI, MSI, INFO });
      return { v: stream("position"), b_idx: stream("bone_indices"), b_wt: stream("bone_weights") };
    });
    return (NAME, TIME) => {
      flex.run("activateAnimation", { MI, NAME });
      flex.run("setAnimationTime", { MI, TIME });
      for (const BI of each(flex.run("getBoneCount", { MI })))
        flex.run("setBonePose", { MI, BI, MAT: flex.run("getActiveAnimMatrix", { MI, BI }) });
      flex.run("updateHierarchy", { MI });
      return meshes.map((mesh, MSI) => {
        const stream = flex.numbers("getSkinningMatrices", { MI, MSI, TYPE: "当前" });
        return skinned(
          mesh,
          each(stream.length / 16).map((handle) => item(stream, handle, 16)),
        );
      });
    };
  };

const pointsOf = (list: number[]) =>
  Array.from({ length: list.length / 3 }, (_, at) => item(list, at, 3));

function sizeOf(vertices: Vertices): number {
  const points = pointsOf(Object.values(vertices).flat());
  const along = (axis: number) => points.map((point) => point[axis]);
  return Math.max(...[0, 1, 2].map((axis) => Math.max(...along(axis)) - Math.min(...along(axis))));
}

/**
 * The furthest that a player puts a corner from Blender's vertex, at rest or in any pose, as a share
 * of the model's longest side. Corners are paired with vertices by where they rest.
 */
export function worstError(file: FlatJson, scene: SceneReport, player: Player): number {
  const unseen = new Set(
    Object.entries(scene.rest).flatMap(([name, list]) =>
      pointsOf(list).map((_, at) => `${name} ${at}`),
    ),
  );
  const pairings = file.meshes.map((mesh: FlatJson) => {
    const [object] = mesh.name.split("_");
    const rest = pointsOf(scene.rest[object]);
    const vertices = pointsOf(mesh.v).map((corner) => {
      const distances = rest.map((vertex) => vec3.distance(vertex, corner));
      return distances.indexOf(Math.min(...distances));
    });
    for (const vertex of vertices) unseen.delete(`${object} ${vertex}`);
    return { object, vertices };
  }) as { object: string; vertices: number[] }[];
  if (unseen.size > 0) throw new Error(`These vertices are not in the file: ${[...unseen]}`);

  const errorOf = (meshes: number[][], truth: Vertices) =>
    Math.max(
      ...pairings.flatMap(({ object, vertices }, mesh) =>
        vertices.map((vertex, corner) =>
          vec3.distance(item(meshes[mesh], corner, 3), item(truth[object], vertex, 3)),
        ),
      ),
    );
  const play = player(file);
  const errors = scene.clips.flatMap(({ name, poses }) => {
    // At its very end a looping clip is back at its start.
    const last = file.animations[name].duration - 1e-7;
    return poses.map(({ time, vertices }) => errorOf(play(name, Math.min(time, last)), vertices));
  });
  const atRest = errorOf(
    file.meshes.map((mesh: FlatJson) => mesh.v),
    scene.rest,
  );
  return Math.max(atRest, ...errors) / sizeOf(scene.rest);
}
