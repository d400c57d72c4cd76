import { type Blocks, LIST, SECOND_LIST } from "../host/blocks.ts";
import type { BlockArguments } from "../host/host.ts";
import { Mesh, repeat } from "../host/mesh.ts";
import type { Chunk } from "./chunk.ts";
import { influencesOf } from "./influences.ts";
import { morphedPositions, sameWeights, weightSlotsOf } from "./morphing.ts";

const POSITIONS = "XYZ positions";

/** A chunk's shape in Simple3D, once or several times over. Each copy has bones of its own. */
export class Geometry extends Mesh {
  readonly weightSlots: Int32Array;
  private readonly uploadedWeights: Float32Array;
  private readonly morphed: Float32Array;
  private readonly positionArguments: BlockArguments;

  constructor(
    blocks: Blocks,
    readonly chunk: Chunk,
    readonly copies: number,
    restWeights: Float32Array,
  ) {
    super(blocks);
    const { vertices, indices, handles, runs, merged } = chunk;
    this.weightSlots = weightSlotsOf(chunk);
    this.uploadedWeights = restWeights.slice();
    const morphing = runs.reduce((end, run) => (run.targets.length > 0 ? run.end : end), 0);
    this.morphed = new Float32Array(morphing * 3);
    this.positionArguments = { NAME: this.name, PROPERTY: POSITIONS, SRCLIST: LIST };

    if (morphing > 0) this.run("setBufferUsageHint", { USAGE: "frequently partially" });
    const positions = morphedPositions(new Float32Array(vertices.length * 3), chunk, restWeights);
    this.upload(POSITIONS, repeat(positions, copies));
    const { count, bones, weights } = influencesOf(chunk);
    this.run(
      "setMeshWeights",
      { INDICES: LIST, WEIGHTS: SECOND_LIST, COUNT: count },
      renumber(bones, copies, handles.length, 0),
      repeat(weights, copies),
    );
    this.run("setMeshIndices", { INDICES: LIST }, renumber(indices, copies, vertices.length, 1));
    if (merged.mode !== "triangles") this.run("setMeshPrimitives", { PRIMITIVES: merged.mode });
    // From here on, an upload overwrites the first vertices and leaves the rest.
    this.run("setMeshUploadOffset", { OFFSET: 1 });
  }

  /** For a geometry of one copy. */
  morph(weights: Float32Array): void {
    if (sameWeights(this.weightSlots, weights, this.uploadedWeights)) return;
    this.uploadedWeights.set(weights);
    const positions = morphedPositions(this.morphed, this.chunk, weights);
    this.blocks.run("setMeshInterleaved", this.positionArguments, positions);
  }
}

/** Numbers counted from `first`, and `step` higher in each further copy. */
function renumber(
  numbers: Uint8Array | Uint32Array,
  copies: number,
  step: number,
  first: number,
): Uint32Array {
  const all = new Uint32Array(numbers.length * copies);
  for (let copy = 0, to = 0; copy < copies; copy++) {
    for (let at = 0; at < numbers.length; at++) all[to++] = numbers[at] + first + copy * step;
  }
  return all;
}
