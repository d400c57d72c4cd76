import { readableUri } from "../formats/gltf/container/side-files.ts";
import type { DecodeCache, ModelFile } from "../formats/model-file.ts";
import { readModel } from "../formats/read-model.ts";
import type { Model } from "../model/model.ts";
import { type Asset, baseName, folderAsset, type Link, type ReadFile } from "./io/asset.ts";
import { applyPatch } from "./patch/apply-patch.ts";
import { hasPackedIn } from "./patch/packed-patch.ts";
import { parsePatch } from "./patch/parse-patch.ts";
import { failure, warning } from "./problems.ts";

/** A server can make up new files to borrow from without end. */
const MAX_MODELS = 200;

async function need(from: Asset, link: Link, name: string): Promise<Asset> {
  const asset = await from.follow(link, name);
  if (!asset) throw failure("file-not-found", { name });
  return asset;
}

async function modelFileOf(asset: Asset): Promise<ModelFile> {
  const bytes = await asset.bytes();
  const sideFile = async (uri: string): Promise<Uint8Array> =>
    (await need(asset, "uri", uri)).bytes();
  return asset.alone ? { bytes } : { bytes, sideFile };
}

/** `known` holds the models met so far: unpatched while their own patches are being applied. */
async function compileAmong(
  asset: Asset,
  known: Map<string, Model>,
  decodeCache?: DecodeCache,
): Promise<Model> {
  const patchFile = await asset.follow("patch", "");
  const file = await modelFileOf(asset);
  const original = await readModel({ ...file, decodeCache });
  if (!patchFile) return original;
  known.set(asset.name, original);
  const name = baseName(readableUri(patchFile.name));
  const patch = await patchFile.bytes();
  if (await hasPackedIn(file.bytes, patch)) {
    const skipped = warning("patch-already-packed", { path: name });
    return { ...original, warnings: [...original.warnings, skipped] };
  }
  return applyPatch(original, parsePatch(patch, name), name, {
    read: async (path) => (await need(patchFile, "path", path)).bytes(),
    async readModel(path) {
      if (known.size >= MAX_MODELS) throw failure("file-not-found", { name: path });
      const lender = await need(patchFile, "path", path);
      const model = known.get(lender.name) ?? (await compileAmong(lender, known, decodeCache));
      known.set(lender.name, model);
      return model;
    },
  });
}

/** Reads a model and applies its patch. A model that it borrows from has its own patch applied. */
export const compile = (asset: Asset, decodeCache?: DecodeCache): Promise<Model> =>
  compileAmong(asset, new Map(), decodeCache);

/** Compiles the file at `path`, with the side files and the patch beside it. */
export const compileFile = async (path: string, read: ReadFile): Promise<Model> =>
  compile(await folderAsset(path, read));
