import {
  type Accessor,
  type Animation,
  type AnimationSampler,
  type Document,
  type Mesh,
  PropertyType,
} from "@gltf-transform/core";
import { EXTMeshoptCompression, KHRMeshQuantization } from "@gltf-transform/extensions";
import { dedup, prune, quantize, resample } from "@gltf-transform/functions";
import { vec4 } from "gl-matrix";

/** A vertex moves by less than one part in this many of its mesh's size. */
const GRID_STEPS = 2 ** 15;
/** How far a key may be from the line between its neighbours, and still be dropped. */
const KEY_TOLERANCE = 1e-5;
const MAX_SHORT = 32767;

const floatsOf = (accessor: Accessor): Float32Array => accessor.getArray() as Float32Array;

/**
 * Rounds positions to a power of two, which leaves their low bits zero for the compressor. Storing
 * them as integers would be smaller still, but needs a scale in the mesh's node or in a new child.
 */
function snapPositions(mesh: Mesh): void {
  const primitives = mesh.listPrimitives();
  let size = 0;
  for (const primitive of primitives) {
    const positions = primitive.getAttribute("POSITION")!;
    const least = positions.getMin([]);
    size = Math.max(size, ...positions.getMax([]).map((most, axis) => most - least[axis]));
  }
  if (size === 0) return;
  const step = 2 ** Math.floor(Math.log2(size / GRID_STEPS));
  for (const holder of primitives.flatMap((each) => [each, ...each.listTargets()])) {
    const positions = holder.getAttribute("POSITION")!;
    positions.setArray(floatsOf(positions).map((value) => Math.round(value / step) * step));
  }
}

/** Between keys half a turn apart, rounding could change which way round is the shorter. */
function hasHalfTurn(keys: Float32Array): boolean {
  for (let at = 4; at < keys.length; at += 4) {
    if (Math.abs(vec4.dot(keys.subarray(at - 4, at), keys.subarray(at, at + 4))) < 0.001)
      return true;
  }
  return false;
}

/** A spline's tangents are not within 1, so its keys stay as they are. */
function shortenRotations(animations: Animation[]): void {
  for (const channel of animations.flatMap((animation) => animation.listChannels())) {
    const sampler = channel.getSampler()!;
    const keys = sampler.getOutput()!;
    const isSpline = sampler.getInterpolation() === "CUBICSPLINE";
    if (channel.getTargetPath() !== "rotation" || isSpline || keys.getNormalized()) continue;
    if (hasHalfTurn(floatsOf(keys))) continue;
    const shorts = Int16Array.from(floatsOf(keys), (value) => Math.round(value * MAX_SHORT));
    keys.setArray(shorts).setNormalized(true);
  }
}

/** A character's JSON is mostly samplers, and many in a clip are alike. */
function shareSamplers(animation: Animation): void {
  const byOutput = new Map<Accessor, AnimationSampler[]>();
  for (const channel of animation.listChannels()) {
    const sampler = channel.getSampler()!;
    const earlier = byOutput.get(sampler.getOutput()!) ?? [];
    const twin = earlier.find(
      (each) =>
        each.getInput() === sampler.getInput() &&
        each.getInterpolation() === sampler.getInterpolation(),
    );
    if (twin) {
      channel.setSampler(twin);
      sampler.dispose();
    } else byOutput.set(sampler.getOutput()!, [...earlier, sampler]);
  }
}

/** Triangles keep their order, on which see-through and overlapping faces depend. */
export async function compress(document: Document): Promise<void> {
  const root = document.getRoot();
  if (root.listAccessors().length === 0) return;
  await document.transform(resample({ tolerance: KEY_TOLERANCE, cleanup: false }));
  shortenRotations(root.listAnimations());
  root.listMeshes().forEach(snapPositions);
  const propertyTypes = [PropertyType.ACCESSOR];
  await document.transform(
    quantize({
      pattern: /^(NORMAL|TANGENT|TEXCOORD|COLOR|JOINTS|WEIGHTS)/,
      patternTargets: /^$/,
      quantizeTexcoord: 16,
      quantizeColor: 16,
      quantizeWeight: 16,
      cleanup: false,
    }),
    prune({ propertyTypes, keepAttributes: true, keepLeaves: true, keepSolidTextures: true }),
    dedup({ propertyTypes }),
  );
  // `quantize` declares this only for positions, but whole-number normals need it too.
  const primitives = root.listMeshes().flatMap((mesh) => mesh.listPrimitives());
  if (primitives.some((primitive) => primitive.getAttribute("NORMAL")))
    document.createExtension(KHRMeshQuantization).setRequired(true);
  root.listAnimations().forEach(shareSamplers);
  // The other method's filters are too coarse for bones, and break splines.
  const method = EXTMeshoptCompression.EncoderMethod.QUANTIZE;
  document.createExtension(EXTMeshoptCompression).setRequired(true).setEncoderOptions({ method });
}
