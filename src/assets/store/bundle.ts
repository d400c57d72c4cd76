import type { Model } from "../../model/model.ts";
import { compile } from "../compile.ts";
import { type DependencyManifest, recorded } from "../dependency-manifest.ts";
import { folderAsset, type ReadFile } from "../io/asset.ts";
import { hasPackedIn } from "../patch/packed-patch.ts";
import { PATCH_SUFFIX } from "../patch/parse-patch.ts";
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
 * use. `read` takes paths from the model's own folder, in which the model is `fileName`.
 */
export async function bundleModel(
  fileName: string,
  read: ReadFile,
  storedName = fileName,
): Promise<Bundle> {
  const { asset, manifest } = recorded(await folderAsset(fileName, read));
  const model = await compile(asset);
  const patch = manifest.dependencies.find(({ link }) => link === "patch")?.found;
  const name = plainName(storedName);
  const files = [toStore(name, manifest)];
  if (patch && !(await hasPackedIn(manifest.content as Uint8Array, patch.content as Uint8Array)))
    files.push(toStore(name + PATCH_SUFFIX, patch));
  return { model, files };
}
