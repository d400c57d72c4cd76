import { uniqueNames } from "../../core/names.ts";
import { readTextureHeader } from "../../formats/images/image-header.ts";
import type { Draft } from "../../model/draft.ts";
import {
  DEFAULT_MATERIAL,
  DEFAULT_TEXTURE,
  type ModelImage,
  type Texture,
  TEXTURE_SLOTS,
} from "../../model/material.ts";
import { changedMaterial, withColorTexture } from "../../model/material-change.ts";
import { MATERIAL_TEXTURES } from "../../model/material-properties.ts";
import { withPicturesMoved } from "../../model/material-shader.ts";
import { type Editing, find, needFile } from "./editing.ts";
import { failure } from "./problems.ts";
import type { EditOf } from "./schema.ts";

function reassignMaterial(draft: Draft, from: number, to: number): void {
  draft.meshes = draft.meshes.map((mesh) => ({
    ...mesh,
    primitives: mesh.primitives.map((each) =>
      each.material === from ? { ...each, material: to } : each,
    ),
  }));
}

/** One material, or with no name all of them. Primitives that have none are then given one. */
export function chosenMaterials(editing: Editing, name: string | undefined): number[] {
  if (name) return [find(editing, "material", name)];
  const { draft } = editing;
  if (draft.meshes.some((mesh) => mesh.primitives.some(({ material }) => material < 0))) {
    const unique = uniqueNames(
      [...draft.materials.map((each) => each.name), "default"],
      "material",
    );
    reassignMaterial(
      draft,
      -1,
      draft.materials.push({ ...DEFAULT_MATERIAL, name: unique.pop()! }) - 1,
    );
  }
  return [...draft.materials.keys()];
}

export function material(editing: Editing, edit: EditOf<"material">): void {
  const { materials } = editing.draft;
  for (const at of chosenMaterials(editing, edit.material))
    materials[at] = changedMaterial(materials[at], edit);
}

export function replaceMaterial(editing: Editing, edit: EditOf<"replaceMaterial">): void {
  reassignMaterial(
    editing.draft,
    find(editing, "material", edit.material),
    find(editing, "material", edit.with),
  );
}

export function readImage(editing: Editing, file: string): Promise<ModelImage> {
  return needFile(editing, file, async (asset) => {
    const bytes = await asset.bytes();
    const header = readTextureHeader(bytes);
    if (!header) throw new Error("not an image");
    return { name: "", uri: file, mimeType: header.mimeType, bytes };
  });
}

function changedTexture(texture: Texture, edit: EditOf<"texture">): Texture {
  const wraps = edit.wrap ?? [texture.wrapU, texture.wrapV];
  const [wrapU, wrapV] = typeof wraps === "string" ? [wraps, wraps] : wraps;
  const {
    colorSpace = texture.colorSpace,
    filter = texture.filter,
    mipmaps = texture.mipmaps,
  } = edit;
  const shrinkFilter = edit.filter ? undefined : texture.shrinkFilter;
  return { ...texture, colorSpace, filter, shrinkFilter, mipmaps, wrapU, wrapV };
}

export async function texture(editing: Editing, edit: EditOf<"texture">): Promise<void> {
  const { materials, images } = editing.draft;
  const image = edit.image ? await readImage(editing, edit.image) : undefined;
  const onlySlot = edit.slot ?? (image && "color");
  const slots = TEXTURE_SLOTS.filter(
    (slot) => !onlySlot || MATERIAL_TEXTURES[slot].edit === onlySlot,
  );
  let changed = false;
  for (const at of chosenMaterials(editing, edit.material)) {
    for (const slot of slots) {
      let current = materials[at][slot];
      if (image) {
        const { colorSpace } = MATERIAL_TEXTURES[slot];
        if (!changed) images.push(image);
        current = { ...(current ?? { ...DEFAULT_TEXTURE, colorSpace }), image: images.length - 1 };
      }
      if (!current) continue;
      changed = true;
      const next = edit.image === null ? undefined : changedTexture(current, edit);
      materials[at] =
        slot === "baseColorTexture" && edit.image !== undefined
          ? withColorTexture(materials[at], next)
          : { ...materials[at], [slot]: next };
      if (edit.largestSize && current.image >= 0) {
        images[current.image] = { ...images[current.image], largestSize: edit.largestSize };
      }
    }
  }
  if (!changed) throw failure("patch-no-texture", editing.where);
}

/** An image that was swapped out would still be decoded, and packed. */
export function dropUnusedImages(draft: Draft): void {
  const used = new Set(
    draft.materials.flatMap((each) => [
      ...TEXTURE_SLOTS.map((slot) => each[slot]?.image),
      ...(each.shader?.pictures.values() ?? []),
    ]),
  );
  const kept = [...draft.images.keys()].filter((image) => used.has(image));
  draft.images = kept.map((image) => draft.images[image]);
  draft.materials = draft.materials.map((each) => {
    const textures = TEXTURE_SLOTS.flatMap((slot) =>
      each[slot] ? [[slot, { ...each[slot], image: kept.indexOf(each[slot].image) }]] : [],
    );
    const shader = each.shader && withPicturesMoved(each.shader, (image) => kept.indexOf(image));
    return { ...each, ...Object.fromEntries(textures), ...(shader && { shader }) };
  });
}
