// Models with more triangles than their shapes need, for levels of detail.
import { GltfBuilder, type PrimitiveData } from "./gltf-builder.ts";

type Vertex = Record<string, number[]>;

/** Quads, with a vertex's attributes for each u and v from 0 to 1. */
export function sheet(size: number, vertexAt: (u: number, v: number) => Vertex) {
  const attributes: Vertex = {};
  const indices: number[] = [];
  for (let row = 0; row <= size; row++) {
    for (let column = 0; column <= size; column++) {
      for (const [name, values] of Object.entries(vertexAt(column / size, row / size)))
        (attributes[name] ??= []).push(...values);
      const at = row * (size + 1) + column;
      if (row < size && column < size)
        indices.push(at, at + 1, at + size + 2, at, at + size + 2, at + size + 1);
    }
  }
  return { attributes, indices };
}

/** A point on a sphere of radius 1. Rounding makes the seam and the poles meet exactly. */
export function onSphere(u: number, v: number): Vertex {
  const [around, up] = [2 * Math.PI * u, Math.PI * (v - 0.5)];
  const point = [Math.sin(around) * Math.cos(up), Math.sin(up), Math.cos(around) * Math.cos(up)];
  const POSITION = point.map((value) => Math.round(value * 1e6) / 1e6);
  return { POSITION, NORMAL: POSITION };
}

/** One mesh. If its vertices have joints, they are the three of a skin. */
export function glbOf(primitives: PrimitiveData | PrimitiveData[], material = {}): Uint8Array {
  const file = new GltfBuilder();
  const shapes = [primitives].flat();
  const isSkinned = "JOINTS_0" in shapes[0].attributes;
  const skin = isSkinned ? file.skin([file.node(), file.node(), file.node()]) : undefined;
  file.add("materials", material);
  file.node({ mesh: file.mesh(shapes.map((shape) => ({ ...shape, material: 0 }))), skin });
  return file.glb();
}

/** 3,200 triangles. */
export const denseBall = (): Uint8Array => glbOf(sheet(40, onSphere));
