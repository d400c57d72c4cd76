import type { Decoder, DecoderModule, Mesh as DracoMesh } from "draco3dgltf";
import { type Compiled, compileEmscripten, startEmscripten } from "../../embedded/emscripten.ts";
import type { Budget } from "../../limits.ts";

/** All that the decoder is told about one primitive. */
export interface DracoJob {
  readonly bytes: Uint8Array;
  readonly attributes: readonly DracoAttribute[];
}

export interface DracoAttribute {
  readonly name: string;
  readonly id: number;
  readonly width: number;
  /** glTF's code for a number type. */
  readonly componentType: number;
  readonly componentBytes: number;
}

/** Gives 32-bit indices, and then each attribute. */
export type RunJob = (job: DracoJob, budget: Budget) => ArrayBuffer[];

const BASE_MEMORY = 64_000_000;
const MEMORY_FOR_EACH_VERTEX = 1000;

let compiled: Promise<Compiled<DecoderModule>> | undefined;

/**
 * Starts a decoder for one file, whose memory goes when the file has been read. Damaged data can
 * ask for gigabytes, so that memory is capped by what the file's `vertexCount` could need.
 */
export async function startDecoder(vertexCount: number): Promise<RunJob> {
  const draco = await instantiate(BASE_MEMORY + vertexCount * MEMORY_FOR_EACH_VERTEX);
  return (job, budget) => decode(draco, job, budget);
}

async function instantiate(maxMemory: number): Promise<DecoderModule> {
  const wasm = await import("draco3dgltf/draco_decoder_gltf.wasm?compressed");
  const script = await import("draco3dgltf/draco_decoder_gltf_nodejs.js?compressed");
  compiled ??= compileEmscripten(script, wasm, "DracoDecoderModule");
  return startEmscripten(await compiled, () => maxMemory);
}

/** Copies out what `write` puts at the address that it is given. */
function receive(draco: DecoderModule, size: number, write: (at: number) => unknown): ArrayBuffer {
  const at = draco._malloc(size);
  if (!at || !write(at)) throw new Error("Not decoded");
  const { buffer } = draco.HEAPU8.slice(at, at + size);
  draco._free(at);
  return buffer;
}

function decode(draco: DecoderModule, job: DracoJob, budget: Budget): ArrayBuffer[] {
  const { bytes } = job;
  const decoder = new draco.Decoder();
  const buffer = new draco.DecoderBuffer();
  const mesh = new draco.Mesh();
  buffer.Init(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), bytes.length);
  if (!decoder.DecodeBufferToMesh(buffer, mesh).ok()) throw new Error("Not decoded");

  const size = mesh.num_faces() * 12;
  budget.spend("unpackedBytes", size);
  const lists = [receive(draco, size, (at) => decoder.GetTrianglesUInt32Array(mesh, size, at))];
  for (const attribute of job.attributes) {
    budget.spend("unpackedBytes", mesh.num_points() * attribute.width * 4);
    lists.push(decodeAttribute(draco, decoder, mesh, attribute));
  }
  for (const object of [mesh, buffer, decoder]) draco.destroy(object);
  return lists;
}

function decodeAttribute(
  draco: DecoderModule,
  decoder: Decoder,
  mesh: DracoMesh,
  { id, width, componentType, componentBytes }: DracoAttribute,
): ArrayBuffer {
  const attribute = decoder.GetAttributeByUniqueId(mesh, id);
  if (attribute.num_components() !== width) throw new Error("Not the declared attribute");
  const type = new Map([
    [5120, draco.DT_INT8],
    [5121, draco.DT_UINT8],
    [5122, draco.DT_INT16],
    [5123, draco.DT_UINT16],
    [5125, draco.DT_UINT32],
    [5126, draco.DT_FLOAT32],
  ]).get(componentType)!;
  const size = mesh.num_points() * width * componentBytes;
  return receive(draco, size, (at) =>
    decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, type, size, at),
  );
}
