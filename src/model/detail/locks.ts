// The vertices that no level may remove, because a crack would open there.
import { emptyBox, includePoints } from "../../core/box.ts";
import type { Primitive } from "../model.ts";
import { weld } from "./weld.ts";

/** How near to a side of the box a vertex on it is, as a share of the box's width. */
const ON_SIDE = 1e-4;

/** For each primitive, 1 at the vertices where another primitive has one too. */
export function sharedVertices(primitives: readonly Primitive[]): Uint8Array[] {
  let count = 0;
  const starts = primitives.map(({ positions }) => {
    count += positions.length / 3;
    return count - positions.length / 3;
  });
  const all = new Float32Array(count * 3);
  primitives.forEach(({ positions }, at) => all.set(positions, starts[at] * 3));
  const places = weld([all], count);
  const [NOBODY, SEVERAL] = [-1, -2];
  const owners = new Int32Array(count).fill(NOBODY);
  primitives.forEach(({ indices }, owner) => {
    for (const vertex of indices) {
      const place = places[starts[owner] + vertex];
      owners[place] = owners[place] === NOBODY || owners[place] === owner ? owner : SEVERAL;
    }
  });
  return starts.map((start, at) =>
    Uint8Array.from(places.subarray(start, starts[at + 1]), (place) =>
      Number(owners[place] === SEVERAL),
    ),
  );
}

/** Sets `locks` where the surface meets a side of its box, as a tile meets the next one. */
export function lockBoxEdges({ positions, indices }: Primitive, locks: Uint8Array): void {
  const box = includePoints(emptyBox(), positions);
  box.forEach((side, number) => {
    const axis = number % 3;
    const margin = ON_SIDE * (box[axis + 3] - box[axis]);
    const isOn = (corner: number): boolean =>
      Math.abs(positions[indices[corner] * 3 + axis] - side) <= margin;
    for (let first = 0; first < indices.length; first += 3) {
      if (isOn(first) && isOn(first + 1) && isOn(first + 2)) continue;
      for (let corner = first; corner < first + 3; corner++)
        if (isOn(corner)) locks[indices[corner]] = 1;
    }
  });
}
