import { type InstanceBuffer, ROW, TABLE_WIDTH } from "../resources/instance-buffer.ts";
import type { State } from "./state.ts";
import { UNIT } from "./units.ts";

/** A float texture for a vertex shader to read by texel. It is left ready to be written to. */
export function createTable(state: State, unit: number, rows: number): WebGLTexture {
  const { gl } = state;
  const texture = gl.createTexture();
  state.editTexture(unit, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, TABLE_WIDTH, rows);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  return texture;
}

export function writeTable(gl: WebGL2RenderingContext, floats: Float32Array, rows: number): void {
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, TABLE_WIDTH, rows, gl.RGBA, gl.FLOAT, floats);
}

/** The instance buffer, on the GPU. */
export class InstanceTable {
  private texture: WebGLTexture | null = null;
  private rows = 0;

  constructor(private readonly state: State) {}

  upload({ floats, used }: InstanceBuffer): void {
    const { state } = this;
    if (used === 0) return;
    if (this.rows * ROW < floats.length) {
      state.gl.deleteTexture(this.texture);
      this.rows = floats.length / ROW;
      this.texture = createTable(state, UNIT.instances, this.rows);
    }
    state.editTexture(UNIT.instances, this.texture);
    writeTable(state.gl, floats, Math.ceil(used / ROW));
  }
}
