import { nextTask, TimeSlices } from "../../../core/time-slices.ts";
import { findClosedVertices, trianglesWhere } from "../../../model/detail/closed-parts.ts";
import type { ModelLevels } from "../../../model/detail/levels.ts";
import { withNormals } from "../../../model/flat-shading.ts";
import { type MergedMesh, type MergedRange, reverseMirrored } from "../../../model/merged-mesh.ts";
import type { Model } from "../../../model/model.ts";
import { skinPaletteOf, type Submesh } from "../../../model/skin-palette.ts";
import { levelsOf } from "../../detail/level-store.ts";
import type { State } from "../device/state.ts";

/** The last 16-bit index means "start again". */
const MAX_SHORT_VERTICES = 65_535;
/** Fewer closed vertices than this share are not worth a call of their own. */
const MIN_CLOSED_SHARE = 0.25;

// Which of a mesh's triangles to draw.
export const ALL_PARTS = 0;
export const CLOSED_PARTS = 1;
export const OPEN_PARTS = 2;

/** A merged mesh's index buffer, which holds each level of detail. Its vertex array must be bound. */
export class MeshIndices {
  private readonly buffer: WebGLBuffer;
  private readonly ranges: readonly MergedRange[];
  private readonly isShort: boolean;
  /** Kept only for a model with mirrored bones, whose triangles are reversed. */
  private readonly boneIndices?: Uint16Array;
  private levels?: ModelLevels;
  /** For each range. Null while they are looked for, and if there are too few. */
  private closedVertices?: Uint8Array[] | null;
  private isOutdated = false;
  /** For each level and choice of parts: where each range starts in the buffer, and where the last ends. */
  private starts: number[][][];

  constructor(
    private readonly state: State,
    private readonly model: Model,
    private readonly submeshes: readonly Submesh[],
    merged: MergedMesh,
  ) {
    this.ranges = merged.ranges;
    this.isShort = merged.vertexCount <= MAX_SHORT_VERTICES;
    if (skinPaletteOf(model).mirrored.includes(1)) this.boneIndices = merged.boneIndices;
    this.starts = [[[...merged.ranges.map(({ firstIndex }) => firstIndex), merged.indices.length]]];
    this.buffer = state.gl.createBuffer();
    this.upload(merged.indices);
  }

  /** Until this holds, only `ALL_PARTS` can be drawn. Reading it starts the search for them. */
  get hasClosedParts(): boolean {
    if (this.closedVertices === undefined) void this.searchClosedParts();
    return !!this.closedVertices;
  }

  isShown(shownMeshes: Uint8Array): boolean {
    for (let index = 0; index < this.ranges.length; index++) {
      if (shownMeshes[this.ranges[index].meshInstance]) return true;
    }
    return false;
  }

  /** One draw call for each unbroken run of shown mesh instances. */
  draw(
    mode: number,
    shownMeshes: Uint8Array,
    level: number,
    parts: number,
    instanceCount: number,
  ): void {
    const { ranges, isShort } = this;
    const { gl, counts } = this.state;
    const hasNewLevels =
      !this.levels && mode === gl.TRIANGLES && (this.levels = levelsOf(this.model));
    if (hasNewLevels || this.isOutdated) this.layOut();
    const starts = (this.starts[level] ?? this.starts[0])[parts];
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

  private async searchClosedParts(): Promise<void> {
    this.closedVertices = null;
    await nextTask();
    const slices = new TimeSlices();
    const { mirrored } = skinPaletteOf(this.model);
    const found: Uint8Array[] = [];
    for (const { primitive, jointBones } of this.submeshes) {
      // A part that only some of its bones mirror is partly inside out.
      if ([0, 1].every((flag) => jointBones?.some((bone) => mirrored[bone] === flag))) return;
      await slices.yieldIfDue();
      found.push(await findClosedVertices(withNormals(primitive), slices));
    }
    let surplus = 0;
    for (const isClosed of found)
      surplus += isClosed.reduce((sum, each) => sum + each - MIN_CLOSED_SHARE, 0);
    if (surplus < 0) return;
    this.closedVertices = found;
    this.isOutdated = true;
  }

  /** Split lists are copies, so that a draw of all parts keeps the order of its triangles. */
  private layOut(): void {
    const { levels, closedVertices } = this;
    const chains = this.submeshes.map(
      ({ primitive }) => levels?.indices.get(primitive) ?? [withNormals(primitive).indices],
    );
    const lists: { source: Uint32Array; start: number; firstVertex: number }[] = [];
    let end = 0;
    const append = (sources: Uint32Array[]): number[] => {
      const starts = sources.map((source, range) => {
        lists.push({ source, start: end, firstVertex: this.ranges[range].firstVertex });
        return (end += source.length) - source.length;
      });
      return [...starts, end];
    };
    this.isOutdated = false;
    this.starts = [];
    for (let level = 0; level < (levels?.errors.length ?? 1); level++) {
      if (level > 0 && chains.every((chain) => chain[level] === chain[level - 1])) {
        this.starts.push(this.starts[level - 1]);
        continue;
      }
      const all = chains.map((chain) => chain[level]);
      const split = closedVertices
        ? [1, 0].map((closed) =>
            all.map((list, range) => trianglesWhere(list, closedVertices[range], closed)),
          )
        : [];
      this.starts.push([all, ...split].map(append));
    }
    const indices = new Uint32Array(end);
    for (const { source, start, firstVertex } of lists) {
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
