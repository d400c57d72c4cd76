import type { TimeSlices } from "../../../core/time-slices.ts";
import type { MorphTarget, Primitive } from "../../../model/model.ts";
import { checkLimit } from "../../limits.ts";
import { failure } from "../../problems.ts";
import { type Accessors, checkIndices } from "../container/accessors.ts";
import { componentOf, widthOf } from "../container/components.ts";
import type { Entry } from "../container/entry.ts";
import { DRACO, type DracoDecode, type DracoPrimitive } from "../extensions/draco.ts";
import { type Influences, type InfluenceSet, mergeInfluences } from "./influences.ts";
import { withStoredLevels } from "./stored-levels.ts";
import { toListTopology } from "./topology.ts";

export interface PrimitiveContext {
  readonly accessors: Accessors;
  readonly slices: TimeSlices;
  readonly decodeDraco?: DracoDecode;
  /** For each material, the file's numbers of the two UV sets to keep. */
  readonly uvSets: readonly (readonly number[])[];
  /** Joints in the smallest skin that the mesh is used with. */
  readonly jointCount: number;
  readonly targetCount: number;
  /** The mesh's vertex lists so far, by the attributes that they were read from. */
  readonly shared: Map<string, Vertices>;
}

export type Vertices = Omit<Primitive, "mode" | "material" | "indices" | "targets">;

/** Undefined if there is nothing to draw. */
export async function readPrimitive(
  entry: Entry,
  context: PrimitiveContext,
): Promise<Primitive | undefined> {
  const { accessors, shared, slices } = context;
  await slices.yieldIfDue();
  const attributes = entry.childOrEmpty("attributes");
  if (attributes.index("POSITION", accessors.entries.length) < 0) return undefined;
  const draco = entry.extension(DRACO) && context.decodeDraco!(entry, accessors);
  const material = entry.index("material", context.uvSets.length);
  const uvSets = context.uvSets[material] ?? [0, 1];
  const reader = new AttributeReader(accessors, attributes, draco);
  const key = draco ? entry.where() : attributesKey(attributes, uvSets);
  const vertices = shared.get(key) ?? (await readVertices(reader, uvSets, context, entry));
  shared.set(key, vertices);
  await slices.yieldIfDue();

  const indices = draco?.indices ?? readIndices(entry, accessors, reader.vertexCount);
  if (draco) checkIndices(indices, reader.vertexCount, entry, "indices");
  const topology = draco
    ? { mode: "triangles" as const, indices }
    : toListTopology(entry, indices, accessors.budget);
  if (topology.indices.length === 0) return undefined;
  const targets = await slices.map(entry.children("targets"), (target) =>
    readTarget(reader, target),
  );
  if (targets.length < context.targetCount) entry.note("morphs-padded");
  while (targets.length < context.targetCount) targets.push({});
  return withStoredLevels({ ...topology, material, ...vertices, targets }, entry, accessors);
}

function attributesKey(attributes: Entry, uvSets: readonly number[]): string {
  const pairs = Object.entries(attributes.json);
  return JSON.stringify([uvSets, pairs.filter(([, value]) => typeof value !== "object")]);
}

/** Reads attributes with exactly one element for each of a primitive's vertices. */
class AttributeReader {
  readonly vertexCount: number;

  constructor(
    readonly accessors: Accessors,
    readonly attributes: Entry,
    private readonly draco?: DracoPrimitive,
  ) {
    // Draco's encoder may split or merge vertices, and not every exporter corrects the count.
    const decoded = draco?.attributes.get("POSITION");
    this.vertexCount = decoded
      ? Math.floor(decoded.length / 3)
      : this.find("POSITION")!.whole("count");
    checkLimit("vertices", this.vertexCount);
  }

  find(name: string, owner = this.attributes): Entry | undefined {
    return this.accessors.entries[owner.index(name, this.accessors.entries.length)];
  }

  read(name: string, widths: number[], owner = this.attributes): Float32Array | undefined {
    const accessor = this.find(name, owner);
    if (!accessor) return undefined;
    const decoded = owner === this.attributes ? this.draco?.attributes.get(name) : undefined;
    checkLimit("vertices", accessor.whole("count"));
    const floats = this.accessors.floats(accessor, widths, decoded);
    const width = widthOf(accessor, widths);
    const [count, needed] = [floats.length / width, this.vertexCount];
    if (count === needed) return floats;
    if (count < needed)
      throw failure("too-few-elements", { where: owner.where(name), count, needed });
    owner.note("leftover-data");
    return floats.subarray(0, needed * width);
  }
}

async function readVertices(
  reader: AttributeReader,
  uvSets: readonly number[],
  { jointCount, slices }: PrimitiveContext,
  entry: Entry,
): Promise<Vertices> {
  const positions = reader.read("POSITION", [3])!;
  const [first, second] = await slices.map(uvSets, (set) => reader.read(`TEXCOORD_${set}`, [2]));
  const normals = reader.read("NORMAL", [3]);
  const tangents = normals && reader.read("TANGENT", [4]);
  await slices.yieldIfDue();
  return withoutAbsent({
    positions,
    normals,
    tangents,
    uvs: second ? [first ?? second, second] : first ? [first] : [],
    colors: readColors(reader),
    ...readInfluences(reader, jointCount, entry),
  });
}

function withoutAbsent<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value)) as Fields;
}

function readColors(reader: AttributeReader): Float32Array | undefined {
  const stored = reader.read("COLOR_0", [3, 4]);
  if (!stored) return undefined;
  const accessor = reader.find("COLOR_0")!;
  // Whole numbers can only mean fractions here, even if the file forgets to say so.
  const one = accessor.json.normalized ? 1 : componentOf(accessor).one;
  if (one !== 1) accessor.note("values-ignored", accessor.where("normalized"));
  const width = widthOf(accessor, [3, 4]);
  reader.accessors.budget.spend("unpackedBytes", reader.vertexCount * 16);
  const colors = new Float32Array(reader.vertexCount * 4).fill(1);
  for (let from = 0, to = 0; from < stored.length; to += 4) {
    for (let part = 0; part < width; part++) {
      colors[to + part] = Math.min(1, Math.max(0, stored[from++] / one));
    }
  }
  return colors;
}

function readInfluences(reader: AttributeReader, jointCount: number, entry: Entry): Influences {
  const sets: InfluenceSet[] = [];
  for (;;) {
    const joints = reader.read(`JOINTS_${sets.length}`, [4]);
    const weights = joints && reader.read(`WEIGHTS_${sets.length}`, [4]);
    if (!joints || !weights) break;
    reader.accessors.budget.spend("unpackedBytes", weights.byteLength * 2);
    sets.push({ joints, weights });
  }
  return sets.length > 0 ? mergeInfluences(sets, jointCount, entry) : {};
}

function readIndices(entry: Entry, accessors: Accessors, vertexCount: number): Uint32Array {
  const accessor = accessors.entries[entry.index("indices", accessors.entries.length)];
  if (!accessor) return new Uint32Array(vertexCount).map((_, vertex) => vertex);
  const stored = accessors.read(accessor, widthOf(accessor, [1]));
  checkIndices(stored, vertexCount, entry, "indices");
  return new Uint32Array(stored);
}

function readTarget(reader: AttributeReader, target: Entry): MorphTarget {
  return withoutAbsent({
    positions: reader.read("POSITION", [3], target),
    normals: reader.find("NORMAL") && reader.read("NORMAL", [3], target),
  });
}
