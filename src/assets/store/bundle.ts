import type { Asset } from "../../formats/asset.ts";
import type { Model } from "../../model/model.ts";
import { compile } from "../compile.ts";
import { type DependencyManifest, recorded } from "../dependency-manifest.ts";
import { PATCH_SUFFIX } from "../io/paths.ts";
import { hasPackedIn } from "../patch/packed-patch.ts";
import { fileOf, plainName, type StoredFile } from "./store.ts";

export interface Bundle {
  readonly model: Model;
  /** The model, then its patch if one applies. */
  readonly files: StoredFile[];
}

const withAllBelow = (manifest: DependencyManifest | undefined): DependencyManifest[] =>
  manifest ? [manifest, ...manifest.dependencies.flatMap(({ found }) => withAllBelow(found))] : [];

function toStore(name: string, { content, dependencies }: DependencyManifest): StoredFile {
  const used = dependencies.flatMap(({ link, found }) =>
    link === "patch" ? [] : withAllBelow(found),
  );
  const contents = new Map(used.map((file) => [file.name, file.content as Uint8Array]));
  const sideFiles = [...contents].map(([path, bytes]) => fileOf(path, bytes));
  return { ...fileOf(name, content as Uint8Array), ...(sideFiles.length > 0 && { sideFiles }) };
}

/**
 * Checks that a model compiles, and makes it ready for `putFiles` with all that it and its patch
 * use. `file` is a `folderAsset` whose paths start from the model's own folder.
 */
export async function bundleModel(file: Asset, storedName = file.name): Promise<Bundle> {
  const { asset, manifest } = recorded(file);
  const model = await compile(asset);
  const patch = manifest.dependencies.find(({ link }) => link === "patch")?.found;
  const name = plainName(storedName);
  const files = [toStore(name, manifest)];
  if (patch && !(await hasPackedIn(manifest.content as Uint8Array, patch.content as Uint8Array)))
    files.push(toStore(name + PATCH_SUFFIX, patch));
  return { model, files };
}
