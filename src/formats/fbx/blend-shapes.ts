import { mat3 } from "gl-matrix";
import type { PointOffsets } from "../polygons/polygon-mesh.ts";
import { makeFinite, type Reading } from "../polygons/reading.ts";
import type { FbxObject } from "./container/document.ts";
import { integersOf, numberOf, numbersOf } from "./container/record.ts";
import { XYZ } from "./euler.ts";
import { normalMatrix, transformed } from "./geometry.ts";
import type { Motion } from "./node-motion.ts";
import { BLEND_PERCENT, type Take } from "./take.ts";

/** A slider that passes through one or more shapes. Each shape is a morph target. */
export interface BlendChannel {
  readonly object: FbxObject;
  readonly percent: number;
  /** In the order of `full`, which is the percentage at which a shape is reached. */
  readonly shapes: readonly { object: FbxObject; name: string; full: number }[];
}

export function readBlendChannels(
  geometry: FbxObject,
  isFromBlender: boolean,
  { budget }: Reading,
): BlendChannel[] {
  const sourcesOf = (object: FbxObject, kind: string, type: string): FbxObject[] => {
    budget.spend("unpackedBytes", object.sources.length * 100);
    return object.sourcesOf(kind, type);
  };
  return sourcesOf(geometry, "Deformer", "BlendShape")
    .flatMap((deformer) => sourcesOf(deformer, "Deformer", "BlendShapeChannel"))
    .map((object) => {
      const fulls = isFromBlender ? [] : numbersOf(object.record, "FullWeights");
      // Maya puts its deformer's name first, as in "blendShape1.smile".
      const name = isFromBlender ? object.name : object.name.replace(/^[^.]+\.(?=\D)/, "");
      const shapes = sourcesOf(object, "Geometry", "Shape")
        .map((shape, at) => ({ object: shape, name: shape.name, full: fulls[at] || 100 }))
        .sort((first, second) => first.full - second.full);
      if (shapes.length > 0 && name) shapes[shapes.length - 1].name = name;
      const percent = object.number(BLEND_PERCENT, numberOf(object.record, BLEND_PERCENT) ?? 0);
      return { object, percent, shapes };
    })
    .filter(({ shapes }) => shapes.length > 0);
}

/** `matrix` is the one that the mesh's vertices went through. */
export function readShapes(
  { object: channel, shapes }: BlendChannel,
  matrix: readonly number[],
  isFromBlender: boolean,
  reading: Reading,
): PointOffsets[] {
  return shapes.map(({ object: { record }, name }) => {
    const points = integersOf(record, "Indexes");
    const offsets = (list: string, through: mat3): Float32Array =>
      transformed(numbersOf(record, list), through);
    const positions = offsets("Vertices", mat3.fromMat4([], matrix));
    // Blender limits a shape to a vertex group by giving each of its points a percentage.
    const percents = isFromBlender ? numbersOf(channel.record, "FullWeights") : [];
    if (percents.length * 3 === positions.length) {
      positions.forEach((_, at) => (positions[at] *= percents[Math.floor(at / 3)] / 100));
    }
    const normals = makeFinite(offsets("Normals", normalMatrix(matrix)), name, reading);
    return {
      points: points.subarray(0, Math.floor(positions.length / 3)),
      positions: makeFinite(positions, name, reading),
      normals: normals.length === positions.length && normals.some(Boolean) ? normals : undefined,
    };
  });
}

/** The weights of all a mesh's morph targets. */
export function weightsMotion(channels: readonly BlendChannel[], take?: Take): Motion {
  const properties = channels.map(({ object }) => take?.properties.get(object)?.get(BLEND_PERCENT));
  const percent = [0];
  return {
    isKeyed: properties.some(Boolean),
    curves: properties.flatMap((property) => property?.curves ?? []),
    isStraight: channels.every(({ shapes }) => shapes.length === 1),
    cost: Math.ceil(properties.reduce((sum, each) => sum + (each?.tracks.length ?? 0), 1) / 4),
    evaluate(out, time) {
      let first = 0;
      channels.forEach((channel, at) => {
        percent[0] = channel.percent;
        properties[at]?.evaluate(percent, time, percent, XYZ);
        weighShapes(out, first, channel, percent[0]);
        first += channel.shapes.length;
      });
    },
  };
}

/** Mixes the two shapes on either side of `percent`. At 0 is the mesh itself, with no weight. */
function weighShapes(out: number[], first: number, channel: BlendChannel, percent: number): void {
  const { shapes } = channel;
  if (shapes.length === 1) {
    out[first] = percent / shapes[0].full;
    return;
  }
  out.fill(0, first, first + shapes.length);
  const stops = shapes.map(({ full }, at) => ({ full, at: first + at }));
  stops.splice(shapes.filter(({ full }) => full < 0).length, 0, { full: 0, at: -1 });
  let next = 1;
  while (next < stops.length - 1 && stops[next].full <= percent) next++;
  const [below, above] = [stops[next - 1], stops[next]];
  const share = above.full > below.full ? (percent - below.full) / (above.full - below.full) : 1;
  if (below.at >= 0) out[below.at] = 1 - share;
  if (above.at >= 0) out[above.at] = share;
}
