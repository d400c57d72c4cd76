import { randomBytes } from "node:crypto";
import { zipSync } from "fflate";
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
import { editGlb, glbToGltf, packGlb, unpackGlb } from "../../support/gltf-builder.ts";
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

export const zipOf = (files: Files) =>
  zipSync(
    Object.fromEntries(Object.entries(files).map(([name, content]) => [name, asBytes(content)])),
  );

export const treeOf = (files: Files) =>
  new Map(Object.entries(files).map(([path, content]) => [path, new Blob([asBytes(content)])]));

/** A PNG that random bytes after its end bring to this size. */
export const largePng = (size: number) =>
  asBytes(Buffer.concat([png, randomBytes(size - png.length)]));

const textured = await traitModel("png");

/** A piece of a kit, with its picture inside it or at a URI. */
export function piece(name: string, picture: Uint8Array | string) {
  const { json, binary } = unpackGlb(textured);
  json.nodes[0].name = name;
  if (typeof picture === "string") return packGlb({ ...json, images: [{ uri: picture }] }, binary);
  const view = { buffer: 0, byteOffset: binary.length, byteLength: picture.length };
  json.images[0].bufferView = json.bufferViews.push(view) - 1;
  json.buffers[0].byteLength = binary.length + picture.length;
  return packGlb(json, Buffer.concat([binary, picture]));
}

/** The hero with only as many clips as there are names. */
export const heroWith = (...names: string[]) =>
  editGlb(hero, (json) => {
    json.animations = names.map((name, at) => ({ ...json.animations[at], name }));
  });

/** Like a download from Mixamo without skin. */
export const animation = (...names: string[]) =>
  editGlb(heroWith(...names), (json) => {
    for (const node of json.nodes) Object.assign(node, { mesh: undefined, skin: undefined });
    json.meshes = json.skins = undefined;
    for (const clip of json.animations)
      clip.channels = clip.channels.filter(({ target }) => target.path !== "weights");
  });
