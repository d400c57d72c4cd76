import type { FbxDocument } from "./container/document.ts";
import { childOf, type FbxRecord, integersOf, numberOf, numbersOf } from "./container/record.ts";
import { KEY, type Keys, solveTangents, type Tangents, THIRD } from "./tangents.ts";

/** What a curve does before its first key or after its last. */
interface Extrapolation {
  /** C holds the value, K keeps the slope, R repeats, M mirrors, and A repeats and adds up. */
  readonly mode: string;
  readonly repeats: number;
}

function readExtrapolation(curve: FbxRecord, name: string): Extrapolation | undefined {
  const record = childOf(curve, name);
  if (!record) return undefined;
  const type = childOf(record, "Type")?.values[0];
  const mode = typeof type === "number" ? String.fromCharCode(type) : String(type);
  const repeats = numberOf(record, "Repetition") ?? -1;
  if (!/^[KRMA]$/.test(mode) || (repeats === 0 && mode !== "K")) return undefined;
  return { mode, repeats: repeats > 0 ? repeats : Infinity };
}

/** A key's time in seconds, for each list of ticks. Curves that share a list share the result. */
const secondsByTicks = new WeakMap<object, Float64Array>();

function secondsOf(ticks: ArrayLike<number>, ticksPerSecond: number): Float64Array {
  let seconds = secondsByTicks.get(ticks);
  if (!seconds) {
    secondsByTicks.set(ticks, (seconds = new Float64Array(ticks.length)));
    for (let key = 0, last = -Infinity; key < ticks.length; key++) {
      const time = Number.isFinite(ticks[key]) ? ticks[key] / ticksPerSecond : 0;
      seconds[key] = last = Math.max(last, time);
    }
  }
  return seconds;
}

/** One number over time. */
export class Curve implements Keys {
  readonly times: Float64Array;
  readonly values: ArrayLike<number>;

  /** The flags of all its keys together. */
  readonly anyFlags: number = 0;
  readonly before?: Extrapolation;
  readonly after?: Extrapolation;
  /** Whether it has one value at all times. */
  readonly isFlat: boolean;
  /** Keys in a row share their flags and tangent data. */
  private readonly runFlags: Int32Array;
  private spread?: Record<"flags" | "runs", number[]>;
  /** Solved on first use. A baked curve is read only at its keys. */
  private solved?: Tangents;
  /** The key that was last found. Time mostly moves on by one key or none. */
  private cursor = 0;

  constructor(
    private readonly record: FbxRecord,
    private readonly document: FbxDocument,
  ) {
    const values = (this.values = numbersOf(record, "KeyValueFloat"));
    const times = secondsOf(numbersOf(record, "KeyTime"), document.ticksPerSecond);
    const count = Math.min(times.length, values.length);
    this.times = count < times.length ? times.subarray(0, count) : times;
    this.runFlags = integersOf(record, "KeyAttrFlags");
    for (let run = 0; run < this.runFlags.length; run++) this.anyFlags |= this.runFlags[run];
    this.before = readExtrapolation(record, "Pre-Extrapolation");
    this.after = readExtrapolation(record, "Post-Extrapolation");
    let key = 1;
    while (key < count && values[key] === values[0]) key++;
    // Between equal keys, only slopes that the animator set can move the value.
    this.isFlat =
      key >= count &&
      (count < 2 || !(this.anyFlags & KEY.cubic) || this.data().every(isWeightOrZero));
  }

  get flags(): number[] {
    return this.spreadRuns().flags;
  }

  private spreadRuns(): Record<"flags" | "runs", number[]> {
    if (this.spread) return this.spread;
    const flags: number[] = [];
    const runs: number[] = [];
    const lengths = integersOf(this.record, "KeyAttrRefCount");
    for (let run = 0; flags.length < this.times.length; run++) {
      const end = Math.min(flags.length + (lengths[run] ?? Infinity), this.times.length);
      while (flags.length < end) {
        flags.push(this.runFlags[run] ?? 0);
        runs.push(run);
      }
    }
    return (this.spread = { flags, runs });
  }

  private data(): Float32Array {
    const numbers = numbersOf(this.record, "KeyAttrDataFloat");
    return this.document.hasTangentBits
      ? new Float32Array(new Int32Array(numbers).buffer)
      : numbers instanceof Float32Array
        ? numbers
        : new Float32Array(numbers);
  }

  private get tangents(): Tangents {
    return (this.solved ||= solveTangents(this, this.data(), this.spreadRuns().runs));
  }

  valueAt(time: number): number {
    if (this.isFlat) return this.values[0];
    const { times, cursor } = this;
    const last = times.length - 1;
    if (cursor < last && times[cursor + 1] === time) return this.values[++this.cursor];
    if (time < times[0]) return this.extrapolate(time, 0, this.before);
    if (time > times[last]) return this.extrapolate(time, last, this.after);
    return this.interpolate(time);
  }

  /** The last key that is not after `time`. */
  private keyAt(time: number): number {
    const { times, cursor } = this;
    if (cursor + 2 < times.length && times[cursor] <= time && time < times[cursor + 2]) {
      return (this.cursor = time < times[cursor + 1] ? cursor : cursor + 1);
    }
    let low = 0;
    for (let high = times.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (times[middle] <= time) low = middle;
      else high = middle - 1;
    }
    return (this.cursor = low);
  }

  private interpolate(time: number): number {
    const { times, values } = this;
    const key = this.keyAt(time);
    const from = values[key];
    if (time <= times[key] || key === times.length - 1) return from;
    const to = values[key + 1];
    const flag = this.flags[key];
    if (flag & KEY.constant) return flag & KEY.jumpsAtOnce ? to : from;
    const span = times[key + 1] - times[key];
    const share = (time - times[key]) / span;
    if (!(flag & KEY.cubic)) return from + (to - from) * share;
    const { inSlopes, outSlopes, inWeights, outWeights } = this.tangents;
    const outWeight = outWeights[key];
    const inWeight = inWeights[key + 1];
    return bezier(
      from,
      from + outSlopes[key] * outWeight * span,
      to - inSlopes[key + 1] * inWeight * span,
      to,
      parameterAt(share, outWeight, inWeight),
    );
  }

  private extrapolate(time: number, key: number, how: Extrapolation | undefined): number {
    const { times, values } = this;
    const last = times.length - 1;
    const span = times[last] - times[0];
    if (!how || !(span > 0)) return values[key];
    const beyond = time - times[key];
    if (how.mode === "K") {
      const { inSlopes, outSlopes } = this.tangents;
      return values[key] + beyond * (beyond < 0 ? outSlopes[key] : inSlopes[key]);
    }
    const cycles = Math.min(Math.abs(beyond) / span, how.repeats);
    const whole = Math.min(Math.floor(cycles + 1e-9), how.repeats - 1);
    const isMirrored = how.mode === "M" && whole % 2 === 0;
    const share = beyond < 0 === isMirrored ? cycles - whole : 1 - (cycles - whole);
    const gain = how.mode === "A" ? (values[last] - values[0]) * (whole + 1) : 0;
    return this.interpolate(times[0] + share * span) + Math.sign(beyond) * gain;
  }
}

const isWeightOrZero = (number: number, at: number): boolean => at % 4 > 1 || number === 0;

function bezier(a: number, b: number, c: number, d: number, t: number): number {
  const u = 1 - t;
  return u * u * (u * a + 3 * t * b) + t * t * (3 * u * c + t * d);
}

/** Where along a Bézier segment a share of its time has passed. */
function parameterAt(share: number, outWeight: number, inWeight: number): number {
  if (outWeight === THIRD && inWeight === THIRD) return share;
  let t = 0.5;
  for (let step = 0.25; step > 1e-6; step /= 2) {
    t += bezier(0, outWeight, 1 - inWeight, 1, t) < share ? step : -step;
  }
  return t;
}
