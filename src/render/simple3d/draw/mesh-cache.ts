import { DEFAULT_MATERIAL, type ModelImage, renderQueueOf } from "../../../model/material.ts";
import type { Model } from "../../../model/model.ts";
import { skinPaletteOf, type Submesh } from "../../../model/skin-palette.ts";
import { Actor } from "../../../world/actor/actor.ts";
import { materialOf, type MaterialSet } from "../../../world/materials/material-set.ts";
import { isAnimatedMaterial, PosedMaterial } from "../../../world/materials/posed-material.ts";
import { followsPose } from "../../../world/mesh-visibility.ts";
import type { ModelResource } from "../../../world/model-resource.ts";
import { chunksOf } from "../geometry/chunk.ts";
import { ChunkGeometry, type RestPose } from "../geometry/chunk-geometry.ts";
import { MaterialMesh, type MeshResources } from "../material/material-mesh.ts";
import { mergeGroups } from "../material/surface.ts";
import type { DrawnActor } from "./actor-snapshot.ts";
import { Cache } from "./cache.ts";

/** How many choices of mesh instances, and material sets, stay uploaded while unused. */
const SPARE = 8;

/** One chunk in one material set. */
export class Batch {
  private singleMesh: MaterialMesh | undefined;
  private crowdMesh: MaterialMesh | undefined;

  constructor(
    private readonly resources: MeshResources,
    readonly chunkGeometry: ChunkGeometry,
    private readonly materialSet: MaterialSet,
    private readonly model: Model,
  ) {}

  /** One of its mesh instances, which clips show and hide together. */
  get meshInstance(): number {
    return this.chunkGeometry.chunk.merged.ranges[0].meshInstance;
  }

  get single(): MaterialMesh {
    if (this.singleMesh) return this.singleMesh;
    const { resources, chunkGeometry, materialSet, model } = this;
    const { material } = chunkGeometry.chunk.merged;
    return (this.singleMesh = new MaterialMesh(
      resources,
      chunkGeometry.normals,
      chunkGeometry.single,
      materialSet,
      isAnimatedMaterial(model, material)
        ? new PosedMaterial(model, material, materialOf(materialSet, material))
        : null,
    ));
  }

  get crowd(): MaterialMesh {
    const { resources, chunkGeometry, materialSet } = this;
    return (this.crowdMesh ??= new MaterialMesh(
      resources,
      chunkGeometry.normals,
      chunkGeometry.crowd,
      materialSet,
    ));
  }

  dispose(): void {
    this.singleMesh?.dispose();
    this.crowdMesh?.dispose();
  }
}

class MaterialBindings {
  constructor(readonly batches: readonly Batch[]) {}

  dispose(): void {
    for (const batch of this.batches) batch.dispose();
  }
}

/**
 * One merging of the meshes that blocks left showing. Material sets that differ only in colour share
 * it. What clips recolour or hide stays apart from the rest, so that playing never merges again.
 */
class Layout {
  readonly bindings: Cache<MaterialSet, MaterialBindings>;
  private readonly model: Model;
  private readonly chunkGeometries: ChunkGeometry[];

  constructor(
    private readonly resources: MeshResources,
    { model, rest }: MeshCache,
    chosenMeshes: Uint8Array,
    groupOf: readonly number[],
  ) {
    const { blocks, boneLimit } = resources;
    const groups = new Map<string, Submesh[]>();
    skinPaletteOf(model).submeshes.forEach((submesh, position) => {
      const meshInstance = model.meshInstances[submesh.meshInstance];
      const choice = chosenMeshes[submesh.meshInstance];
      const isKeyed = followsPose(meshInstance, choice);
      if (!isKeyed && choice !== 1) return;
      const { material } = submesh.primitive;
      const group = groupOf[material < 0 ? groupOf.length - 1 : material];
      const surface = isAnimatedMaterial(model, material) ? `material ${material}` : group;
      const key =
        group < 0
          ? `alone ${position}`
          : `${submesh.primitive.mode} ${surface} ${isKeyed && meshInstance.visibility}`;
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)!.push(submesh);
    });
    const queueOf = ([{ primitive }]: Submesh[]): number =>
      renderQueueOf(model.materials[primitive.material] ?? DEFAULT_MATERIAL);
    this.chunkGeometries = [...groups.values()]
      .sort((a, b) => queueOf(a) - queueOf(b))
      .flatMap((submeshes) => chunksOf(model, submeshes, boneLimit))
      .map((chunk) => new ChunkGeometry(blocks, chunk, rest, boneLimit));
    this.bindings = new Cache(resources, SPARE);
    this.model = model;
  }

  addBindings(materialSet: MaterialSet): MaterialBindings {
    const batches = this.chunkGeometries.map(
      (chunkGeometry) => new Batch(this.resources, chunkGeometry, materialSet, this.model),
    );
    return this.bindings.add(materialSet, new MaterialBindings(batches));
  }

  dispose(): void {
    this.bindings.dispose();
    for (const chunkGeometry of this.chunkGeometries) chunkGeometry.dispose();
  }
}

const mergeKeys = new WeakMap<MaterialSet, string>();

/** Everything that one model has in Simple3D, apart from its textures. */
export class MeshCache {
  readonly model: Model;
  readonly rest: RestPose;
  private readonly layouts: Cache<Uint8Array, Cache<string, Layout>>;

  constructor(
    private readonly resources: MeshResources,
    resource: ModelResource,
  ) {
    const { palette, morphWeights } = new Actor("", resource).skeleton!;
    this.model = resource.model;
    this.rest = { palette: palette.slice(), morphWeights: morphWeights.slice() };
    this.layouts = new Cache(resources, SPARE);
  }

  batchesFor({ materialSet, chosenMeshes }: DrawnActor): readonly Batch[] {
    const { layouts, resources } = this;
    let key = mergeKeys.get(materialSet);
    if (key === undefined) mergeKeys.set(materialSet, (key = mergeGroups(materialSet).join()));
    const merges =
      layouts.get(chosenMeshes) ?? layouts.add(chosenMeshes, new Cache(resources, SPARE));
    const layout =
      merges.get(key) ??
      merges.add(key, new Layout(resources, this, chosenMeshes, mergeGroups(materialSet)));
    return (layout.bindings.get(materialSet) ?? layout.addBindings(materialSet)).batches;
  }

  /** Frees the bindings that may inherit an image's textures. */
  releaseImage(image: ModelImage): void {
    this.layouts.forEach((merges) =>
      merges.forEach(({ bindings }) =>
        bindings.deleteWhere(({ images }) => images.includes(image)),
      ),
    );
  }

  dispose(): void {
    this.layouts.dispose();
  }
}
