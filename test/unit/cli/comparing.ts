import { NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS, EXTMeshoptCompression } from "@gltf-transform/extensions";
import { validateBytes } from "gltf-validator";
import { MeshoptDecoder } from "meshoptimizer/decoder";
import { expect } from "vitest";
import { SkeletonInstance } from "../../../src/animation/skeleton-instance.ts";
import { TEXTURE_SLOTS } from "../../../src/model/material.ts";
import type { Model } from "../../../src/model/model.ts";
import { NODE_STRIDE } from "../../../src/model/pose.ts";
import { restSphere } from "../../../src/world/camera/framing.ts";
import { ModelResource } from "../../../src/world/model-resource.ts";
import { posedPositions } from "../../../src/world/queries/posed-geometry.ts";

/** The validator cannot see into meshopt's buffers, so it is also given the file without them. */
export async function validatorErrors(glb: Uint8Array): Promise<string[]> {
  await MeshoptDecoder.ready;
  const io = new NodeIO()
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({ "meshopt.decoder": MeshoptDecoder });
  const document = await io.readBinary(glb);
  document.disposeExtension(EXTMeshoptCompression.EXTENSION_NAME);
  const errors = new Set<string>();
  for (const file of [glb, await io.writeBinary(document)]) {
    const { issues } = await validateBytes(file, {
      maxIssues: 0,
      ignoredIssues: ["UNUSED_OBJECT"],
    });
    for (const { severity, code } of issues.messages) if (severity === 0) errors.add(code);
  }
  return [...errors];
}

/** The farthest that any vertex is from its twin, in any clip, as a share of the model's radius. */
function poseError(original: Model, copy: Model): number {
  const bodies = [original, copy].map((model) => new ModelResource("", model));
  const moments = original.clips.flatMap((_, clip) =>
    [0.02, 0.37, 0.81].map((share) => ({ clip, share })),
  );
  let worst = 0;
  for (const moment of [undefined, ...moments]) {
    const [ours, theirs] = bodies.map(({ rig, model }) => {
      const skeleton = new SkeletonInstance(rig);
      if (moment) {
        const clip = model.clips[moment.clip];
        skeleton.animator.play(clip);
        skeleton.animator.setTime(clip.start + (clip.end - clip.start) * moment.share);
      }
      return rig.skinPalette.submeshes.map((piece) => {
        const stride = moment ? Math.ceil(piece.primitive.positions.length / 300) : 1;
        return posedPositions(skeleton, piece, stride);
      });
    });
    if (!moment)
      expect(theirs.map(({ length }) => length)).toEqual(ours.map(({ length }) => length));
    ours.forEach((points, piece) =>
      points.forEach((value, at) => (worst = Math.max(worst, Math.abs(value - theirs[piece][at])))),
    );
  }
  return worst / restSphere(bodies[0]).radius;
}

/** What blocks can name, and what each drawn primitive is made of. */
function summaryOf(model: Model) {
  const { nodes, meshInstances: parts, clips, meshes, materials, images } = model;
  const drawn = parts.filter(({ node }) => nodes.inScene[node]);
  const digits = (value: number) => Math.round(value * 1e4) + 0;
  const lookOf = (material: number) => {
    const slots = TEXTURE_SLOTS.map((slot) => {
      const texture = materials[material]?.[slot];
      const bytes = texture && images[texture.image]?.bytes.length;
      return [slot, bytes && { ...texture, image: bytes, fileName: "", filePosition: 0 }];
    });
    const look = { ...materials[material], fileName: "", ...Object.fromEntries(slots) };
    if (look.alphaMode !== "MASK") delete look.alphaCutoff;
    return JSON.parse(
      JSON.stringify(look, (_, value) => (typeof value === "number" ? digits(value) : value)),
    );
  };
  return {
    names: nodes.names,
    parents: [...nodes.parents],
    transforms: [...model.rest.subarray(0, nodes.count * NODE_STRIDE)],
    clips: clips.map(({ name, start, end, markers, hidden }) => ({
      name,
      span: [start, end].map(digits),
      markers,
      hidden: Boolean(hidden),
    })),
    parts: drawn.map(({ node, mesh, hidden }) => ({
      node,
      hidden,
      mesh: meshes[mesh].name,
      morphs: meshes[mesh].morphNames,
      primitives: meshes[mesh].primitives.map(({ mode, indices, material }) => [
        mode,
        indices.length,
        lookOf(material),
      ]),
    })),
  };
}

export function expectSameModel(original: Model, copy: Model): number {
  const [{ transforms, ...summary }, { transforms: copied, ...copySummary }] = [original, copy].map(
    summaryOf,
  );
  expect(copySummary).toEqual(summary);
  expect(
    transforms.filter(
      (value, at) => Math.abs(value - copied[at]) > 1e-5 * Math.max(1, Math.abs(value)),
    ),
  ).toEqual([]);
  const error = poseError(original, copy);
  expect(error).toBeLessThan(0.001);
  return error;
}
