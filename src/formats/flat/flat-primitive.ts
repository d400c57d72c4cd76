import type { MorphTarget, Primitive } from "../../model/model.ts";
import { creaseNormals } from "./crease-normals.ts";
import type { FlatMesh } from "./flat-file.ts";
import { perVertex, type Stream, weldCorners } from "../../core/weld-corners.ts";

/** Adding 0 turns -0 into 0, which welding would tell apart. */
function floats(numbers: ArrayLike<number>): Float32Array {
  const stream = new Float32Array(numbers.length);
  for (let at = 0; at < stream.length; at++) stream[at] = numbers[at] + 0;
  return stream;
}

const optionalFloats = (numbers: readonly number[]): Float32Array | undefined =>
  numbers.length > 0 ? floats(numbers) : undefined;

/** A mesh's corners as indexed triangles. Its joints are bones, not handles. */
export function flatPrimitive(mesh: FlatMesh, material: number, skinned: boolean): Primitive {
  const positions = floats(mesh.v);
  const corners = positions.length / 3;
  const normals = floats(mesh.n.length > 0 ? mesh.n : creaseNormals(positions));
  const uvs = optionalFloats(mesh.uv);
  const colors = optionalFloats(mesh.col);
  const { joints, weights } = skinned ? influences(mesh, corners) : ({} as Partial<Influences>);
  const targets = mesh.morphs.map((morph) => ({
    positions: spread(morph.v, morph.corners, corners),
    normals: spread(morph.n, morph.corners, corners),
  }));

  const moved = targets.flatMap((target) => [target.positions, target.normals]);
  const streams = [positions, normals, uvs, colors, joints, weights, ...moved];
  const welded = weldCorners(
    corners,
    streams.filter((stream) => stream !== undefined),
  );
  const kept = <Kind extends Stream>(stream?: Kind): Kind | undefined =>
    stream && perVertex(stream, welded);
  return {
    mode: "triangles",
    material,
    indices: welded.indices,
    positions: perVertex(positions, welded),
    normals: kept(normals),
    uvs: uvs ? [perVertex(uvs, welded)] : [],
    colors: kept(colors),
    joints: kept(joints),
    weights: kept(weights),
    targets: targets.map((target): MorphTarget => ({
      positions: kept(target.positions),
      normals: kept(target.normals),
    })),
  };
}

function spread(
  offsets: readonly number[],
  movedCorners: readonly number[],
  corners: number,
): Float32Array | undefined {
  if (offsets.length === 0) return undefined;
  const stream = new Float32Array(corners * 3);
  movedCorners.forEach((corner, at) => {
    for (let axis = 0; axis < 3; axis++) stream[corner * 3 + axis] = offsets[at * 3 + axis] + 0;
  });
  return stream;
}

interface Influences {
  joints: Uint16Array;
  weights: Float32Array;
}

/** A corner without any weight follows its first slot. */
function influences({ b_idx, b_wt, handles }: FlatMesh, corners: number): Influences {
  const joints = new Uint16Array(corners * 4);
  const weights = new Float32Array(corners * 4);
  const weightAt = (slot: number): number => Math.max(b_wt[slot] ?? 0, 0);
  for (let first = 0; first < joints.length; first += 4) {
    const total = weightAt(first) + weightAt(first + 1) + weightAt(first + 2) + weightAt(first + 3);
    for (let slot = first; slot < first + 4; slot++) {
      weights[slot] = total > 0 ? weightAt(slot) / total : Number(slot === first);
      joints[slot] = handles[b_idx[slot] ?? 0];
    }
  }
  return { joints, weights };
}
