// Works out the Bézier handles of a curve's cubic keys from what the file says of each key.

/** The bits of a key's flags. */
export const KEY = {
  constant: 0x2,
  cubic: 0x8,
  /** On a constant key: the value jumps at once, and not at the next key. */
  jumpsAtOnce: 0x100,
  tcb: 0x200,
  userTangent: 0x400,
  flatBesideEqual: 0x1000,
  timeIndependent: 0x2000,
  neverOvershoots: 0x4000,
  weightedOut: 0x1000000,
  weightedNextIn: 0x2000000,
};

export const THIRD = 1 / 3;

const asFloat = new Float32Array(1);
const asBits = new Uint32Array(asFloat.buffer);

export interface Keys {
  readonly times: Float64Array;
  readonly values: ArrayLike<number>;
  readonly flags: readonly number[];
}

/** A weight is the share of the time to the neighbouring key that a handle spans. */
export type Tangents = Record<"inSlopes" | "outSlopes" | "inWeights" | "outWeights", number[]>;

/** `data` has four numbers for each run of keys, and `runs` says which run each key is in. */
export function solveTangents(keys: Keys, data: Float32Array, runs: readonly number[]): Tangents {
  const { times, flags } = keys;
  const count = times.length;

  const tangents: Tangents = {
    inSlopes: Array<number>(count + 1).fill(0),
    outSlopes: Array<number>(count).fill(0),
    inWeights: Array<number>(count + 1).fill(THIRD),
    outWeights: Array<number>(count).fill(THIRD),
  };
  const { inSlopes, outSlopes, inWeights, outWeights } = tangents;
  for (let key = 0; key < count; key++) {
    const flag = flags[key];
    const at = runs[key] * 4;
    if (flag & KEY.constant) continue;
    if (!(flag & KEY.cubic) || at + 4 > data.length) {
      outSlopes[key] = inSlopes[key + 1] = chord(keys, key) ?? 0;
      continue;
    }
    // The third number is two 16-bit weights, in ten-thousandths.
    const third = (asFloat[0] = data[at + 2]);
    if (flag & KEY.weightedOut) outWeights[key] = (asBits[0] & 0xffff) / 1e4;
    if (flag & KEY.weightedNextIn) inWeights[key + 1] = (asBits[0] >>> 16) / 1e4;
    const first = data[at];
    const second = data[at + 1];
    if (flag & KEY.tcb) {
      const [before, after] = [chord(keys, key - 1), chord(keys, key)];
      const share = (1 - first) * (before === undefined || after === undefined ? 1 : 0.5);
      const [back, ahead] = [(before ?? 0) * (1 + third), (after ?? 0) * (1 - third)];
      inSlopes[key] = share * (back * (1 - second) + ahead * (1 + second));
      outSlopes[key] = share * (back * (1 + second) + ahead * (1 - second));
      continue;
    }
    if (flag & KEY.userTangent) outSlopes[key] = first;
    else {
      // In the place of its slopes, an automatic key has how far they lean to one side.
      const inBias = -inSlopes[key];
      inSlopes[key] = automaticSlope(keys, tangents, key, key > 0 ? inBias : first);
      const isUnified = flag & KEY.timeIndependent || first === inBias || key === count - 1;
      outSlopes[key] = isUnified ? inSlopes[key] : automaticSlope(keys, tangents, key, first);
    }
    inSlopes[key + 1] = second;
  }
  return tangents;
}

/** The slope of the straight line from a key to the next, if there is one. */
function chord({ times, values }: Keys, key: number): number | undefined {
  if (key < 0 || key + 1 >= times.length) return undefined;
  const span = times[key + 1] - times[key];
  return span > 0 ? (values[key + 1] - values[key]) / span : undefined;
}

/** `bias` is in percent. Past 500, it also adds a slope of its own. */
function automaticSlope(keys: Keys, tangents: Tangents, key: number, bias: number): number {
  const { times, values } = keys;
  const flag = keys.flags[key];
  const before = chord(keys, key - 1);
  const after = chord(keys, key);
  if (flag & KEY.flatBesideEqual && (before === 0 || after === 0)) return 0;
  const lean = flag & KEY.timeIndependent ? 0 : Math.abs(bias) / 100;
  const extra = 40 * Math.max(0, lean - 5) ** 2;
  if (before === undefined || after === undefined) {
    return flag & KEY.neverOvershoots ? 0 : (before ?? after ?? 0) + extra * Math.sign(bias);
  }

  const span = times[key + 1] - times[key - 1];
  let slope = (values[key + 1] - values[key - 1]) / span;
  if (!(flag & KEY.timeIndependent)) {
    slope = (before + after) / 2;
    const gap = (bias > 0 ? after : before) - slope;
    slope += gap * lean + extra * Math.sign(Math.abs(gap) > 1e-5 ? gap : bias);
  }
  if (!(flag & KEY.neverOvershoots)) return slope;
  const sign = slope < 0 ? -1 : 1;
  const steepest = Math.min(
    (sign * before) / tangents.inWeights[key],
    (sign * after) / tangents.outWeights[key],
  );
  return steepest > 0 ? sign * Math.min(sign * slope, steepest) : 0;
}
