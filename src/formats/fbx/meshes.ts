import type { Draft } from "../../model/draft.ts";
import type { Primitive } from "../../model/model.ts";
import { checkLimit } from "../limits.ts";
import { PrimitiveBuilder } from "../polygons/polygon-mesh.ts";
import { makeFinite, type Reading } from "../polygons/reading.ts";
import { type BlendChannel, readBlendChannels, readShapes, weightsMotion } from "./blend-shapes.ts";
import type { FbxDocument, FbxObject } from "./container/document.ts";
import { readGeometry } from "./geometry.ts";
import type { FbxNode } from "./hierarchy.ts";
import { geometricMatrix } from "./local-transform.ts";
import type { FbxMaterial } from "./materials.ts";
import { type Binding, readBinding } from "./skins.ts";
import type { Space } from "./space.ts";

interface ReadMesh {
  readonly position: number;
  readonly binding?: Binding;
  readonly channels: readonly BlendChannel[];
  readonly weights: readonly number[];
}

export const geometryOf = (node: FbxObject): FbxObject | undefined =>
  node.sourcesOf("Geometry", "Mesh")[0];

/** Adds meshes and skins to a draft that has its nodes and materials. */
export class MeshReader {
  /** Those of each node that has any. */
  readonly blendChannels = new Map<number, readonly BlendChannel[]>();
  /** Nodes share a mesh if they have the same geometry, geometric transform and materials. */
  private readonly known = new Map<FbxObject, Map<string, ReadMesh | undefined>>();

  constructor(
    private readonly draft: Draft,
    private readonly document: FbxDocument,
    private readonly positions: ReadonlyMap<FbxObject, number>,
    private readonly materials: ReadonlyMap<FbxObject, FbxMaterial>,
    private readonly space: Space,
    private readonly reading: Reading,
  ) {}

  place({ object, position }: FbxNode): void {
    const geometry = geometryOf(object);
    if (!geometry) return;
    const matrix = geometricMatrix(object, this.space);
    const materials = object.sourcesOf("Material").map((each) => this.materials.get(each)!);
    const key = [matrix, materials.map((material) => material.position)].join();
    const known = this.known.get(geometry) ?? new Map<string, ReadMesh | undefined>();
    this.known.set(geometry, known);
    if (!known.has(key)) known.set(key, this.read(geometry, object.name, matrix, materials));
    const mesh = known.get(key);
    if (!mesh) return;

    const node = this.draft.nodes[position];
    node.mesh = mesh.position;
    node.weights = mesh.weights;
    if (mesh.binding) node.skin = this.draft.skins.push(mesh.binding.skinFor(position)) - 1;
    if (mesh.channels.length > 0) this.blendChannels.set(position, mesh.channels);
  }

  private read(
    object: FbxObject,
    nodeName: string,
    matrix: readonly number[],
    materials: readonly FbxMaterial[],
  ): ReadMesh | undefined {
    const { reading, positions, space } = this;
    const { isFromBlender } = this.document;
    const name = object.name || nodeName;
    const geometry = readGeometry(object.record, matrix, name, reading);
    const { polygons, normals, colors, slots, uvNames } = geometry;
    const binding = readBinding(
      object,
      polygons.points.length / 3,
      name,
      positions,
      space,
      reading,
    );
    const channels = readBlendChannels(object, isFromBlender, reading);
    const morphNames = channels.flatMap(({ shapes }) => shapes.map((shape) => shape.name));
    checkLimit("morphTargets", morphNames.length);
    const shapes = channels.flatMap((each) => readShapes(each, matrix, isFromBlender, reading));

    const faces = new Map<FbxMaterial | undefined, number[]>();
    for (let face = 0; face < polygons.starts.length - 1; face++) {
      const material = materials[slots?.[face] ?? 0] ?? materials[0];
      if (!faces.get(material)?.push(face)) faces.set(material, [face]);
    }
    const builder = new PrimitiveBuilder(polygons, reading.budget, binding?.influences, shapes);
    const primitives = [...faces].flatMap(([material, own]): Primitive | [] => {
      const sets = material?.uvNames.map((set) => Math.max(0, uvNames.indexOf(set))) ?? [];
      const uvs = (sets.length > 0 ? sets : [0]).flatMap((set) => geometry.uvSet(set) ?? []);
      // Beside a colour texture, vertex colours are masks for a game's own shaders.
      const attributes = { normals, uvs, colors: material?.hasColorTexture ? undefined : colors };
      return builder.build("triangles", own, attributes, material?.position ?? -1) ?? [];
    });
    if (primitives.length === 0) return undefined;

    const weights = morphNames.map(() => 0);
    weightsMotion(channels).evaluate(weights, 0);
    return {
      position: this.draft.meshes.push({ name, fileName: name, primitives, morphNames }) - 1,
      binding,
      channels,
      weights: makeFinite(weights, name, reading),
    };
  }
}
