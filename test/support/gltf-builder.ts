// Writes glTF by hand and checks nothing, so that tests can make the files that libraries refuse to.

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests put anything anywhere
export type Json = Record<string, any>;

type Numbers = Int8Array | Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array;

const COMPONENT_TYPES: Record<string, number> = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
type AccessorType = keyof typeof WIDTHS;

/** Numbers to store, as floats unless typed; or the position of an accessor. */
export type Data = number[] | Numbers | number;

export interface PrimitiveData {
  /** POSITION, TEXCOORD_0, JOINTS_0 and so on. COLOR_0 has four numbers a vertex. */
  attributes: Record<string, Data>;
  indices?: Data;
  targets?: Record<string, Data>[];
  material?: number;
  mode?: number;
}

export interface Track {
  node?: number;
  path?: "translation" | "rotation" | "scale" | "weights";
  /** KHR_animation_pointer, in place of `node` and `path`. */
  pointer?: string;
  /** Of a pointer's values. */
  type?: AccessorType;
  times: Data;
  values: Data;
  interpolation?: string;
}

const padded = (length: number) => Math.ceil(length / 4) * 4;

export const bytesOf = (numbers: ArrayBufferView) =>
  new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);

export const dataUrl = (bytes: Uint8Array, type = "model/gltf-binary") =>
  `data:${type};base64,${Buffer.from(bytes).toString("base64")}`;

export function packGlb(json: Json, binary: Uint8Array = new Uint8Array()): Uint8Array {
  const chunk = (type: string, content: Uint8Array, padding: number) => {
    const bytes = Buffer.alloc(8 + padded(content.length), padding);
    bytes.writeUInt32LE(padded(content.length));
    bytes.write(type, 4);
    bytes.set(content, 8);
    return bytes;
  };
  const chunks = [chunk("JSON", Buffer.from(JSON.stringify(json)), 0x20)];
  if (binary.length > 0) chunks.push(chunk("BIN\0", binary, 0));
  const glb = Buffer.concat([Buffer.from("glTF\x02\0\0\0size"), ...chunks]);
  glb.writeUInt32LE(glb.length, 8);
  return new Uint8Array(glb);
}

export function unpackGlb(glb: Uint8Array): { json: Json; binary: Uint8Array } {
  const bytes = Buffer.from(glb);
  const end = 20 + bytes.readUInt32LE(12);
  return { json: JSON.parse(bytes.toString("utf8", 20, end)), binary: glb.slice(end + 8) };
}

/** The same GLB after `edit` has changed its JSON. */
export function editGlb(glb: Uint8Array, edit: (json: Json) => unknown): Uint8Array {
  const { json, binary } = unpackGlb(glb);
  edit(json);
  return packGlb(json, binary);
}

/** A GLB as the text of a .gltf, with its binary chunk embedded, or in the side file `uri`. */
export function glbToGltf(glb: Uint8Array, uri?: string): string {
  const { json, binary } = unpackGlb(glb);
  json.buffers[0].uri = uri ?? dataUrl(binary, "application/octet-stream");
  return JSON.stringify(json, null, 1);
}

/** Each method that adds something returns its position in the file. */
export class GltfBuilder {
  readonly json: Json = { asset: { version: "2.0" } };
  private readonly chunks: Uint8Array[] = [];
  private length = 0;

  add(list: string, item: Json): number {
    return (this.json[list] ??= []).push(item) - 1;
  }

  use(extension: string, required = false): void {
    for (const list of required ? ["extensionsUsed", "extensionsRequired"] : ["extensionsUsed"]) {
      this.json[list] = [...new Set([...(this.json[list] ?? []), extension])];
    }
  }

  view(content: ArrayBufferView, fields: Json = {}): number {
    const { byteLength } = content;
    const byteOffset = this.length;
    this.chunks.push(bytesOf(content), new Uint8Array(padded(byteLength) - byteLength));
    this.length += padded(byteLength);
    return this.add("bufferViews", { buffer: 0, byteOffset, byteLength, ...fields });
  }

  accessor(data: Data, type: AccessorType, fields: Json = {}): number {
    if (typeof data === "number") return data;
    const numbers = Array.isArray(data) ? new Float32Array(data) : data;
    const width = WIDTHS[type];
    const bound = (pick: (a: number, b: number) => number) =>
      Array.from({ length: width }, (_, part) =>
        [...numbers].filter((_, at) => at % width === part).reduce((a, b) => pick(a, b)),
      );
    const bounded = numbers.length >= width && (type === "VEC3" || type === "SCALAR");
    return this.add("accessors", {
      bufferView: this.view(numbers),
      componentType: COMPONENT_TYPES[numbers.constructor.name],
      count: numbers.length / width,
      type,
      ...(bounded && { min: bound(Math.min), max: bound(Math.max) }),
      ...fields,
    });
  }

  mesh(shapes: PrimitiveData | PrimitiveData[], fields: Json = {}): number {
    const whole = (data: Data) => (Array.isArray(data) ? new Uint16Array(data) : data);
    const attribute = (name: string, data: Data) => {
      if (name.startsWith("JOINTS")) return this.accessor(whole(data), "VEC4");
      if (/^(WEIGHTS|COLOR|TANGENT)/.test(name)) return this.accessor(data, "VEC4");
      return this.accessor(data, name.startsWith("TEXCOORD") ? "VEC2" : "VEC3");
    };
    const store = (attributes: PrimitiveData["attributes"]) =>
      Object.fromEntries(
        Object.entries(attributes).map(([key, data]) => [key, attribute(key, data)]),
      );
    const primitives = [shapes].flat().map(({ attributes, indices, targets, ...rest }) => ({
      attributes: store(attributes),
      indices: indices === undefined ? undefined : this.accessor(whole(indices), "SCALAR"),
      targets: targets?.map(store),
      ...rest,
    }));
    return this.add("meshes", { primitives, ...fields });
  }

  node(fields: Json = {}, parent?: number): number {
    const node = this.add("nodes", fields);
    if (parent !== undefined) (this.json.nodes[parent].children ??= []).push(node);
    return node;
  }

  skin(joints: number[], inverseBinds?: number[]): number {
    const inverseBindMatrices = inverseBinds && this.accessor(inverseBinds, "MAT4");
    return this.add("skins", { joints, inverseBindMatrices });
  }

  image(bytes: Uint8Array, mimeType = "image/png", fields: Json = {}): number {
    return this.add("images", { bufferView: this.view(bytes), mimeType, ...fields });
  }

  clip(name: string | undefined, tracks: Track[]): number {
    const types = {
      translation: "VEC3",
      rotation: "VEC4",
      scale: "VEC3",
      weights: "SCALAR",
    } as const;
    return this.add("animations", {
      name,
      channels: tracks.map(({ node, path, pointer }, sampler) => {
        if (!pointer) return { sampler, target: { node, path } };
        this.use("KHR_animation_pointer");
        const extensions = { KHR_animation_pointer: { pointer } };
        return { sampler, target: { path: "pointer", extensions } };
      }),
      samplers: tracks.map(({ path, type = "SCALAR", times, values, interpolation }) => ({
        input: this.accessor(times, "SCALAR"),
        output: this.accessor(values, path ? types[path] : type),
        interpolation,
      })),
    });
  }

  /** Unless `json` has scenes, the file gets one of all the roots. */
  glb(): Uint8Array {
    const nodes: Json[] = this.json.nodes ?? [];
    const children = new Set(nodes.flatMap((node) => node.children ?? []));
    const roots = [...nodes.keys()].filter((node) => !children.has(node));
    const buffers = this.length > 0 ? [{ byteLength: this.length }] : undefined;
    const json = { scene: 0, scenes: [{ nodes: roots }], buffers, ...this.json };
    return packGlb(json, Buffer.concat(this.chunks));
  }
}

/** `values` once for each of `count` vertices. */
export const repeated = (values: number[], count = 4): number[] =>
  Array.from({ length: count }, () => values).flat();

/** A rectangle that faces +Z. Its corners go anticlockwise from the bottom left. */
export function rectangle(
  [left, bottom, right, top]: number[],
  z = 0,
  more: Json = {},
): PrimitiveData {
  const { material, ...attributes } = more;
  return {
    attributes: {
      POSITION: [left, bottom, z, right, bottom, z, right, top, z, left, top, z],
      NORMAL: repeated([0, 0, 1]),
      TEXCOORD_0: [0, 1, 1, 1, 1, 0, 0, 0],
      ...attributes,
    },
    indices: [0, 1, 2, 0, 2, 3],
    material,
  };
}

/** A column-major matrix that scales evenly, then moves. */
export function placement(x: number, y: number, z = 0, scale = 1): number[] {
  return [scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, x, y, z, 1];
}

export const turnAboutZ = (degrees: number): number[] => {
  const half = (degrees * Math.PI) / 360;
  return [0, 0, Math.sin(half), Math.cos(half)];
};
