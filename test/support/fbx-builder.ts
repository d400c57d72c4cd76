// Writes small FBX files, in both forms, from one tree of records.
import { zlibSync } from "fflate";

const LISTS = { d: Float64Array, f: Float32Array, i: Int32Array, l: BigInt64Array };

type List = { type: keyof typeof LISTS; numbers: number[] };
type Label = { kind: string; name: string };
type Value = string | number | bigint | Uint8Array | List | Label;
export type Props = Record<string, string | number | number[]>;

export interface FbxRecord {
  name: string;
  values: Value[];
  children: FbxRecord[];
}

export const record = (name: string, values: Value[] = [], ...children: FbxRecord[]) => ({
  name,
  values,
  children,
});
export const list = (name: string, type: List["type"], numbers: number[]) =>
  record(name, [{ type, numbers }]);

export const properties = (props: Props) =>
  record(
    "Properties70",
    [],
    ...Object.entries(props).map(([name, value]) => record("P", [name, "", "", "A", value].flat())),
  );

export const TICKS = 46_186_158_000;
export const KEY = { constant: 0x2, linear: 0x4, auto: 0x108, user: 0x408 };

export interface CurveData {
  times: number[];
  values: number[];
  flags?: number;
  /** For every key: its slope out, and the next key's slope in. */
  slopes?: [number, number];
  /** The same two handles' weights. */
  weights?: [number, number];
  after?: string;
}

export const layer = (name: string, mapping: string, ...lists: FbxRecord[]) =>
  record(
    `LayerElement${name}`,
    [0],
    record("MappingInformationType", [mapping]),
    record("ReferenceInformationType", [lists.length > 1 ? "IndexToDirect" : "Direct"]),
    ...lists,
  );

export class FbxScene {
  private readonly objects: FbxRecord[] = [];
  private readonly connections: FbxRecord[] = [];

  /** It is in metres unless the settings say otherwise. */
  constructor(
    private readonly settings: Props = {},
    private readonly creator = "Tests",
  ) {}

  /** Ids are beyond what a double holds, and differ only in their last digits. */
  add(kind: string, name: string, type: string, props: Props = {}, ...children: FbxRecord[]) {
    const id = 2n ** 60n + BigInt(this.objects.length);
    this.objects.push(record(kind, [id, { kind, name }, type], properties(props), ...children));
    return id;
  }

  connect(source: bigint, target: bigint, property?: string) {
    const values = property ? ["OP", source, target, property] : ["OO", source, target];
    this.connections.push(record("C", values));
    return source;
  }

  node(name: string, props: Props = {}, parent = 0n, type = "LimbNode") {
    return this.connect(this.add("Model", name, type, props), parent);
  }

  mesh(node: bigint, points: number[], faces: number[][], ...layers: FbxRecord[]) {
    const corners = faces.flatMap((face) => [...face.slice(0, -1), ~face.at(-1)!]);
    const lists = [list("Vertices", "d", points), list("PolygonVertexIndex", "i", corners)];
    return this.connect(this.add("Geometry", "", "Mesh", {}, ...lists, ...layers), node);
  }

  triangle(node: bigint) {
    const uvs = layer("UV", "ByPolygonVertex", list("UV", "d", [0, 0, 1, 0, 0, 1]));
    return this.mesh(node, [0, 0, 0, 1, 0, 0, 0, 1, 0], [[0, 1, 2]], uvs);
  }

  withTriangle() {
    this.triangle(this.node("Leaf"));
    return this;
  }

  material(node: bigint, name: string, props: Props = {}) {
    return this.connect(this.add("Material", name, "", props), node);
  }

  texture(material: bigint, property: string, path: string, content?: Uint8Array, props = {}) {
    const file = record("RelativeFilename", [path]);
    const texture = this.connect(this.add("Texture", "map", "", props, file), material, property);
    const video = this.add(
      "Video",
      "map",
      "Clip",
      {},
      file,
      record("Content", content && [content]),
    );
    this.connect(video, texture);
  }

  /** Each bone has its points, their weights, and where it was when the mesh was bound. */
  skin(
    mesh: bigint,
    ...bones: [bone: bigint, points: number[], weights: number[], at: number[]][]
  ) {
    const skin = this.connect(this.add("Deformer", "", "Skin"), mesh);
    for (const [bone, points, weights, at] of bones) {
      const inverse = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...at.map((value) => 0 - value), 1];
      const lists = [
        list("Indexes", "i", points),
        list("Weights", "d", weights),
        list("Transform", "d", inverse),
      ];
      this.connect(bone, this.connect(this.add("Deformer", "", "Cluster", {}, ...lists), skin));
    }
  }

  /** Each shape moves one point, and is reached at a percentage. */
  blendChannel(
    mesh: bigint,
    name: string,
    percent: number,
    ...shapes: [number, number[], number][]
  ) {
    const deformer = this.connect(this.add("Deformer", "", "BlendShape"), mesh);
    const fulls = list(
      "FullWeights",
      "d",
      shapes.map(([, , full]) => full),
    );
    const channel = this.add(
      "Deformer",
      name,
      "BlendShapeChannel",
      { DeformPercent: percent },
      fulls,
    );
    for (const [point, offset, full] of shapes) {
      const lists = [list("Indexes", "i", [point]), list("Vertices", "d", offset)];
      this.connect(this.add("Geometry", `at${full}`, "Shape", {}, ...lists), channel);
    }
    return this.connect(channel, deformer);
  }

  /** Gives its layers, the first of which has no settings. */
  take(name: string, start: number, end: number, ...further: Props[]) {
    const stack = this.add("AnimationStack", name, "", {
      LocalStart: start * TICKS,
      LocalStop: end * TICKS,
    });
    return [{}, ...further].map((own) =>
      this.connect(this.add("AnimationLayer", "", "", own), stack),
    );
  }

  animate(layer: bigint, target: bigint, property: string, curves: Record<string, CurveData>) {
    const node = this.connect(this.add("AnimationCurveNode", "", ""), layer);
    this.connect(node, target, property);
    for (const [part, data] of Object.entries(curves)) {
      const { times, values, flags = KEY.linear, slopes = [0, 0], weights, after } = data;
      const bits = [...new Int32Array(new Float32Array(slopes).buffer)];
      const packed = weights ? (weights[0] * 1e4) | ((weights[1] * 1e4) << 16) : 0;
      const curve = this.add(
        "AnimationCurve",
        "",
        "",
        {},
        list(
          "KeyTime",
          "l",
          times.map((time) => Math.round(time * TICKS)),
        ),
        list("KeyValueFloat", "f", values),
        list("KeyAttrFlags", "i", [flags | (weights ? 0x3000000 : 0)]),
        list("KeyAttrDataFloat", "i", [...bits, packed, 0]),
        list("KeyAttrRefCount", "i", [times.length]),
        record("Post-Extrapolation", [], record("Type", [after ?? "C"])),
      );
      this.connect(curve, node, `d|${part}`);
    }
  }

  records(version = 7400): FbxRecord[] {
    const header = [record("FBXVersion", [version]), record("Creator", [this.creator])];
    return [
      record("FBXHeaderExtension", [], ...header),
      record("GlobalSettings", [], properties({ UnitScaleFactor: 100, ...this.settings })),
      record("Objects", [], ...this.objects),
      record("Connections", [], ...this.connections),
    ];
  }
}

export function asciiFbx(records: FbxRecord[]): string {
  const valueText = (value: Value): string => {
    if (typeof value === "string") return `"${value.replaceAll('"', "&quot;")}"`;
    if (typeof value !== "object") return String(value);
    if (value instanceof Uint8Array) return `,\n "${Buffer.from(value).toString("base64")}"`;
    if ("kind" in value) return valueText(`${value.kind}::${value.name}`);
    return `*${value.numbers.length} {\n\ta: ${value.numbers.join()}\n}`;
  };
  const text = ({ name, values, children }: FbxRecord): string =>
    `${name}: ${values.map(valueText).join(", ")}` +
    (children.length > 0 || values.length === 0 ? ` {\n${children.map(text).join("")}}\n` : "\n");
  return `; FBX project file\n${records.map(text).join("")}`;
}

const scratch = Buffer.alloc(1 << 22);

export function binaryFbx(records: FbxRecord[], version = 7400, deflates = true): Uint8Array {
  const word = version < 7500 ? 4 : 8;
  let at = scratch.writeUInt32LE(version, scratch.write("Kaydara FBX Binary  \0\x1a\0"));
  const tag = (type: string) => (scratch[at++] = type.charCodeAt(0));
  const sized = (data: Uint8Array | string) => {
    if (typeof data !== "string") scratch.set(data, at + 4);
    const length = typeof data === "string" ? scratch.write(data, at + 4) : data.length;
    at = scratch.writeUInt32LE(length, at) + length;
  };
  const put = (value: Value, owner: string): void => {
    if (typeof value === "number") {
      tag("D");
      at = scratch.writeDoubleLE(value, at);
    } else if (typeof value === "bigint") {
      tag("L");
      at = scratch.writeBigInt64LE(value, at);
    } else if (typeof value === "string" || value instanceof Uint8Array) {
      tag(typeof value === "string" ? "S" : "R");
      sized(value);
    } else if ("kind" in value) put(`${value.name}\0\x01${value.kind}`, owner);
    else {
      const { type, numbers } = value;
      const raw = new Uint8Array(
        new LISTS[type](type === "l" ? numbers.map(BigInt) : numbers).buffer,
      );
      // These are the bits of floats, which the ASCII form writes as whole numbers.
      tag(owner === "KeyAttrDataFloat" ? "f" : type);
      at = scratch.writeUInt32LE(Number(deflates), scratch.writeUInt32LE(numbers.length, at));
      sized(deflates ? zlibSync(raw) : raw);
    }
  };
  const blankHead = () => {
    for (const end = at + word * 3 + 1; at < end;) scratch[at++] = 0;
  };
  const putAll = (all: FbxRecord[]) => {
    for (const { name, values, children } of all) {
      const head = at;
      blankHead();
      const length = (scratch[at - 1] = scratch.write(name, at));
      const start = (at += length);
      for (const value of values) put(value, name);
      scratch.writeUInt32LE(values.length, head + word);
      scratch.writeUInt32LE(at - start, head + word * 2);
      if (children.length > 0) putAll(children);
      scratch.writeUInt32LE(at, head);
    }
    blankHead();
  };
  putAll(records);
  return new Uint8Array(scratch.subarray(0, at));
}
