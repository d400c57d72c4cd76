// AssemblyScript: sample.ts, blend.ts and local-to-model.ts again, four numbers at a time.
// Pointers and strides are in bytes.

const SLOT: usize = 16;
const NODE: usize = 48;
const ROTATION: usize = 16;
const SCALE: usize = 32;
const MATRIX: usize = 64;

function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

function lerp(from: v128, to: v128, t: v128): v128 {
  return add(from, mul(f32x4.sub(to, from), t));
}

/** In every lane. */
function dot(a: v128, b: v128): v128 {
  const products = mul(a, b);
  const pairs = add(products, v128.shuffle<f32>(products, products, 1, 0, 3, 2));
  return add(pairs, v128.shuffle<f32>(pairs, pairs, 2, 3, 0, 1));
}

function normalize(q: v128): v128 {
  return f32x4.div(q, f32x4.sqrt(dot(q, q)));
}

function lane0(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 0, 0, 0, 0);
}

function lane1(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 1, 1, 1, 1);
}

function lane2(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 2, 2, 2, 2);
}

function sum(x: v128, a: v128, y: v128, b: v128, z: v128, c: v128): v128 {
  return add(add(mul(x, a), mul(y, b)), mul(z, c));
}

/** The columns x, y and z, weighted by the three numbers at `by`. */
function combineAt(x: v128, y: v128, z: v128, by: usize): v128 {
  return sum(x, v128.load32_splat(by), y, v128.load32_splat(by, 4), z, v128.load32_splat(by, 8));
}

/** `table` is the base pose, then the slots' offsets padded to a whole slot, then the rows. */
export function sample(
  pose: usize,
  poseLength: usize,
  table: usize,
  slotCount: usize,
  rotationCount: usize,
  row: usize,
  fraction: f32,
): void {
  for (let at: usize = 0; at < poseLength; at += SLOT) v128.store(pose + at, v128.load(table + at));
  const offsets = table + poseLength;
  const rowLength = slotCount * SLOT;
  const t = f32x4.splat(fraction);
  let from = offsets + ((slotCount + 3) >> 2) * SLOT + row * rowLength;
  for (let slot: usize = 0; slot < slotCount; slot++, from += SLOT) {
    let value = lerp(v128.load(from), v128.load(from + rowLength), t);
    if (slot < rotationCount) value = normalize(value);
    v128.store(pose + (load<usize>(offsets + (slot << 2)) << 2), value);
  }
}

/** The series' nth and next terms, each for both of slerp's factors. */
function terms(squared: v128, n: f32): v128 {
  const ns = f32x4(n, n, n + 1, n + 1);
  return f32x4.div(f32x4.sub(squared, mul(ns, ns)), mul(ns, add(add(ns, ns), f32x4.splat(1))));
}

/** From the coefficients of d to the n − 1 and to the n, those of the next two powers. */
function nextPair(pair: v128, squared: v128, n: f32): v128 {
  return mul(pair, mul(terms(squared, n), terms(squared, n + 1)));
}

export function blend(
  pose: usize,
  other: usize,
  firstNode: usize,
  endNode: usize,
  weight: f32,
): void {
  const t = f32x4.splat(weight);
  const one = f32x4.splat(1);
  const shares = f32x4(1 - weight, weight, 1 - weight, weight);
  const squared = mul(shares, shares);
  // The series as a polynomial in d, with even powers in two lanes and odd ones in the others.
  const first = mul(shares, v128.shuffle<f32>(one, terms(squared, 1), 0, 1, 4, 5));
  const second = nextPair(first, squared, 1);
  const third = nextPair(second, squared, 3);
  const fourth = nextPair(third, squared, 5);
  const fifth = nextPair(fourth, squared, 7);
  const sixth = nextPair(fifth, squared, 9);
  for (let at = firstNode * NODE; at < endNode * NODE; at += NODE) {
    const own = pose + at;
    const theirs = other + at;
    v128.store(own, lerp(v128.load(own), v128.load(theirs), t));
    v128.store(own, lerp(v128.load(own, SCALE), v128.load(theirs, SCALE), t), SCALE);
    const from = v128.load(own, ROTATION);
    const cosine = dot(from, v128.load(theirs, ROTATION));
    const to = v128.xor(v128.load(theirs, ROTATION), v128.and(cosine, f32x4.splat(-0.0)));
    const d = f32x4.sub(f32x4.abs(cosine), one);
    const dd = mul(d, d);
    let rest = second;
    // Four terms are enough for all but wide turns.
    if (f32x4.extract_lane(d, 0) < -0.2) {
      rest = add(
        rest,
        mul(dd, add(third, mul(dd, add(fourth, mul(dd, add(fifth, mul(dd, sixth))))))),
      );
    }
    const halves = add(first, mul(dd, rest));
    const factors = add(halves, mul(d, v128.shuffle<f32>(halves, halves, 2, 3, 2, 3)));
    const mixed = add(mul(from, lane0(factors)), mul(to, lane1(factors)));
    v128.store(own, normalize(mixed), ROTATION);
  }
}

/** An identity matrix lies just before `matrices`, where the parent -1 points. */
export function localToModel(
  matrices: usize,
  pose: usize,
  parents: usize,
  firstNode: usize,
  endNode: usize,
): void {
  for (let node = firstNode; node < endNode; node++) {
    const at = pose + node * NODE;
    const q = v128.load(at, ROTATION);
    const twice = add(q, q);
    const yzx = v128.shuffle<f32>(q, q, 1, 2, 0, 3);
    const squares = mul(q, twice);
    // The rotation matrix's diagonal (xx, yy, zz), and the entries (xy, yz, zx) and (yx, zy, xz).
    const diagonal = f32x4.sub(
      f32x4.sub(f32x4.splat(1), v128.shuffle<f32>(squares, squares, 1, 2, 0, 3)),
      v128.shuffle<f32>(squares, squares, 2, 0, 1, 3),
    );
    const symmetric = mul(twice, yzx);
    const skew = mul(
      v128.shuffle<f32>(twice, twice, 2, 0, 1, 3),
      v128.shuffle<f32>(q, q, 3, 3, 3, 3),
    );
    const ahead = add(symmetric, skew);
    const behind = f32x4.sub(symmetric, skew);

    const parent = matrices + load<usize>(parents + (node << 2)) * MATRIX;
    const x = v128.load(parent);
    const y = v128.load(parent, 16);
    const z = v128.load(parent, 32);
    const out = matrices + node * MATRIX;
    const xAxis = sum(x, lane0(diagonal), y, lane0(ahead), z, lane2(behind));
    const yAxis = sum(x, lane0(behind), y, lane1(diagonal), z, lane1(ahead));
    const zAxis = sum(x, lane2(ahead), y, lane1(behind), z, lane2(diagonal));
    v128.store(out, mul(xAxis, v128.load32_splat(at, SCALE)));
    v128.store(out, mul(yAxis, v128.load32_splat(at, SCALE + 4)), 16);
    v128.store(out, mul(zAxis, v128.load32_splat(at, SCALE + 8)), 32);
    v128.store(out, add(combineAt(x, y, z, at), v128.load(parent, 48)), 48);
  }
}

export function skin(
  palette: usize,
  matrices: usize,
  nodes: usize,
  inverseBinds: usize,
  count: usize,
): void {
  for (let bone: usize = 0; bone < count; bone++) {
    const node = matrices + load<usize>(nodes + (bone << 2)) * MATRIX;
    const x = v128.load(node);
    const y = v128.load(node, 16);
    const z = v128.load(node, 32);
    const bind = inverseBinds + bone * MATRIX;
    const out = palette + bone * MATRIX;
    v128.store(out, combineAt(x, y, z, bind));
    v128.store(out, combineAt(x, y, z, bind + 16), 16);
    v128.store(out, combineAt(x, y, z, bind + 32), 32);
    v128.store(out, add(combineAt(x, y, z, bind + 48), v128.load(node, 48)), 48);
  }
}
