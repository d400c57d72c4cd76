import { TimeSlices } from "../../core/time-slices.ts";
import type { Asset } from "../../formats/asset.ts";
import type { Model } from "../../model/model.ts";
import { compile } from "../compile.ts";
import { type DependencyManifest, recorded } from "../dependency-manifest.ts";
import { PATCH_SUFFIX } from "../io/paths.ts";
import { hasPackedIn } from "../patch/packed-patch.ts";
import { PartPool } from "./sharing.ts";
import { plainName, type StoredFile } from "./store.ts";

export interface Bundle {
  readonly model: Model;
  /** The model's own file. */
  readonly bytes: Uint8Array;
  /** The model, then its patch if one applies. */
  readonly files: readonly StoredFile[];
}

/** Such as a .vrma file, or a download from Mixamo "Without Skin". */
export const isAnimationOnly = ({ meshInstances, clips }: Model): boolean =>
  meshInstances.length === 0 && clips.some(({ channels }) => channels.length > 0);

const withAllBelow = (manifest: DependencyManifest | undefined): DependencyManifest[] =>
  manifest ? [manifest, ...manifest.dependencies.flatMap(({ found }) => withAllBelow(found))] : [];

async function toStore(
  name: string,
  { content, dependencies }: DependencyManifest,
  pool: PartPool,
  slices: TimeSlices,
): Promise<StoredFile> {
  const used = dependencies.flatMap(({ link, found }) =>
    link === "patch" ? [] : withAllBelow(found),
  );
  const contents = new Map(used.map((file) => [file.name, file.content as Uint8Array]));
  const sideFiles = await slices.map([...contents], ([path, bytes]) => pool.add(path, bytes));
  await slices.yieldIfDue();
  const file = pool.add(name, content as Uint8Array);
  return sideFiles.length > 0 ? { ...file, sideFiles } : file;
}

/**
 * Checks that a model compiles, and makes it ready for `putFiles` with all that it and its patch
 * use. `file` is a `folderAsset` whose paths start from the model's own folder. Models that are
 * bundled with one `pool` hold a picture that they share only once.
 */
export async function bundleModel(
  file: Asset,
  storedName = file.name,
  pool = new PartPool(),
): Promise<Bundle> {
  const { asset, manifest } = recorded(file);
  const slices = new TimeSlices();
  const model = await compile(asset, { slices });
  const patch = manifest.dependencies.find(({ link }) => link === "patch")?.found;
  const name = plainName(storedName);
  const files = [await toStore(name, manifest, pool, slices)];
  if (isAnimationOnly(model)) files[0] = { ...files[0], kind: "animation" };
  if (patch && !(await hasPackedIn(manifest.content as Uint8Array, patch.content as Uint8Array)))
    files.push(await toStore(name + PATCH_SUFFIX, patch, pool, slices));
  return { model, bytes: manifest.content as Uint8Array, files };
}
