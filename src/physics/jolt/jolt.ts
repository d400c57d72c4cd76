import type { quat, ReadonlyQuat, ReadonlyVec3, vec3 } from "gl-matrix";
import type JoltTypes from "jolt-physics/wasm";
import createJolt from "jolt-physics/wasm";

export type { JoltTypes };

/** Jolt's classes and constants, once `startJolt` has settled. Its objects are freed by hand. */
export let Jolt: typeof JoltTypes;

let starting: Promise<void> | undefined;
let vector: JoltTypes.Vec3;
let point: JoltTypes.RVec3;
let rotation: JoltTypes.Quat;

export const hasJolt = (): boolean => Jolt !== undefined;

/** Starts Jolt, once for the page. `wasm` gives the bytes of jolt-physics.wasm.wasm. */
export function startJolt(wasm: () => BufferSource): Promise<void> {
  return (starting ??= new Promise<typeof JoltTypes>((resolve, reject) => {
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ): void =>
      void WebAssembly.instantiate(wasm(), imports).then(({ instance }) => done(instance), reject);
    createJolt({ instantiateWasm }).then(resolve, reject);
  }).then((started) => {
    vector = new started.Vec3();
    point = new started.RVec3();
    rotation = new started.Quat();
    Jolt = started;
  }));
}

// Each of these three gives the same object every time, so one call can take only one of each.

export function toVec3(from: ReadonlyVec3): JoltTypes.Vec3 {
  write(vector, from[0], from[1], from[2], from[2]);
  return vector;
}

export function toPoint(from: ReadonlyVec3): JoltTypes.RVec3 {
  write(point, from[0], from[1], from[2], from[2]);
  return point;
}

export function toQuat(from: ReadonlyQuat): JoltTypes.Quat {
  write(rotation, from[0], from[1], from[2], from[3]);
  return rotation;
}

// These use Jolt's memory directly, which saves a call into WebAssembly for each number.

function write(to: object, x: number, y: number, z: number, w: number): void {
  const floats = Jolt.HEAPF32;
  const at = Jolt.getPointer(to) >> 2;
  floats[at] = x;
  floats[at + 1] = y;
  floats[at + 2] = z;
  floats[at + 3] = w;
}

export function readVec3<Out extends vec3>(out: Out, from: JoltTypes.Vec3 | JoltTypes.RVec3): Out {
  const at = Jolt.getPointer(from) >> 2;
  for (let axis = 0; axis < 3; axis++) out[axis] = Jolt.HEAPF32[at + axis];
  return out;
}

export function readQuat<Out extends quat>(out: Out, from: JoltTypes.Quat): Out {
  const at = Jolt.getPointer(from) >> 2;
  for (let axis = 0; axis < 4; axis++) out[axis] = Jolt.HEAPF32[at + axis];
  return out;
}

/** An item of one of Jolt's arrays. Written plainly, the build would take it for Array's `at`. */
export const itemOf = <Item>(array: { at(index: number): Item }, index: number): Item =>
  array.at.call(array, index);

/** Gives what `use` gives, and frees the object. */
export function freeAfter<Owned, Result>(owned: Owned, use: (owned: Owned) => Result): Result {
  try {
    return use(owned);
  } finally {
    Jolt.destroy(owned);
  }
}
