import { MeshoptEncoder } from "meshoptimizer/encoder";
import { splitGlb } from "../../formats/gltf/container/glb.ts";
import { meshoptExt } from "../../formats/gltf/extensions/meshopt.ts";
import { levelsChecksum } from "../../formats/gltf/geometry/stored-levels.ts";
import { readModel } from "../../formats/read-model.ts";
import { levelJobsOf } from "../../model/detail/level-job.ts";
import { buildLevels } from "../../model/detail/simplify.ts";
import type { Level } from "../../model/model.ts";
import { type Json, jsonOf, listOf, recordOf } from "../disk/file-json.ts";
import { withJson } from "./write-vrm.ts";

const UNSIGNED_INT = 5125;
const CHUNK_HEADER = 8;

/** Adds accessors to a GLB that meshopt has compressed: its second buffer is the decoded one. */
class LevelWriter {
  private readonly added: Uint8Array[] = [];
  private storedLength: number;

  constructor(
    private readonly glb: Uint8Array,
    private readonly json: Json,
  ) {
    this.storedLength = splitGlb(glb).binary!.length;
  }

  /** Gives each level as the file lists it. They share one buffer view. */
  add(levels: readonly Level[]): Json[] {
    if (levels.length === 0) return [];
    const bufferView = this.addView(Buffer.concat(levels.map(({ indices }) => bytesOf(indices))));
    let byteOffset = 0;
    return levels.map(({ error, area, indices }) => {
      const accessor = { type: "SCALAR", componentType: UNSIGNED_INT, count: indices.length };
      const count = listOf(this.json.accessors).push({ ...accessor, bufferView, byteOffset });
      byteOffset += indices.byteLength;
      return { error, area, indices: count - 1 };
    });
  }

  finish(): Uint8Array {
    recordOf(listOf(this.json.buffers)[0]).byteLength = this.storedLength;
    const bytes = Buffer.concat([this.glb, ...this.added]);
    const chunk = this.glb.length - splitGlb(this.glb).binary!.length - CHUNK_HEADER;
    bytes.writeUInt32LE(this.storedLength, chunk);
    return withJson(bytes, this.json);
  }

  private addView(bytes: Uint8Array): number {
    const layout = { mode: "TRIANGLES", byteStride: 4, count: bytes.length / 4 };
    const encoded = MeshoptEncoder.encodeGltfBuffer(bytes, layout.count, 4, layout.mode);
    const stored = { buffer: 0, byteOffset: this.storedLength, byteLength: encoded.length };
    const padding = new Uint8Array(-encoded.length & 3);
    this.added.push(encoded, padding);
    this.storedLength += encoded.length + padding.length;

    const decoded = recordOf(listOf(this.json.buffers)[1]);
    const byteOffset = Math.ceil(Number(decoded.byteLength) / 4) * 4;
    decoded.byteLength = byteOffset + bytes.length;
    const extensions = { [meshoptExt.name]: { ...stored, ...layout } };
    const view = { buffer: 1, byteOffset, byteLength: bytes.length, extensions };
    return listOf(this.json.bufferViews).push(view) - 1;
  }
}

const bytesOf = ({ buffer, byteOffset, byteLength }: Uint32Array): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** A packed GLB with its levels of detail. They are made from the vertices as they will be read. */
export async function withLevels(glb: Uint8Array): Promise<Uint8Array> {
  const model = await readModel({ bytes: glb });
  const jobs = levelJobsOf(model);
  if (jobs.length === 0) return glb;
  const built = await buildLevels(jobs);
  const levelsOf = new Map(jobs.map(({ primitive }, at) => [primitive, built[at]]));
  const json = jsonOf(glb);
  const writer = new LevelWriter(glb, json);
  model.meshes.forEach(({ primitives }, mesh) => {
    const entries = listOf(recordOf(listOf(json.meshes)[mesh]).primitives).map(recordOf);
    primitives.forEach((primitive, at) => {
      const levels = levelsOf.get(primitive);
      const positions = listOf(json.accessors)[Number(recordOf(entries[at].attributes).POSITION)];
      // The reader narrows primitives that share vertices, so these indices would not fit the file's.
      if (!levels || recordOf(positions).count !== primitive.positions.length / 3) return;
      const rig3d = { levels: writer.add(levels), checksum: levelsChecksum(primitive, levels) };
      entries[at].extras = { ...recordOf(entries[at].extras), rig3d };
    });
  });
  return writer.finish();
}
