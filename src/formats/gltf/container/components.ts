import type { Entry } from "./entry.ts";

export type NumberArray =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array;

/** One of glTF's number types. */
export interface Component {
  readonly List: {
    readonly BYTES_PER_ELEMENT: number;
    new (buffer: ArrayBufferLike, byteOffset?: number, length?: number): NumberArray;
  };
  /** The value that stands for 1 when normalised. */
  readonly one: number;
}

const COMPONENTS = new Map<unknown, Component>([
  [5120, { List: Int8Array, one: 127 }],
  [5121, { List: Uint8Array, one: 255 }],
  [5122, { List: Int16Array, one: 32767 }],
  [5123, { List: Uint16Array, one: 65535 }],
  [5125, { List: Uint32Array, one: 4294967295 }],
  [5126, { List: Float32Array, one: 1 }],
]);

const WIDTHS = new Map<unknown, number>([
  ["SCALAR", 1],
  ["VEC2", 2],
  ["VEC3", 3],
  ["VEC4", 4],
  ["MAT4", 16],
]);

export function componentOf(accessor: Entry): Component {
  const component = COMPONENTS.get(accessor.json.componentType);
  if (!component) throw accessor.refuse("componentType");
  return component;
}

/** Numbers in one element, which must be one of `allowed`. */
export function widthOf(accessor: Entry, allowed: readonly number[]): number {
  const width = WIDTHS.get(accessor.json.type) ?? 0;
  if (!allowed.includes(width)) throw accessor.refuse("type");
  return width;
}
