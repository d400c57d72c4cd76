import { mat4 } from "gl-matrix";
import { MATRIX } from "../../../core/math.ts";
import { type Blocks, SharedMatrices } from "../host/blocks.ts";
import { Mesh } from "../host/mesh.ts";
import type { ProjectState } from "../host/project-state.ts";

/** Covers the picture, on the far plane. */
const TRIANGLE = [-1, -1, 1, 3, -1, 1, -1, 3, 1];
const IDENTITY = new SharedMatrices(MATRIX);
mat4.identity(IDENTITY);
const NO_CAMERA = { view: IDENTITY, projection: IDENTITY };
/** Transparent, whatever the project's global colour adds. */
const NOTHING = { OPERATION: "multiplier", RED: 0, GREEN: 0, BLUE: 0, ALPHA: -1e4 };

/**
 * Clears colour and depth by drawing over them. Simple3D's own clear block asks the GPU a question
 * and waits for the answer, which can take longer than all the rest of a frame.
 */
export class ClearPass extends Mesh {
  constructor(blocks: Blocks) {
    super(blocks);
    this.upload("XYZ positions", TRIANGLE);
    this.run("setMeshBlending", { BLENDING: "overwrite color (fastest for opaque)" });
  }

  /** The state must not be borrowed. */
  clear(state: ProjectState): void {
    state.borrow(NO_CAMERA, null);
    state.setModelMatrix(IDENTITY);
    state.setDepth("everything", true);
    state.change("setGlobalColor", NOTHING);
    this.run("drawMesh");
    this.blocks.counts.addCall();
    state.giveBack();
  }
}
