import type { ModelLevels } from "../../../model/detail/levels.ts";
import { type MergedMesh, type MergedRange, reverseMirrored } from "../../../model/merged-mesh.ts";
import type { Model } from "../../../model/model.ts";
import { skinPaletteOf, type Submesh } from "../../../model/skin-palette.ts";
import { levelsOf } from "../../detail/level-store.ts";
import type { State } from "../device/state.ts";

/** The last 16-bit index means "start again". */
const MAX_SHORT_VERTICES = 65_535;

/** A merged mesh's index buffer, which holds each level of detail. Its vertex array must be bound. */
export class MeshIndices {
  private readonly buffer: WebGLBuffer;
  private readonly ranges: readonly MergedRange[];
  private readonly isShort: boolean;
  /** Kept only for a model with mirrored bones, whose triangles are reversed. */
  private readonly boneIndices?: Uint16Array;
  private levels?: ModelLevels;
  /** For each level: where each range starts in the buffer, and then where the last one ends. */
  private starts: number[][];

  constructor(
    private readonly state: State,
    private readonly model: Model,
    private readonly submeshes: readonly Submesh[],
    merged: MergedMesh,
  ) {
    this.ranges = merged.ranges;
    this.isShort = merged.vertexCount <= MAX_SHORT_VERTICES;
    if (skinPaletteOf(model).mirrored.includes(1)) this.boneIndices = merged.boneIndices;
    this.starts = [[...merged.ranges.map(({ firstIndex }) => firstIndex), merged.indices.length]];
    this.buffer = state.gl.createBuffer();
    this.upload(merged.indices);
  }

  isShown(shownMeshes: Uint8Array): boolean {
    for (let index = 0; index < this.ranges.length; index++) {
      if (shownMeshes[this.ranges[index].meshInstance]) return true;
    }
    return false;
  }

  /** One draw call for each unbroken run of shown mesh instances. */
  draw(mode: number, shownMeshes: Uint8Array, level: number, instanceCount: number): void {
    const { ranges, isShort } = this;
    const { gl, counts } = this.state;
    if (!this.levels && mode === gl.TRIANGLES) this.takeLevels();
    const starts = this.starts[level] ?? this.starts[0];
    const type = isShort ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT;
    for (let index = 0; index < ranges.length; index++) {
      const first = starts[index];
      while (index < ranges.length && shownMeshes[ranges[index].meshInstance]) index++;
      const count = starts[index] - first;
      if (count === 0) continue;
      gl.drawElementsInstanced(mode, count, type, first * (isShort ? 2 : 4), instanceCount);
      counts.addCall(mode === gl.TRIANGLES ? (count / 3) * instanceCount : 0);
    }
  }

  dispose(): void {
    this.state.gl.deleteBuffer(this.buffer);
  }

  private takeLevels(): void {
    const levels = (this.levels = levelsOf(this.model));
    if (levels) this.uploadLevels(levels);
  }

  private uploadLevels({ errors, indices: byPrimitive }: ModelLevels): void {
    const chains = this.submeshes.map(({ primitive }) => byPrimitive.get(primitive)!);
    const parts: { source: Uint32Array; start: number; firstVertex: number }[] = [];
    let end = 0;
    this.starts = [];
    for (let level = 0; level < errors.length; level++) {
      if (level > 0 && chains.every((chain) => chain[level] === chain[level - 1])) {
        this.starts.push(this.starts[level - 1]);
        continue;
      }
      const starts = chains.map(({ [level]: source }, range) => {
        parts.push({ source, start: end, firstVertex: this.ranges[range].firstVertex });
        return (end += source.length) - source.length;
      });
      this.starts.push([...starts, end]);
    }
    const indices = new Uint32Array(end);
    for (const { source, start, firstVertex } of parts) {
      for (let at = 0; at < source.length; at++) indices[start + at] = source[at] + firstVertex;
    }
    if (this.boneIndices) reverseMirrored(indices, this.boneIndices, skinPaletteOf(this.model));
    this.upload(indices);
  }

  private upload(indices: Uint32Array): void {
    const { gl } = this.state;
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.buffer);
    const data = this.isShort ? new Uint16Array(indices) : indices;
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, data, gl.STATIC_DRAW);
  }
}
