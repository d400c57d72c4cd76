import { emptyBox, includePoints, isFlatBox } from "../../../core/box.ts";
import { MATRIX } from "../../../core/math.ts";
import { DrawCall, DrawCallPool } from "../draw/draw-call.ts";
import type { Blocks } from "../host/blocks.ts";
import { paletteSize } from "../host/bone-limit.ts";
import { posedNormals } from "../material/shading.ts";
import type { Chunk } from "./chunk.ts";
import { Geometry } from "./geometry.ts";
import { morphedPositions } from "./morphing.ts";

/** Copies cost memory and time to upload, so a crowd's geometry stops at about this size. */
const MAX_CROWD_VERTICES = 65535;
const MAX_COPIES = 32;

/** A model's default pose. */
export interface RestPose {
  readonly palette: Float32Array;
  readonly morphWeights: Float32Array;
}

/** A chunk in Simple3D: once for one actor, and on demand several times over for a crowd. */
export class ChunkGeometry {
  readonly single: Geometry;
  readonly normals: Float32Array;
  /** The centre of the unposed vertices. */
  readonly center: Float32Array;
  /** Whether one of its faces can lie in front of another. */
  readonly mayCoverItself: boolean;
  /** How many actors one call can draw. */
  readonly crowdSize: number;
  /** How many actors could have joined a crowd in the batcher's pass number `pass`. */
  drawnInPass = 0;
  pass = -1;
  private crowdGeometry: Geometry | undefined;
  private readonly spareSingles = new DrawCallPool();
  private readonly spareCrowds = new DrawCallPool();

  constructor(
    private readonly blocks: Blocks,
    readonly chunk: Chunk,
    readonly rest: RestPose,
    private readonly boneLimit: number,
  ) {
    const { handles, vertices } = chunk;
    this.single = new Geometry(blocks, chunk, 1, rest.morphWeights);
    this.normals = posedNormals(chunk, rest.palette);
    const points = new Float32Array(vertices.length * 3);
    const box = includePoints(emptyBox(), morphedPositions(points, chunk, rest.morphWeights));
    this.center = Float32Array.from([0, 1, 2], (axis) => (box[axis] + box[axis + 3]) / 2);
    const isRigid = handles.length === 1 && this.single.weightSlots.length === 0;
    this.mayCoverItself = chunk.merged.mode === "triangles" && !(isRigid && isFlatBox(box));
    const fit = Math.min(boneLimit / handles.length, MAX_CROWD_VERTICES / vertices.length);
    this.crowdSize = Math.max(1, Math.min(MAX_COPIES, Math.floor(fit)));
  }

  get crowd(): Geometry {
    const { blocks, chunk, crowdSize, rest } = this;
    return (this.crowdGeometry ??= new Geometry(blocks, chunk, crowdSize, rest.morphWeights));
  }

  /** An empty draw call, which returns to its pool once it is issued. */
  drawCall(geometry: Geometry): DrawCall {
    const spares = geometry === this.single ? this.spareSingles : this.spareCrowds;
    const bones = this.chunk.handles.length * geometry.copies;
    return (
      spares.take() ??
      new DrawCall(
        geometry,
        paletteSize(bones, this.boneLimit) * MATRIX,
        this.rest.morphWeights,
        spares,
      )
    );
  }

  dispose(): void {
    this.single.dispose();
    this.crowdGeometry?.dispose();
  }
}
