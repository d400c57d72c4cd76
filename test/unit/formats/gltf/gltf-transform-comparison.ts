// Compares what the reader gives with what glTF Transform reads from the same file.
import { type Accessor, type JSONDocument, Logger, NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { MeshoptDecoder } from "meshoptimizer/decoder";
import { expect } from "vitest";
import type { Model } from "../../../../src/model/model.ts";

await MeshoptDecoder.ready;

export const io = new NodeIO()
  .setLogger(new Logger(Logger.Verbosity.SILENT))
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({
    "draco3d.decoder": await draco.createDecoderModule(),
    "meshopt.decoder": MeshoptDecoder,
  });

function largestDifference(
  ours: ArrayLike<number> | undefined,
  accessor: Accessor | null,
  from = 0,
  count = accessor?.getCount() ?? 0,
): number {
  if (!ours || !accessor) return !ours === !accessor ? 0 : Infinity;
  const width = accessor.getElementSize();
  if (ours.length !== count * width) return Infinity;
  const element: number[] = [];
  let largest = 0;
  for (let index = 0; index < count; index++) {
    accessor.getElement(from + index, element);
    for (let part = 0; part < width; part++) {
      largest = Math.max(largest, Math.abs(element[part] - ours[index * width + part]));
    }
  }
  return largest;
}

export async function expectAgreement(
  model: Model,
  file: JSONDocument,
  counts: Record<string, number>,
) {
  expect(model.nodes.count).toBe(counts.nodes);
  expect(model.clips.length).toBe(counts.clips);
  expect(model.images.length).toBe(counts.images);

  // glTF Transform throws on a texture without an image.
  file.json.materials &&= file.json.materials.map(() => ({}));
  file.json.textures = [];
  const root = (await io.readJSON(file)).getRoot();
  const differences = [0];
  root.listMeshes().forEach((mesh, m) =>
    mesh.listPrimitives().forEach((theirs, p) => {
      const ours = model.meshes[m].primitives[p];
      // A primitive that shares its vertices keeps one run of them.
      const indices = theirs.getMode() === 4 ? theirs.getIndices() : null;
      const from = indices ? indices.getScalar(0) - ours.indices[0] : 0;
      if (indices)
        differences.push(
          largestDifference(
            ours.indices.map((at) => at + from),
            indices,
          ),
        );
      const compare = (stream: ArrayLike<number> | undefined, name: string, owner = theirs) =>
        differences.push(
          largestDifference(stream, owner.getAttribute(name), from, ours.positions.length / 3),
        );
      compare(ours.positions, "POSITION");
      compare(ours.normals, "NORMAL");
      compare(ours.uvs[0], "TEXCOORD_0");
      theirs.listTargets().forEach((t, at) => compare(ours.targets[at].positions, "POSITION", t));
      if (theirs.getAttribute("JOINTS_1")) return;
      compare(ours.joints, "JOINTS_0");
      compare(ours.fileWeights ?? ours.weights, "WEIGHTS_0");
    }),
  );
  expect(differences.reduce((a, b) => Math.max(a, b))).toBeLessThan(1e-6);

  const nodes = root.listNodes();
  let keyDifference = 0;
  root.listAnimations().forEach((clip, c) =>
    clip.listChannels().forEach((theirs, at) => {
      const { node, path, times, values } = model.clips[c].channels[at];
      const target = nodes[model.nodes.filePositions[node]];
      const same = target === theirs.getTargetNode() && path === theirs.getTargetPath();
      keyDifference = Math.max(
        same ? keyDifference : Infinity,
        largestDifference(times, theirs.getSampler()!.getInput()),
        largestDifference(values, theirs.getSampler()!.getOutput()),
      );
    }),
  );
  // Rotation keys are normalised, which moves those that were stored in 8 bits.
  expect(keyDifference).toBeLessThan(0.005);
}
