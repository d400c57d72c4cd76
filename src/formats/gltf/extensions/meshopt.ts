import type { Budget } from "../../limits.ts";
import { failure } from "../../problems.ts";
import type { Entry } from "../container/entry.ts";
import type { GltfExtension } from "./extension.ts";

export type MeshoptDecode = (packed: Entry, source: Uint8Array, budget: Budget) => Uint8Array;

// Two names for one encoding. Buffer views call the decoder themselves, so neither has a hook.
export const meshoptExt: GltfExtension = { name: "EXT_meshopt_compression" };
export const meshoptKhr: GltfExtension = { name: "KHR_meshopt_compression" };

const method = "meshopt";

/** Twice what the encoding achieves on constant data. */
const BEST_RATIO = 2048;

const isVertexStride = (stride: number): boolean => stride % 4 === 0 && stride > 0 && stride <= 256;
const isFourOrEight = (stride: number): boolean => stride === 4 || stride === 8;
const isIndexStride = (stride: number): boolean => stride === 2 || stride === 4;

/** The decoder trusts its caller to keep to these pairs of mode and filter, and their strides. */
const LAYOUTS = new Map<string, (stride: number, count: number) => boolean>([
  ["ATTRIBUTES NONE", isVertexStride],
  ["ATTRIBUTES EXPONENTIAL", isVertexStride],
  ["ATTRIBUTES OCTAHEDRAL", isFourOrEight],
  ["ATTRIBUTES COLOR", isFourOrEight],
  ["ATTRIBUTES QUATERNION", (stride) => stride === 8],
  ["TRIANGLES NONE", (stride, count) => isIndexStride(stride) && count % 3 === 0],
  ["INDICES NONE", isIndexStride],
]);

export const meshoptOf = (view: Entry): Entry | undefined =>
  view.extension(meshoptExt.name) ?? view.extension(meshoptKhr.name);

/** Importing the decoder starts it, so that waits until a file needs it. */
export async function startMeshopt(): Promise<MeshoptDecode> {
  const { MeshoptDecoder } = await import("meshoptimizer/decoder");
  try {
    if (!MeshoptDecoder.supported) throw new Error("No WebAssembly");
    await MeshoptDecoder.ready;
  } catch {
    throw failure("decoder-unavailable", { method });
  }
  return (packed, source, budget) => {
    const broken = (): Error => failure("broken-compression", { where: packed.label, method });
    const count = packed.whole("count");
    const stride = packed.whole("byteStride");
    const { mode, filter = "NONE" } = packed.json;
    if (typeof mode !== "string" || typeof filter !== "string") throw broken();
    const fits = LAYOUTS.get(`${mode} ${filter}`)?.(stride, count);
    if (!fits || count * stride > source.length * BEST_RATIO) throw broken();
    budget.spend("unpackedBytes", count * stride);
    const bytes = new Uint8Array(count * stride);
    try {
      MeshoptDecoder.decodeGltfBuffer(bytes, count, stride, source, mode, filter);
    } catch {
      throw broken();
    }
    return bytes;
  };
}
