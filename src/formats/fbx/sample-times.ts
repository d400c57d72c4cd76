import type { Properties } from "./container/document.ts";
import type { Curve } from "./curve.ts";
import { KEY } from "./tangents.ts";

/** Frames a second for each `TimeMode`. The file gives the rate of mode 14 itself. */
const FRAME_RATES = [30, 120, 100, 60, 50, 48, 30, 30, 29.97, 29.97, 25, 24, 1000, 23.976];
const MIN_SAMPLE_RATE = 48;
const MAX_SAMPLE_RATE = 120;
/** Very long takes are sampled more coarsely between their keys. */
const MAX_GRID_SAMPLES = 8000;
/** Keys that are this close were baked by the exporter, and a straight line joins them. */
const BAKED_GAP = 1 / 20;
/** How long a jump takes, in seconds. */
const JUMP = 0.0005;

/** A whole multiple of the file's frame rate, so that every frame is a sample. */
export function sampleRateOf(settings: Properties): number {
  const frames =
    FRAME_RATES[settings.number("TimeMode", 0)] ?? settings.number("CustomFrameRate", 30);
  const rate = frames >= 1 && frames <= MAX_SAMPLE_RATE ? frames : 30;
  return rate * Math.ceil(MIN_SAMPLE_RATE / rate - 0.01);
}

export interface SampleTimes {
  /** In the file's time. */
  readonly inFile: readonly number[];
  /** From the take's start, and always rising. */
  readonly inClip: Float32Array;
}

/**
 * Chooses when to sample curves so that straight lines between the samples follow them: at their
 * keys, on both sides of each jump, and on one grid for the whole take where keys are far apart.
 */
export class TimeChooser {
  private readonly step: number;
  /** For curves without jumps that have the same keys, as most of a baked take's do. */
  private readonly known = [0, 1].map(() => new Map<Float64Array | undefined, SampleTimes>());

  constructor(
    private readonly start: number,
    private readonly end: number,
    rate: number,
  ) {
    this.step = Math.ceil(((end - start) * rate + 1) / MAX_GRID_SAMPLES) / rate;
  }

  /** `isStraight` says that the result changes evenly while its curves do. */
  choose(curves: readonly Curve[], isStraight: boolean): SampleTimes {
    const keys: Float64Array | undefined = curves[0]?.times;
    const bends =
      curves.length > 0 &&
      (!isStraight ||
        curves.some((each) => each.anyFlags & KEY.cubic || each.before || each.after));
    const isShared = curves.every((each) => each.times === keys && !(each.anyFlags & KEY.constant));
    const known = isShared ? this.known[Number(bends)] : undefined;
    const times = known?.get(keys) ?? this.fill(this.keyTimes(curves), bends);
    known?.set(keys, times);
    return times;
  }

  private keyTimes(curves: readonly Curve[]): Float64Array {
    const { start, end } = this;
    const found = [start, end];
    const add = (time: number): unknown => time > start && time < end && found.push(time);
    let previous: Float64Array | undefined;
    for (const curve of curves) {
      const { times, values } = curve;
      if (times !== previous) for (let key = 0; key < times.length; key++) add(times[key]);
      const flags = curve.anyFlags & KEY.constant ? curve.flags : [];
      for (let key = 0; key < flags.length; key++) {
        if (!(flags[key] & KEY.constant) || values[key] === values[key + 1]) continue;
        add(flags[key] & KEY.jumpsAtOnce ? times[key] + JUMP : times[key + 1] - JUMP);
      }
      previous = times;
    }
    return new Float64Array(found).sort();
  }

  private fill(keys: Float64Array, bends: boolean): SampleTimes {
    const { start, step } = this;
    const inFile = [start];
    const inClip = [0];
    const add = (time: number): void => {
      const rounded = Math.fround(time - start);
      if (rounded <= inClip[inClip.length - 1]) return;
      inFile.push(time);
      inClip.push(rounded);
    };
    for (let key = 1; key < keys.length; key++) {
      if (bends && keys[key] - keys[key - 1] > BAKED_GAP) {
        const first = Math.ceil((keys[key - 1] - start) / step + 0.1);
        const last = Math.floor((keys[key] - start) / step - 0.1);
        for (let sample = first; sample <= last; sample++) add(start + sample * step);
      }
      add(keys[key]);
    }
    return { inFile, inClip: new Float32Array(inClip) };
  }
}
