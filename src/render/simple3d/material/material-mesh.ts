import {
  type Material,
  mayHaveOpaquePixels,
  needsCentroid,
  transmits,
} from "../../../model/material.ts";
import { materialOf, type MaterialSet } from "../../../world/materials/material-set.ts";
import type { PosedMaterial } from "../../../world/materials/posed-material.ts";
import { Cache, type StepCounter } from "../draw/cache.ts";
import type { Geometry } from "../geometry/geometry.ts";
import type { Blocks } from "../host/blocks.ts";
import { DrawnMesh, Mesh, repeat } from "../host/mesh.ts";
import type { BakedSet } from "./appearances.ts";
import { type Daylight, emissiveColors, bakedColors } from "./shading.ts";
import { specularOf } from "./specular-baking.ts";
import {
  emits,
  needsEmissivePass,
  ignoresAlpha,
  type ColorSlot,
  textureIn,
  uvsOf,
} from "./surface.ts";
import type { Textures } from "./textures.ts";

/** Enough for an actor that turns on the spot. */
const SPARE_LIGHTINGS = 32;
const CENTROID = { MODE: "once at midpoint of covered samples" };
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
  /** Its material mesh's `timesRecolored` when it was baked. */
  timesRecolored = 0;
  /** Where the batcher keeps the latest crowd that waits to be drawn with it, or -1. */
  latestCrowd = -1;

  constructor(
    blocks: Blocks,
    readonly materialMesh: MaterialMesh,
    readonly sunKey: number,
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
  emissivePass: DrawnMesh | null = null;
  /** Whether a blended material may have pixels that hide what is behind them. */
  readonly hasOpaquePixels: boolean;
  private readonly base: Mesh;
  private emissiveMesh: DrawnMesh | undefined;
  private readonly pictures: Partial<Record<ColorSlot, Mesh>> = {};
  private timesRecolored = 0;
  /** The baked set, with the posed material in it. */
  private readonly materialSet: MaterialSet;
  /** Whether a `Recoloring` gives it its colours and its glow. */
  private readonly isRecolored: boolean;
  private readonly lit: boolean;
  private readonly lightings: Cache<number, BakedLighting>;

  constructor(
    private readonly resources: MeshResources,
    private readonly normals: Float32Array,
    readonly geometry: Geometry,
    private readonly baked: BakedSet,
    /** Where clips key the geometry's material, which is then its only one. */
    readonly posed: PosedMaterial | null = null,
  ) {
    const { runs } = geometry.chunk;
    this.materialSet = baked;
    this.isRecolored = baked.recolored[geometry.chunk.material] >= 0;
    if (posed) {
      const materials = [...baked.materials];
      materials[runs[0].material] = posed.material;
      this.materialSet = { ...baked, materials };
    }
    const materials = runs.map((run) => materialOf(this.materialSet, run.material));
    const [material] = materials;
    this.material = material;
    this.lit = materials.some(({ unlit }) => !unlit);
    this.hasOpaquePixels = mayHaveOpaquePixels(material) && !transmits(material);
    this.lightings = new Cache(resources, SPARE_LIGHTINGS);
    this.base = new Mesh(resources.blocks, [geometry]);
    this.mapTexture(this.base, "baseColorTexture", ignoresAlpha(material));
    if (needsCentroid(material)) this.base.run("setMeshMultiSampleInterpolation", CENTROID);
    this.setCutoff();
    if (!this.isRecolored) this.setEmission();
    else if (posed) this.mapEmission();
  }

  /** A white pass, for a recolouring's glow. */
  get glowPass(): DrawnMesh {
    return this.emissiveMesh ?? this.mapEmission();
  }

  /** `sun` is a `sunKey`. */
  lightingFor(sun: number, daylight: Daylight): BakedLighting {
    const { lightings, resources } = this;
    const key = this.lit ? sun : 0;
    const lighting =
      lightings.get(key) ??
      lightings.add(key, new BakedLighting(resources.blocks, this, key, [this.base]));
    if (lighting.daylight !== daylight) {
      lighting.daylight = daylight;
      this.bake(lighting);
    }
    return lighting;
  }

  /** Takes the material's values from an actor's `morphWeights`, just before that actor is drawn. */
  pose(weights: Float32Array, lighting: BakedLighting): void {
    const { posed, material } = this;
    if (posed?.update(weights, 0)) {
      const { uvs, colors } = posed.keys;
      if (uvs) this.mapTexture(this.base, "baseColorTexture", ignoresAlpha(material));
      if (!this.isRecolored) {
        if (colors) this.setCutoff();
        this.setEmission();
        // A texture that moves can take the emission out of the baked colours, or put it back.
        if (colors || emits(material)) this.timesRecolored++;
      } else if (uvs && this.emissiveMesh) this.mapEmission();
    }
    if (lighting.timesRecolored !== this.timesRecolored) this.bake(lighting);
  }

  dispose(): void {
    this.lightings.dispose();
    this.emissiveMesh?.dispose();
    this.base.dispose();
  }

  private bake(lighting: BakedLighting): void {
    const { geometry, normals } = this;
    const materialSet = this.isRecolored ? this.baked : this.materialSet;
    const { daylight, sunKey } = lighting;
    const colors = bakedColors(geometry.chunk, normals, materialSet, daylight!, sunKey);
    lighting.upload(COLORS, repeat(colors, geometry.copies));
    lighting.timesRecolored = this.timesRecolored;
  }

  private setCutoff(): void {
    const { material } = this;
    if (material.alphaMode !== "MASK" || ignoresAlpha(material)) return;
    // glTF keeps a pixel whose alpha equals the cutoff, and Simple3D does not.
    const threshold = Math.max(1e-6, material.alphaCutoff - 1e-4);
    this.base.run("setMeshAlphaTest", { ALPHATEST: threshold, MAKEOPAQUE: true });
  }

  private setEmission(): void {
    const { geometry, materialSet } = this;
    this.emissivePass = needsEmissivePass(this.material) ? this.mapEmission() : null;
    this.emissivePass?.upload(
      COLORS,
      repeat(emissiveColors(geometry.chunk, materialSet), geometry.copies),
    );
  }

  private mapEmission(): DrawnMesh {
    if (!this.emissiveMesh) {
      this.emissiveMesh = new DrawnMesh(this.resources.blocks, [this.geometry]);
      this.emissiveMesh.run("setMeshBlending", { BLENDING: "additive" });
    }
    this.mapTexture(this.emissiveMesh, "emissiveTexture", true);
    return this.emissiveMesh;
  }

  private mapTexture(mesh: Mesh, slot: ColorSlot, opaque: boolean): void {
    const { resources, geometry, materialSet, pictures } = this;
    const texture = textureIn(this.material, slot);
    const image = texture && materialSet.images[texture.image];
    if (!image) return;
    const uvs = uvsOf(geometry.chunk, materialSet, slot);
    const specular =
      slot === "baseColorTexture" ? specularOf(this.material, materialSet.images) : undefined;
    const picture = resources.textures.meshFor(image, texture, opaque, uvs, specular);
    if (!picture) return;
    if (picture !== pictures[slot]) mesh.inherit([geometry, (pictures[slot] = picture)]);
    mesh.upload("UV texture coordinates", repeat(uvs, geometry.copies));
  }
}
