import type { TimeSlices } from "../core/time-slices.ts";
import type { Model } from "../model/model.ts";
import type { Follow } from "./asset.ts";

/** A model's main file. Readers never write into `bytes`. */
export interface ModelFile {
  readonly bytes: Uint8Array;
  /** Finds the files that it names, such as a .gltf's .bin. Readers use it through `SideFiles`. */
  readonly follow?: Follow;
  /** Where decoded Draco is kept. */
  readonly decodeCache?: DecodeCache;
  /** Without it, reading waits only for side files and decoders. */
  readonly slices?: TimeSlices;
  /** May be told of the pictures before the meshes and clips are read, to start decoding them. */
  readonly onMaterials?: (early: Pick<Model, "materials" | "images">) => Promise<unknown>;
  /** The caller has no transcoder, so a glTF texture gets its other image, or none. */
  readonly withoutKtx2?: boolean;
  /** The caller reports materials and does not draw them, so VRM 0 and volumes leave them as written. */
  readonly materialsAsWritten?: boolean;
}

/** Keeps costly results from one page to the next. */
export interface DecodeCache {
  /** `inputs` must hold all that the result depends on. Never rejects, and never waits long. */
  entryFor(inputs: readonly Uint8Array[]): Promise<DecodeCacheEntry | undefined>;
}

export interface DecodeCacheEntry {
  /** Exactly what was kept for the same inputs. */
  readonly found?: readonly ArrayBuffer[];
  /** Returns at once and writes later, so the caller must not change `result`. */
  keep(result: readonly ArrayBuffer[]): void;
}
