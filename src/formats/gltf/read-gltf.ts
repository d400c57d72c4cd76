import { UNSLICED } from "../../core/time-slices.ts";
import { buildModel } from "../../model/build-model.ts";
import type { Model } from "../../model/model.ts";
import { Budget } from "../limits.ts";
import type { ModelFile } from "../model-file.ts";
import { Repairs } from "../repairs.ts";
import { SideFiles } from "../side-files.ts";
import { ClipReader } from "./clips.ts";
import { Accessors } from "./container/accessors.ts";
import { loadBufferViews } from "./container/buffer-views.ts";
import { Entry } from "./container/entry.ts";
import { parseGlb } from "./container/glb.ts";
import { checkReadSizes, checkSizes } from "./container/sizes.ts";
import { DRACO, startDraco } from "./extensions/draco.ts";
import { readCopies } from "./extensions/mesh-gpu-instancing.ts";
import { checkRequirements } from "./extensions/requirements.ts";
import { readMeshes } from "./geometry/meshes.ts";
import { readSkin } from "./geometry/skins.ts";
import { loadImage } from "./material/images.ts";
import { readMaterials } from "./material/materials.ts";
import { TextureReader } from "./material/textures.ts";
import { readNodes } from "./nodes.ts";

/** A glTF 1.0 file may lack `asset`. It counts, so that its error can name the version. */
export const isGltf = (json: Record<string, unknown>): boolean =>
  "asset" in json || "bufferViews" in json;

export function readGlb(file: ModelFile): Promise<Model> {
  const { json, binary } = parseGlb(file.bytes);
  return readGltf(file, json, binary);
}

/**
 * Reads glTF 2.0. `binary` is a GLB's binary chunk.
 *
 * This goes straight from the JSON to a draft. On a character with 76 clips, building
 * `@gltf-transform/core`'s property graph alone took five times as long as the whole of
 * three.js's loader (bench/reading.ts), and every field would still need checking first.
 */
export async function readGltf(
  file: ModelFile,
  json: Record<string, unknown>,
  binary?: Uint8Array,
): Promise<Model> {
  const { slices = UNSLICED } = file;
  await slices.yieldIfDue();
  const repairs = new Repairs();
  const budget = new Budget();
  budget.spend("bytes", file.bytes.length);
  const root = new Entry(json, repairs);
  checkRequirements(root);
  const nodes = readNodes(root);
  const accessorEntries = root.children("accessors");
  const imageEntries = root.children("images");
  checkSizes(root, accessorEntries, nodes, budget);
  const compressed = root
    .children("meshes")
    .flatMap((mesh) => mesh.children("primitives"))
    .filter((primitive) => primitive.extension(DRACO));

  await slices.yieldIfDue();
  const sideFiles = new SideFiles(file, budget);
  const loadingViews = loadBufferViews(root, binary, sideFiles, budget);
  const [views, loadedImages] = await Promise.all([
    loadingViews,
    Promise.all(
      imageEntries.map((image) => loadImage(image, loadingViews, sideFiles, budget, file)),
    ),
  ]).finally(() => sideFiles.close());

  const accessors = new Accessors(accessorEntries, views, budget);
  const decodeDraco =
    compressed.length > 0 ? await startDraco(compressed, accessors, file.decodeCache) : undefined;
  const textures = new TextureReader(root, loadedImages);
  const parsedMaterials = readMaterials(root, textures, file);
  const materials = parsedMaterials.map((read) => read.material);
  await file.onMaterials?.({ materials, images: textures.images });
  const uvSets = parsedMaterials.map((read) => read.uvSets);
  const skins = root.children("skins").map((entry) => readSkin(entry, nodes.length, accessors));
  const meshes = await readMeshes(root, nodes, skins, { accessors, decodeDraco, uvSets, slices });
  readCopies(root, nodes, meshes, accessors);
  checkReadSizes(meshes, nodes);
  const clipReader = new ClipReader(accessors, { nodes, meshes, materials });
  const clips = await slices.map(root.children("animations"), (entry) => clipReader.read(entry));
  await slices.yieldIfDue();
  return buildModel({
    nodes,
    skins,
    meshes,
    materials,
    images: textures.images,
    clips,
    warnings: repairs.toWarnings(),
  });
}
