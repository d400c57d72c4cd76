import type * as gltf from "@gltf-transform/core";
import { EXTMeshGPUInstancing } from "@gltf-transform/extensions";
import { COPY_ATTRIBUTES } from "../../formats/gltf/extensions/mesh-gpu-instancing.ts";
import type { Mesh, Primitive } from "../../model/model.ts";
import { NODE_STRIDE } from "../../model/pose.ts";
import { accessorOf } from "./accessors.ts";

const MODES = { points: 0, lines: 1, triangles: 4 } as const;
/** 65535 is reserved, to restart a strip. */
const MAX_SHORT_INDICES = 65535;

/** glTF wants directions of length 1, and a tangent's fourth number to be 1 or -1. */
function unitDirections(directions: Float32Array, width: number): Float32Array {
  const unit = directions.slice();
  for (let at = 0; at < unit.length; at += width) {
    const length = Math.hypot(unit[at], unit[at + 1], unit[at + 2]);
    if (length === 0) unit[at + 1] = 1;
    else for (let part = at; part < at + 3; part++) unit[part] /= length;
    if (width === 4) unit[at + 3] = unit[at + 3] < 0 ? -1 : 1;
  }
  return unit;
}

/** glTF wants each joint once in a vertex, and joint 0 in the slots with no weight. */
function distinctInfluences(
  joints: Uint16Array,
  weights: Float32Array,
): [Uint16Array, Float32Array] {
  const merged = weights.slice();
  for (let at = 0; at < merged.length; at++) {
    let first = at - (at % 4);
    while (joints[first] !== joints[at]) first++;
    if (first === at) continue;
    merged[first] += merged[at];
    merged[at] = 0;
  }
  return [joints.map((joint, at) => (merged[at] > 0 ? joint : 0)), merged];
}

function writePrimitive(document: gltf.Document, primitive: Primitive): gltf.Primitive {
  const { mode, indices, positions, normals, tangents, uvs, colors, joints, weights } = primitive;
  const written = document.createPrimitive().setMode(MODES[mode]);
  const set = (
    name: string,
    type: gltf.GLTF.AccessorType,
    numbers?: Float32Array | Uint16Array,
  ): void => {
    if (numbers) written.setAttribute(name, accessorOf(document, type, numbers));
  };
  const isShort = positions.length / 3 <= MAX_SHORT_INDICES;
  written.setIndices(accessorOf(document, "SCALAR", isShort ? Uint16Array.from(indices) : indices));
  set("POSITION", "VEC3", positions);
  set("NORMAL", "VEC3", normals && unitDirections(normals, 3));
  set("TANGENT", "VEC4", tangents && unitDirections(tangents, 4));
  uvs.forEach((uv, number) => set(`TEXCOORD_${number}`, "VEC2", uv));
  set("COLOR_0", "VEC4", colors);
  if (joints && weights) {
    const [distinct, merged] = distinctInfluences(joints, weights);
    set("JOINTS_0", "VEC4", distinct);
    set("WEIGHTS_0", "VEC4", merged);
  }
  return written;
}

/** An attribute that only holds defaults is left out, but one must be there to give the count. */
export function writeCopies(document: gltf.Document, node: gltf.Node, copies: Float32Array): void {
  const batch = document
    .createExtension(EXTMeshGPUInstancing)
    .setRequired(true)
    .createInstancedMesh();
  for (const { key, offset, fallback } of COPY_ATTRIBUTES) {
    const width = fallback.length;
    const values = new Float32Array((copies.length / NODE_STRIDE) * width).map(
      (_, at) => copies[Math.floor(at / width) * NODE_STRIDE + offset + (at % width)],
    );
    if (key === "TRANSLATION" || values.some((value, at) => value !== fallback[at % width]))
      batch.setAttribute(key, accessorOf(document, `VEC${width}`, values));
  }
  node.setExtension(EXTMeshGPUInstancing.EXTENSION_NAME, batch);
}

export function writeMesh(
  document: gltf.Document,
  { name, primitives, morphNames }: Mesh,
  materials: readonly gltf.Material[],
): gltf.Mesh {
  const mesh = document.createMesh(name);
  for (const primitive of primitives) {
    const written = writePrimitive(document, primitive);
    primitive.targets.forEach(({ positions, normals }, at) => {
      const moves = positions ?? new Float32Array(primitive.positions.length);
      const target = document.createPrimitiveTarget(morphNames[at]);
      target.setAttribute("POSITION", accessorOf(document, "VEC3", moves));
      if (normals) target.setAttribute("NORMAL", accessorOf(document, "VEC3", normals));
      written.addTarget(target);
    });
    mesh.addPrimitive(written.setMaterial(materials[primitive.material] ?? null));
  }
  return mesh;
}
