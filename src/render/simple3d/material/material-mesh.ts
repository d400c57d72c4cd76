import type { Material } from "../../../model/material.ts";
import { materialOf, type MaterialSet } from "../../../world/materials/material-set.ts";
import { Cache, type StepCounter } from "../draw/cache.ts";
import type { Geometry } from "../geometry/geometry.ts";
import type { Blocks } from "../host/blocks.ts";
import { DrawnMesh, Mesh, repeat } from "../host/mesh.ts";
import { type Daylight, emissiveColors, bakedColors } from "./shading.ts";
import { needsEmissivePass, ignoresAlpha, type ColorSlot, textureIn, uvsOf } from "./surface.ts";
import type { Textures } from "./textures.ts";

/** Enough for an actor that turns on the spot. */
const SPARE_LIGHTINGS = 32;
const COLORS = "RGBA colors";

/** What everything that makes meshes shares. */
export interface MeshResources extends StepCounter {
  readonly blocks: Blocks;
  readonly textures: Textures;
  readonly boneLimit: number;
}

/** A material mesh with the sun's light from one direction baked into its vertex colours. */
export class BakedLighting extends DrawnMesh {
  daylight: Daylight | null = null;
  /** Where the batcher keeps the latest crowd that waits to be drawn with it, or -1. */
  latestCrowd = -1;

  constructor(
    blocks: Blocks,
    readonly materialMesh: MaterialMesh,
    parents: Mesh[],
  ) {
    super(blocks, parents);
  }
}

/** A geometry in the materials of one material set. */
export class MaterialMesh {
  /** The first of the merged materials. They agree in all but colours and texture placement. */
  readonly material: Material;
  /** Draws the emission, if the baked lighting cannot hold it. */
  readonly emissivePass: DrawnMesh | null = null;
  /** Whether a blended material may have pixels that hide what is behind them. */
  readonly hasOpaquePixels: boolean;
  private readonly base: Mesh;
  private readonly lit: boolean;
  private readonly lightings: Cache<number, BakedLighting>;

  constructor(
    private readonly resources: MeshResources,
    private readonly normals: Float32Array,
    readonly geometry: Geometry,
    private readonly materialSet: MaterialSet,
  ) {
    const { chunk, copies } = geometry;
    const materials = chunk.runs.map((run) => materialOf(materialSet, run.material));
    const [material] = materials;
    this.material = material;
    this.lit = materials.some(({ unlit }) => !unlit);
    this.hasOpaquePixels = material.alphaMode === "BLEND" && material.baseColor[3] >= 1;
    this.lightings = new Cache(resources, SPARE_LIGHTINGS);
    this.base = this.textured(Mesh, "baseColorTexture", ignoresAlpha(material));
    if (material.alphaMode === "MASK" && !ignoresAlpha(material)) {
      // glTF keeps a pixel whose alpha equals the cutoff, and Simple3D does not.
      const threshold = Math.max(1e-6, material.alphaCutoff - 1e-4);
      this.base.run("setMeshAlphaTest", { ALPHATEST: threshold, MAKEOPAQUE: true });
    }
    if (!needsEmissivePass(material)) return;
    this.emissivePass = this.textured(DrawnMesh, "emissiveTexture", true);
    this.emissivePass.upload(COLORS, repeat(emissiveColors(chunk, materialSet), copies));
    this.emissivePass.run("setMeshBlending", { BLENDING: "additive" });
  }

  /** `sun` is a `sunKey`. */
  lightingFor(sun: number, daylight: Daylight): BakedLighting {
    const { lightings, resources, geometry } = this;
    const key = this.lit ? sun : 0;
    const lighting =
      lightings.get(key) ??
      lightings.add(key, new BakedLighting(resources.blocks, this, [this.base]));
    if (lighting.daylight !== daylight) {
      lighting.daylight = daylight;
      const colors = bakedColors(geometry.chunk, this.normals, this.materialSet, daylight, key);
      lighting.upload(COLORS, repeat(colors, geometry.copies));
    }
    return lighting;
  }

  dispose(): void {
    this.lightings.dispose();
    this.emissivePass?.dispose();
    this.base.dispose();
  }

  private textured<Kind extends Mesh>(
    kind: new (blocks: Blocks, parents: Mesh[]) => Kind,
    slot: ColorSlot,
    opaque: boolean,
  ): Kind {
    const { resources, geometry, materialSet } = this;
    const texture = textureIn(this.material, slot);
    const image = texture && materialSet.images[texture.image];
    if (!image) return new kind(resources.blocks, [geometry]);
    const uvs = uvsOf(geometry.chunk, materialSet, slot);
    const picture = resources.textures.meshFor(image, texture, opaque, uvs);
    const mesh = new kind(resources.blocks, picture ? [geometry, picture] : [geometry]);
    if (picture) mesh.upload("UV texture coordinates", repeat(uvs, geometry.copies));
    return mesh;
  }
}
