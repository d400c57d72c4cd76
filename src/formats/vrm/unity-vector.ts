import type { Vector3 } from "../../core/math.ts";
import type { Entry } from "../gltf/container/entry.ts";

/** VRM 0 leaves the vectors of its own data in Unity's axes, where Z runs the other way. */
export function readUnityVector(owner: Entry, key: string, fallback: Vector3): Vector3 {
  const vector = owner.child(key);
  if (!vector) return fallback;
  return [vector.number("x", 0), vector.number("y", 0), 0 - vector.number("z", 0)];
}
