import { buildModelFile } from "../../../sample-projects/models/index.ts";
import { compile } from "../../../src/assets/compile.ts";
import { storedAsset } from "../../../src/assets/io/stored-asset.ts";
import {
  fileNamed,
  fileOf,
  putFiles,
  readStore,
  type Store,
} from "../../../src/assets/store/store.ts";
import { glbToGltf, unpackGlb } from "../../support/gltf-builder.ts";
import { traitModel } from "../../support/trait-models.ts";

export type Files = Record<string, Uint8Array | string>;

export const hero = await buildModelFile("hero");
export const gem = await buildModelFile("gem");
export const sword = await buildModelFile("sword");

export const asBytes = (content: Uint8Array | string) => new Uint8Array(Buffer.from(content));
export const patchText = (...edits: object[]) => JSON.stringify({ version: 1, edits });

export const storeOf = (files: Files): Store =>
  putFiles(
    readStore(undefined),
    Object.entries(files).map(([name, content]) => fileOf(name, asBytes(content))),
  );

export const assetIn = (store: Store, name: string) => storedAsset(store, fileNamed(store, name)!);
export const compileStored = (store: Store, name: string) => compile(assetIn(store, name));

/** A GLB as scene.gltf and scene.bin in a folder. */
export const splitInto = (folder: string, glb: Uint8Array): Files => ({
  [`${folder}scene.gltf`]: glbToGltf(glb, "scene.bin"),
  [`${folder}scene.bin`]: unpackGlb(glb).binary,
});

function firstImage(glb: Uint8Array) {
  const { json, binary } = unpackGlb(glb);
  const { byteOffset = 0, byteLength } = json.bufferViews[json.images[0].bufferView];
  return binary.slice(byteOffset, byteOffset + byteLength);
}

export const png = firstImage(await traitModel("png"));
export const jpeg = firstImage(await traitModel("jpeg"));
