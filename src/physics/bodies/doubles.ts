// gl-matrix's functions meet arrays of so many kinds that V8 boxes each number that they read.
// These meet only one kind, and are for what is done to every body in every frame.

export function copy(out: Float64Array, from: Float64Array): void {
  for (let at = 0; at < out.length; at++) out[at] = from[at];
}

export function equals(a: Float64Array, b: Float64Array): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
