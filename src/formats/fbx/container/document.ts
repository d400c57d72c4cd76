import { hasMark } from "../../../core/bytes.ts";
import type { Budget } from "../../limits.ts";
import { failure } from "../problems.ts";
import { AsciiParser } from "./parse-ascii.ts";
import { BINARY_MARK, BinaryParser } from "./parse-binary.ts";
import {
  asText,
  childOf,
  childrenOf,
  type FbxRecord,
  type FbxValue,
  numberOf,
  textOf,
} from "./record.ts";

/** A property's record holds its name, two names of its type and its flags before its value. */
const FIRST_VALUE = 4;

function numberIn(values: FbxValue[] | undefined, part: number, fallback: number): number {
  const value = values?.[FIRST_VALUE + part];
  return typeof value === "number" && Number.isFinite(value) ? value : fallback;
}

/** The named settings of an object. Those that it lacks come from the template for its kind. */
export class Properties {
  private table?: Map<string, FbxValue[]>;

  constructor(
    readonly record: FbxRecord | undefined,
    private readonly template?: Properties,
  ) {}

  /** Only what the object itself sets. */
  get own(): ReadonlyMap<string, FbxValue[]> {
    if (!this.table) {
      this.table = new Map();
      for (const { values } of childOf(this.record, "Properties70")?.children ?? []) {
        this.table.set(asText(values[0]), values);
      }
    }
    return this.table;
  }

  private valuesOf(name: string): FbxValue[] | undefined {
    return this.own.get(name) ?? this.template?.own.get(name);
  }

  number(name: string, fallback: number, part = 0): number {
    return numberIn(this.valuesOf(name), part, fallback);
  }

  vector(name: string, fallback: number): [number, number, number] {
    const values = this.valuesOf(name);
    return [
      numberIn(values, 0, fallback),
      numberIn(values, 1, fallback),
      numberIn(values, 2, fallback),
    ];
  }

  text(name: string): string {
    return asText(this.valuesOf(name)?.[FIRST_VALUE]);
  }
}

export interface Connection {
  readonly object: FbxObject;
  /** The property of the receiving object, or empty for the object as a whole. */
  readonly property: string;
}

/** A node, mesh, material, curve or the like. Connections join them into a scene. */
export class FbxObject extends Properties {
  /** Such as "Model" or "Deformer". */
  readonly kind: string;
  /** Such as "LimbNode" or "Skin". */
  readonly type: string;
  /** What is connected to this, and what this is connected to, in the file's order. */
  readonly sources: Connection[] = [];
  readonly targets: Connection[] = [];

  constructor(
    override readonly record: FbxRecord,
    template?: Properties,
  ) {
    super(record, template);
    this.kind = record.name;
    this.type = asText(record.values[2]);
  }

  /** The binary form has "name\0\1Class", and the ASCII form "Class::name". */
  get name(): string {
    const label = asText(this.record.values[1]);
    const end = label.indexOf("\0\x01");
    return end < 0 ? label.replace(/^\w*::/, "") : label.slice(0, end);
  }

  sourcesOf(kind: string, type?: string): FbxObject[] {
    const found: FbxObject[] = [];
    for (const { object } of this.sources) {
      if (object.kind === kind && (!type || object.type === type)) found.push(object);
    }
    return found;
  }
}

export interface FbxDocument {
  readonly objects: ReadonlyMap<FbxValue, FbxObject>;
  readonly settings: Properties;
  readonly takes: readonly FbxRecord[];
  readonly ticksPerSecond: number;
  /** Blender's exporter gives some fields a meaning of its own. */
  readonly isFromBlender: boolean;
  /** From version 7.2, the ASCII form writes a key's tangents as the bits of their floats. */
  readonly hasTangentBits: boolean;
}

export const objectsOf = ({ objects }: FbxDocument, kind: string): FbxObject[] =>
  [...objects.values()].filter((object) => object.kind === kind);

function checkVersion(number: number): void {
  const version = (Math.floor(number / 100) / 10).toFixed(1);
  if (number < 7000) throw failure("fbx-too-old", { version });
  if (number >= 8000) throw failure("fbx-too-new", { version });
}

export function parseDocument(bytes: Uint8Array, budget: Budget): FbxDocument {
  const binary = hasMark(bytes, BINARY_MARK) ? new BinaryParser(bytes, budget) : undefined;
  if (binary) checkVersion(binary.version);
  const children = (binary ?? new AsciiParser(bytes, budget)).parse();
  const root: FbxRecord = { name: "", values: [], children };
  const header = childOf(root, "FBXHeaderExtension");
  const connections = childOf(root, "Connections");
  // Version 6 spells its connections out, which tells a file that does not give its version.
  const guessed = childOf(connections, "Connect") ? 6100 : 7400;
  const version = binary?.version ?? numberOf(header, "FBXVersion") ?? guessed;
  checkVersion(version);
  if (!connections) throw failure("fbx-cut-short", { length: bytes.length });

  // A file may opt in to the shorter ticks of the next version.
  const timeCode = numberOf(childOf(header, "OtherFlags"), "TCDefinition") ?? 127;
  const hasNewTicks = timeCode !== 127 && (numberOf(header, "FBXHeaderVersion") ?? 0) >= 1004;
  return {
    objects: connectObjects(root, connections),
    settings: new Properties(childOf(root, "GlobalSettings")),
    takes: childrenOf(childOf(root, "Takes"), "Take"),
    ticksPerSecond: hasNewTicks ? 141_120_000 : 46_186_158_000,
    isFromBlender: textOf(header, "Creator").startsWith("Blender"),
    hasTangentBits: !binary && version >= 7200,
  };
}

function connectObjects(root: FbxRecord, connections: FbxRecord): Map<FbxValue, FbxObject> {
  const templates = new Map<FbxValue, Properties>();
  for (const type of childrenOf(childOf(root, "Definitions"), "ObjectType")) {
    templates.set(type.values[0], new Properties(childOf(type, "PropertyTemplate")));
  }
  const objects = new Map<FbxValue, FbxObject>();
  for (const record of childOf(root, "Objects")?.children ?? []) {
    const id = record.values[0];
    if (!objects.has(id)) objects.set(id, new FbxObject(record, templates.get(record.name)));
  }
  for (const { values } of connections.children) {
    const source = objects.get(values[1]);
    const target = objects.get(values[2]);
    // The other two kinds start at a property, and hold nothing that is read.
    if (!source || !target || (values[0] !== "OO" && values[0] !== "OP")) continue;
    const property = asText(values[3]);
    source.targets.push({ object: target, property });
    target.sources.push({ object: source, property });
  }
  return objects;
}
