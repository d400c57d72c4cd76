import { mat4 } from "gl-matrix";
import { MATRIX } from "../../../core/math.ts";
import type { Geometry } from "../geometry/geometry.ts";
import { SharedMatrices } from "../host/blocks.ts";
import type { Culling } from "../host/mesh.ts";
import type { BakedLighting } from "../material/material-mesh.ts";
import type { Recoloring } from "../material/recoloring.ts";
import type { DrawnActor } from "./actor-snapshot.ts";

/** All that one `drawMesh` needs: one actor, or several, as they were at their draw blocks. */
export class DrawCall {
  readonly palette: SharedMatrices;
  readonly world = new SharedMatrices(MATRIX);
  readonly tint = Float32Array.of(1, 1, 1, 1);
  readonly weights: Float32Array;
  /** Along the camera's Z axis: the lowest is the farthest. */
  depth = 0.5;
  actors = 0;
  culling: Culling = "nothing";
  /** If set, the far faces are drawn first, and then the near ones with this. */
  nearCulling: Culling | null = null;
  lighting: BakedLighting | null = null;
  recoloring: Recoloring | null = null;
  /** The next crowd that waits with the same recolouring or lighting, or the next spare draw call. */
  next: DrawCall | null = null;

  constructor(
    readonly geometry: Geometry,
    paletteLength: number,
    restWeights: Float32Array,
    private readonly spares: DrawCallPool,
  ) {
    this.palette = new SharedMatrices(paletteLength);
    this.weights = restWeights.slice();
    mat4.identity(this.world);
  }

  /** One actor: skinned in model space, and placed by the model transformation. */
  setActor(actor: DrawnActor): void {
    const { palette, geometry } = this;
    const { handles } = geometry.chunk;
    const from = actor.skeleton!.palette;
    if (from.length === handles.length * MATRIX) palette.set(from);
    else {
      for (let to = 0; to < handles.length * MATRIX; to++) {
        palette[to] = from[handles[to >> 4] * MATRIX + (to & 15)];
      }
    }
    if (geometry.weightSlots.length > 0) this.weights.set(actor.skeleton!.morphWeights);
    this.world.set(actor.world);
    this.tint.set(actor.tint);
    this.actors = 1;
  }

  /** One more of a crowd. They share the model transformation, so each one's bones place it. */
  add(actor: DrawnActor): void {
    const { palette } = this;
    const { handles } = this.geometry.chunk;
    const from = actor.skeleton!.palette;
    const { world } = actor;
    const w0 = world[0],
      w1 = world[1],
      w2 = world[2];
    const w4 = world[4],
      w5 = world[5],
      w6 = world[6];
    const w8 = world[8],
      w9 = world[9],
      w10 = world[10];
    let to = this.actors++ * handles.length * MATRIX;
    for (let bone = 0; bone < handles.length; bone++) {
      for (let at = handles[bone] * MATRIX, end = at + MATRIX; at < end; at += 4, to += 4) {
        const x = from[at];
        const y = from[at + 1];
        const z = from[at + 2];
        palette[to] = w0 * x + w4 * y + w8 * z;
        palette[to + 1] = w1 * x + w5 * y + w9 * z;
        palette[to + 2] = w2 * x + w6 * y + w10 * z;
      }
      palette[to - 4] += world[12];
      palette[to - 3] += world[13];
      palette[to - 2] += world[14];
      palette[to - 1] = 1;
    }
  }

  /** Finds how far away `center` is, as the chunk's first bone moves it. */
  measureDepth(center: Float32Array, view: Float32Array): void {
    const { palette, world } = this;
    let depth = view[14];
    for (let column = 0; column < 4; column++) {
      const at = column * 4;
      const along = view[2] * world[at] + view[6] * world[at + 1] + view[10] * world[at + 2];
      let posed = column < 3 ? palette[column + 12] : 1;
      for (let axis = 0; axis < 3 && column < 3; axis++) {
        posed += palette[axis * 4 + column] * center[axis];
      }
      depth += along * posed;
    }
    this.depth = depth;
  }

  recycle(): void {
    this.actors = 0;
    this.lighting = this.recoloring = this.nearCulling = null;
    this.spares.put(this);
  }
}

/** A linked list, because an array that is emptied and filled in each frame allocates each time. */
export class DrawCallPool {
  private first: DrawCall | null = null;

  take(): DrawCall | null {
    const { first } = this;
    if (first) this.first = first.next;
    return first;
  }

  put(drawCall: DrawCall): void {
    drawCall.next = this.first;
    this.first = drawCall;
  }
}
