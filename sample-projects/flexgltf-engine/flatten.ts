// One of the samples' characters as flat JSON, with only the keys that the first exporter wrote.
import { type Accessor, type Animation, type Mesh, type Node, NodeIO } from "@gltf-transform/core";
import { mat4, quat, vec3 } from "gl-matrix";
import { sampleChannel } from "../../src/animation/jobs/sample-channel.ts";

export interface FlatModel {
  readonly json: string;
  /** The format names its textures, and leaves it to the project to supply them. */
  readonly texture: Uint8Array;
}

const rowsOf = (accessor: Accessor): number[][] =>
  Array.from({ length: accessor.getCount() }, (_, row) => accessor.getElement(row, []));

function flatMeshes(mesh: Mesh): object[] {
  return mesh.listPrimitives().map((primitive, position) => {
    const corners = rowsOf(primitive.getIndices()!).flat();
    const stream = (name: string): number[] => {
      const rows = rowsOf(primitive.getAttribute(name)!);
      return corners.flatMap((vertex) => rows[vertex]);
    };
    const joints = stream("JOINTS_0");
    const handles = [...new Set(joints)].sort((a, b) => a - b);
    const material = primitive.getMaterial()!;
    return {
      name: `${mesh.getName()}_${position}`,
      mat: material.getName(),
      tex: material.getBaseColorTexture()!.getName(),
      v: stream("POSITION"),
      uv: stream("TEXCOORD_0"),
      b_idx: joints.map((joint) => handles.indexOf(joint)),
      b_wt: stream("WEIGHTS_0"),
      handles,
    };
  });
}

/** A bone's translation or rotation at each of the times. */
function keysOf(
  clip: Animation,
  bone: Node,
  path: "translation" | "rotation",
  times: number[],
): number[][] {
  const sampler = clip
    .listChannels()
    .find((channel) => channel.getTargetNode() === bone && channel.getTargetPath() === path)
    ?.getSampler();
  const rest = path === "rotation" ? bone.getRotation() : bone.getTranslation();
  if (!sampler) return times.map(() => [...rest]);
  const floats = (accessor: Accessor): Float32Array => Float32Array.from(rowsOf(accessor).flat());
  const keys = { times: floats(sampler.getInput()!), values: floats(sampler.getOutput()!) };
  const channel = { node: 0, path, interpolation: sampler.getInterpolation(), ...keys };
  const value = new Float32Array(rest.length);
  return times.map((time) => {
    sampleChannel(value, 0, channel, { time });
    return [...value];
  });
}

/** Tracks hold deltas on the rest pose, in the bone's own frame. */
function flatClip(clip: Animation, bones: Node[]): object {
  const keyed = clip.listSamplers().flatMap((sampler) => rowsOf(sampler.getInput()!).flat());
  const times = [...new Set(keyed)].sort((a, b) => a - b);
  const moved = new Set(clip.listChannels().map((channel) => channel.getTargetNode()));
  const tracks = bones.flatMap((bone, b_idx) => {
    if (!moved.has(bone)) return [];
    const back = quat.invert([], bone.getRotation());
    const t = keysOf(clip, bone, "translation", times).flatMap((key) => [
      ...vec3.transformQuat(key, vec3.subtract(key, key, bone.getTranslation()), back),
    ]);
    const r = keysOf(clip, bone, "rotation", times).flatMap((key) => [
      ...quat.multiply(key, back, key),
    ]);
    return { b_idx, interpolation: "LINEAR", t, r, times };
  });
  return { duration: times[times.length - 1], tracks };
}

/** The GLB has one skin, bound at rest, and one texture. */
export async function flatten(glb: Uint8Array, id: string, clips: string[]): Promise<FlatModel> {
  const root = (await new NodeIO().readBinary(glb)).getRoot();
  const bones = root.listSkins()[0].listJoints();
  const kept = root.listAnimations().filter((clip) => clips.includes(clip.getName()));
  const file = {
    model_id: id,
    meshes: root.listMeshes().flatMap(flatMeshes),
    skeletons: {
      bone_names: bones.map((bone) => bone.getName()),
      parent_indices: bones.map((bone) => bones.indexOf(bone.getParentNode()!)),
      all_bind_matrices: bones.flatMap((bone) => [
        ...mat4.fromRotationTranslation([], bone.getRotation(), bone.getTranslation()),
      ]),
      bone_count: bones.length,
    },
    animations: Object.fromEntries(kept.map((clip) => [clip.getName(), flatClip(clip, bones)])),
  };
  const rounded = (_: string, value: unknown): unknown =>
    typeof value === "number" ? Number(value.toFixed(6)) : value;
  return { json: JSON.stringify(file, rounded), texture: root.listTextures()[0].getImage()! };
}
