import { mat3 } from "gl-matrix";
import { checkLimit } from "../limits.ts";
import { type Attribute, linearColors, type Polygons } from "../polygons/polygon-mesh.ts";
import { withAllNormals } from "../polygons/polygon-normals.ts";
import { makeFinite, type Reading } from "../polygons/reading.ts";
import { failure } from "../problems.ts";
import {
  childOf,
  childrenOf,
  type FbxRecord,
  integersOf,
  numbersOf,
  textOf,
} from "./container/record.ts";

export interface Geometry {
  readonly polygons: Polygons;
  readonly normals: Attribute;
  readonly colors?: Attribute;
  /** The names of the UV sets. They are unpacked when a material asks for one. */
  readonly uvNames: readonly string[];
  uvSet(position: number): Attribute | undefined;
  /** For each face, a position among its node's materials. */
  readonly slots?: Int32Array;
}

/** Each run of three numbers through a matrix, and then moved by `shift`. */
export function transformed(
  numbers: ArrayLike<number>,
  matrix: mat3,
  shift: readonly number[] = [0, 0, 0],
): Float32Array {
  const out = new Float32Array(numbers.length - (numbers.length % 3));
  const [xx, xy, xz, yx, yy, yz, zx, zy, zz] = matrix;
  const [shiftX, shiftY, shiftZ] = shift;
  for (let at = 0; at < out.length; at += 3) {
    const x = numbers[at];
    const y = numbers[at + 1];
    const z = numbers[at + 2];
    out[at] = xx * x + yx * y + zx * z + shiftX;
    out[at + 1] = xy * x + yy * y + zy * z + shiftY;
    out[at + 2] = xz * x + yz * y + zz * z + shiftZ;
  }
  return out;
}

/** Turns normals as `matrix` turns their surface, and keeps their length if it scales evenly. */
export function normalMatrix(matrix: readonly number[]): mat3 {
  const normal = mat3.normalFromMat4([], matrix) ?? mat3.identity([]);
  return mat3.multiplyScalar(normal, normal, Math.sqrt(3) / mat3.frob(normal));
}

/** Reads a mesh's polygons and layers, and takes them through `matrix`. */
export function readGeometry(
  record: FbxRecord,
  matrix: readonly number[],
  place: string,
  reading: Reading,
): Geometry {
  const linear = mat3.fromMat4([], matrix);
  const points = transformed(numbersOf(record, "Vertices"), linear, matrix.slice(12));
  checkLimit("vertices", points.length / 3);
  const polygons: Polygons = {
    points: makeFinite(points, place, reading),
    ...readFaces(record, points.length / 3, place, reading),
    isMirrored: mat3.determinant(linear) < 0,
  };
  const layers = new Layers(polygons, place, reading);

  const normals = layers.attribute(childOf(record, "LayerElementNormal"), "Normals", 3, (numbers) =>
    transformed(numbers, normalMatrix(matrix)),
  );
  const colors = layers.attribute(childOf(record, "LayerElementColor"), "Colors", 4, linearColors);
  const uvLayers = childrenOf(record, "LayerElementUV");
  const uvSets = new Map<number, Attribute | undefined>();
  // FBX counts V upwards.
  const flipped = (numbers: ArrayLike<number>): Float32Array => {
    const uvs = new Float32Array(numbers);
    for (let at = 1; at < uvs.length; at += 2) uvs[at] = 1 - uvs[at];
    return uvs;
  };
  return {
    polygons,
    normals: withAllNormals(polygons, normals, () => smoothingGroups(record), reading.budget),
    // Some tools add a layer of black that nothing is meant to show.
    colors: colors?.values.some((value, at) => at % 4 < 3 && value > 0) ? colors : undefined,
    uvNames: uvLayers.map((layer) => textOf(layer, "Name")),
    uvSet(position) {
      if (!uvSets.has(position)) {
        uvSets.set(position, layers.attribute(uvLayers[position], "UV", 2, flipped));
      }
      return uvSets.get(position);
    },
    slots: readSlots(childOf(record, "LayerElementMaterial"), polygons.starts.length - 1),
  };
}

/** The last corner of each face is stored with its bits flipped. */
function readFaces(
  record: FbxRecord,
  count: number,
  place: string,
  { budget }: Reading,
): Pick<Polygons, "corners" | "starts"> {
  const stored = integersOf(record, "PolygonVertexIndex");
  checkLimit("indices", stored.length);
  budget.spend("unpackedBytes", stored.length * 8);
  const corners = new Int32Array(stored.length);
  const starts = new Int32Array(stored.length + 1);
  let faces = 0;
  for (let corner = 0; corner < stored.length; corner++) {
    const index = (corners[corner] = stored[corner] < 0 ? ~stored[corner] : stored[corner]);
    if (index >= count) throw failure("index-out-of-range", { where: place, index, count });
    if (stored[corner] < 0 || corner === stored.length - 1) starts[++faces] = corner + 1;
  }
  return { corners, starts: starts.subarray(0, faces + 1) };
}

const mappingOf = (layer: FbxRecord): string => textOf(layer, "MappingInformationType");

function readSlots(layer: FbxRecord | undefined, faces: number): Int32Array | undefined {
  if (!layer) return undefined;
  const stored = integersOf(layer, "Materials");
  const slots = new Int32Array(faces).fill(stored[0]);
  if (mappingOf(layer) !== "AllSame") slots.set(stored.subarray(0, faces));
  return slots;
}

/** Faces are smooth unless the file gives each its groups, or marks every edge as hard. */
function smoothingGroups(record: FbxRecord): (face: number) => number {
  const layer = childOf(record, "LayerElementSmoothing");
  if (!layer) return () => 1;
  const groups = integersOf(layer, "Smoothing");
  if (mappingOf(layer) === "ByPolygon") return (face) => groups[face] ?? 0;
  const group = Number(groups.some(Boolean));
  return () => group;
}

/** Reads the layers that give something to each point, face or corner. */
class Layers {
  constructor(
    private readonly polygons: Polygons,
    private readonly place: string,
    private readonly reading: Reading,
  ) {}

  attribute(
    layer: FbxRecord | undefined,
    list: string,
    width: number,
    convert: (numbers: ArrayLike<number>) => Float32Array,
  ): Attribute | undefined {
    if (!layer) return undefined;
    const values = makeFinite(convert(numbersOf(layer, list)), this.place, this.reading);
    const count = Math.floor(values.length / width);
    if (count === 0) return undefined;
    const indexList = list === "Colors" ? "ColorIndex" : `${list}Index`;
    const isIndexed = textOf(layer, "ReferenceInformationType") !== "Direct";
    const lookup = isIndexed && childOf(layer, indexList) && integersOf(layer, indexList);
    const indices = this.elements(mappingOf(layer), lookup ? lookup.length : count);
    for (let corner = 0; corner < indices.length; corner++) {
      const index = lookup ? lookup[indices[corner]] : indices[corner];
      indices[corner] = index >= 0 && index < count ? index : -1;
    }
    return { values, indices };
  }

  /** For each corner, which of a layer's `count` elements is its own. */
  private elements(mapping: string, count: number): Int32Array {
    const { corners, starts } = this.polygons;
    this.reading.budget.spend("unpackedBytes", corners.byteLength);
    if (/^By(Vert|Control)/.test(mapping)) return corners.slice();
    const elements = new Int32Array(corners.length);
    // Some exporters say "ByPolygon" of a layer that has an element for each corner.
    if (mapping === "ByPolygon" && count !== corners.length) {
      for (let face = 1; face < starts.length; face++) {
        elements.fill(face - 1, starts[face - 1], starts[face]);
      }
    } else if (mapping !== "AllSame") {
      for (let corner = 0; corner < elements.length; corner++) elements[corner] = corner;
    }
    return elements;
  }
}
