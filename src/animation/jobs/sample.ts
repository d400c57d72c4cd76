import { SLOT } from "../../model/pose.ts";
import type { ClipTable } from "../clip/clip-table.ts";
import { findKey, sampleChannel } from "./sample-channel.ts";

/** A clip may have several rows for each frame. Beyond this many, searching is faster. */
const MAX_ROWS_WALKED = 8;

/** A place in a clip. Clips are shared and cursors are not: playing forwards needs no search. */
export class Cursor {
  /** In the file's time. */
  time = 0;
  /** `seek` sets these: the row before `time`, and how far it is to the next one. */
  row = 0;
  fraction = 0;

  constructor(readonly table: ClipTable) {
    this.time = table.clip.start;
  }

  seek(): void {
    const { times } = this.table;
    const { time } = this;
    const last = times.length - 2;
    let { row } = this;
    const farthest = Math.min(row + MAX_ROWS_WALKED, last);
    while (row < farthest && time >= times[row + 1]) row++;
    if (time < times[row] || (row < last && time >= times[row + 1])) {
      row = Math.min(Math.max(findKey(times, this), 0), last);
    }
    const from = times[row];
    const to = times[row + 1];
    this.row = row;
    this.fraction = time >= to ? 1 : time <= from ? 0 : (time - from) / (to - from);
  }
}

/** Writes a whole pose: what the clip does not key is at rest. */
export function sample(pose: Float32Array, cursor: Cursor): void {
  const { base, offsets, rows, rotationCount } = cursor.table;
  cursor.seek();
  pose.set(base);
  const t = cursor.fraction;
  const rowLength = offsets.length * SLOT;
  let from = cursor.row * rowLength;
  for (let slot = 0; slot < offsets.length; slot++, from += SLOT) {
    const to = from + rowLength;
    const x = rows[from] + (rows[to] - rows[from]) * t;
    const y = rows[from + 1] + (rows[to + 1] - rows[from + 1]) * t;
    const z = rows[from + 2] + (rows[to + 2] - rows[from + 2]) * t;
    const w = rows[from + 3] + (rows[to + 3] - rows[from + 3]) * t;
    const scale = slot < rotationCount ? 1 / Math.sqrt(x * x + y * y + z * z + w * w) : 1;
    const at = offsets[slot];
    pose[at] = x * scale;
    pose[at + 1] = y * scale;
    pose[at + 2] = z * scale;
    pose[at + 3] = w * scale;
  }
  sampleCurves(pose, cursor);
}

export function sampleCurves(pose: Float32Array, cursor: Cursor): void {
  const { curves } = cursor.table;
  for (let index = 0; index < curves.length; index++) {
    sampleChannel(pose, curves[index].offset, curves[index].channel, cursor);
  }
}
