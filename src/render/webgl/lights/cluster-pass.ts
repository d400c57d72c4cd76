import type { Device } from "../device/device.ts";
import { FEATURE } from "../device/programs.ts";
import { UNIT } from "../device/units.ts";
import type { Frame } from "../frame.ts";
import { FRAME_AT } from "../shaders/frame.ts";
import { MASK_WORDS, MASKS_AT, MAX_UNIFORM_LIGHTS, SLABS } from "../shaders/punctual-lights.ts";
import { LightClusters } from "./light-clusters.ts";

const TEXELS = MASKS_AT + (3 * SLABS * MASK_WORDS) / 4;

/** Uploads the light table, for more lights than are worth trying at every pixel. */
export class ClusterPass {
  private readonly words = new Uint32Array(TEXELS * 4);
  private readonly floats = new Float32Array(this.words.buffer);
  private readonly clusters = new LightClusters(this.words.subarray(MASKS_AT * 4));
  private readonly texture: WebGLTexture;

  static isNeeded = ({ lights }: Frame): boolean => lights.count > MAX_UNIFORM_LIGHTS;

  constructor(private readonly device: Device) {
    const { gl, state } = device;
    state.editTexture(UNIT.lightTable, (this.texture = gl.createTexture()));
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32UI, TEXELS, 1);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  }

  prepare(frame: Frame): void {
    const { words, clusters } = this;
    const { gl, state } = this.device;
    this.floats.set(frame.lights.floats);
    clusters.assign(frame.lights, frame.view);
    frame.uniforms.set(clusters.slices, FRAME_AT.slices);
    frame.shadedFeatures |= FEATURE.CLUSTERED_LIGHTS;
    state.editTexture(UNIT.lightTable, this.texture);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, TEXELS, 1, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words);
  }
}
