// From a tree of dropped files to what is worth storing.
import { Failure } from "../../core/problem.ts";
import { findByEnding } from "../../formats/file-type.ts";
import { readImageHeader } from "../../formats/images/image-header.ts";
import { IMAGE_TYPES } from "../../formats/images/image-types.ts";
import { checkLimit } from "../../formats/limits.ts";
import { MODEL_FORMATS } from "../../formats/model-formats.ts";
import { folderAsset } from "../io/folder-asset.ts";
import { baseName, PATCH_SUFFIX, pathBeside } from "../io/paths.ts";
import { parsePatch } from "../patch/parse-patch.ts";
import { failure } from "../problems.ts";
import { bundleModel } from "../store/bundle.ts";
import { fileOf, looseName, plainName, type StoredFile, withoutExtension } from "../store/store.ts";
import { type Fit, fitsFor, measure, type Measurement } from "./fit.ts";
import { unzip } from "./unzip.ts";

/** By path, with "/" between folders. */
export type FileTree = ReadonlyMap<string, Blob>;

/** Told which file is being worked on, and how much of that stage is done. */
export type Progress = (name: string, share: number) => void | Promise<void>;

export interface Imported {
  /** Each is one file, then its patch if it came with one. */
  readonly groups: StoredFile[][];
  readonly refused: { name: string; error: unknown }[];
  /** The edit that would fit a model, by the first file of its group. The groups do not hold it. */
  readonly fits: ReadonlyMap<StoredFile, Fit>;
}

/** What macOS and Windows leave in folders. */
const LITTER = /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$)/;

async function bytesIn(blob: Blob): Promise<Uint8Array> {
  checkLimit("bytes", blob.size);
  return new Uint8Array(await blob.arrayBuffer());
}

class Import {
  readonly groups: StoredFile[][] = [];
  readonly refused: Imported["refused"] = [];
  readonly measurements: Measurement[] = [];
  private readonly files = new Map<string, Blob>();
  /** The paths that a model has taken along. */
  private readonly used = new Set<string>();

  constructor(private readonly progress: Progress) {}

  async run(tree: FileTree): Promise<void> {
    for (const [path, blob] of tree) await this.attempt(path, () => this.unpack(path, blob));
    const paths = [...this.files.keys()].filter((path) => !LITTER.test(path));
    const patches = paths.filter((path) => path.endsWith(PATCH_SUFFIX));
    const models = paths.filter(
      (path) => findByEnding(MODEL_FORMATS, path) && !path.endsWith(PATCH_SUFFIX),
    );
    await this.each(models, (path) => this.addModel(path, paths.length > 1));
    // Unused pictures in a model's folder are usually previews, so they are not stored.
    const isWanted = (path: string): boolean =>
      !this.used.has(path) && (models.length === 0 || !path.includes("/"));
    const extras = [...patches, ...paths.filter((path) => findByEnding(IMAGE_TYPES, path))];
    await this.each(extras.filter(isWanted), (path) => this.addExtra(path));
    if (this.groups.length + this.refused.length > 0) return;
    // A lone file may be a model under any name. If not, the reader says what it is.
    if (paths.length === 1) await this.each(paths, (path) => this.addModel(path, false));
    else throw failure("no-model-among-files");
  }

  private async each(paths: string[], add: (path: string) => Promise<void>): Promise<void> {
    for (const [position, path] of paths.entries()) {
      await this.progress(baseName(path), position / paths.length);
      await this.attempt(path, () => add(path));
    }
  }

  private attempt(path: string, work: () => Promise<void>): Promise<unknown> {
    return work().catch((error: unknown) => this.refused.push({ name: baseName(path), error }));
  }

  private async unpack(path: string, blob: Blob): Promise<void> {
    if (!/\.zip$/i.test(path) || LITTER.test(path)) return void this.files.set(path, blob);
    const name = baseName(path);
    const inside = await unzip(name, await bytesIn(blob), (share) => this.progress(name, share));
    for (const [entry, content] of inside) this.files.set(`${path.slice(0, -4)}/${entry}`, content);
  }

  /** A file picker loses folders, and Windows ignores case, so the bare name is the last resort. */
  private locate(model: string, relative: string): string | undefined {
    const path = pathBeside(model, relative);
    if (this.files.has(path)) return path;
    if (path.endsWith(PATCH_SUFFIX)) return undefined;
    const folder = model.slice(0, model.lastIndexOf("/") + 1);
    const paths = [...this.files.keys()];
    return (
      paths.find((each) => looseName(each) === looseName(path)) ??
      paths.find(
        (each) =>
          each.startsWith(folder) && looseName(baseName(each)) === looseName(baseName(path)),
      )
    );
  }

  /** Every download from Sketchfab is called scene.gltf, so its folder says more. */
  private nameFor(path: string): string {
    const [name, folder] = plainName(path).split("/").reverse();
    const wanted = folder && /^scene\.gltf$/i.test(name) ? `${folder}.gltf` : name;
    return freeName(wanted, (each) => this.groups.some(([file]) => file.name === each));
  }

  private async addModel(path: string, amongOthers: boolean): Promise<void> {
    const read = async (relative: string): Promise<Uint8Array | undefined> => {
      const found = this.locate(path, relative);
      if (found === undefined) return undefined;
      this.used.add(found);
      return bytesIn(this.files.get(found)!);
    };
    try {
      const file = await folderAsset(baseName(path), read);
      const bundle = await bundleModel(file, this.nameFor(path));
      const measurement = measure(bundle);
      this.groups.push(bundle.files);
      if (measurement) this.measurements.push(measurement);
    } catch (error) {
      const isOtherJson = error instanceof Failure && error.code === "json-is-not-a-model";
      if (!(amongOthers && isOtherJson)) throw error;
    }
  }

  private async addExtra(path: string): Promise<void> {
    const bytes = await bytesIn(this.files.get(path)!);
    const name = baseName(path);
    const isPatch = name.endsWith(PATCH_SUFFIX);
    if (isPatch) parsePatch(bytes, name);
    else if (!readImageHeader(bytes)) throw failure("not-an-image", { name });
    // Under any other name, a patch would no longer be one.
    this.groups.push([fileOf(isPatch ? plainName(name) : this.nameFor(path), bytes)]);
  }
}

/** `name`, or else the first of "name 2", "name 3" and so on that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  const stem = withoutExtension(name);
  let free = name;
  for (let count = 2; isTaken(free); count++) free = `${stem} ${count}${name.slice(stem.length)}`;
  return free;
}

/** Unpacks zips, and gives each model the files that it names. One bad file stops no other. */
export async function importFiles(tree: FileTree, progress: Progress): Promise<Imported> {
  const work = new Import(progress);
  await work.run(tree);
  return { groups: work.groups, refused: work.refused, fits: fitsFor(work.measurements) };
}
