import type { Device } from "../device/device.ts";
import { FEATURE } from "../device/programs.ts";
import type { Target } from "../device/state.ts";
import { FREE_UNITS } from "../device/units.ts";
import type { Frame } from "../frame.ts";
import { BloomBuffers, FINEST_HEIGHT, type TextureTarget } from "./bloom-buffers.ts";
import { BLUR_SHADER, COMPOSITE_SHADER } from "./shaders.ts";

/** The share that each level of the blur takes from the wider ones. */
const SCATTER = 0.72;

/**
 * Has the other passes draw into a target of its own, where they also write what is too bright.
 * That is blurred, by halving and doubling it, and laid over the picture, which is otherwise as it
 * would be without bloom.
 */
export class BloomPass {
  /** By destination, as the pictures of second cameras take turns and differ in size. */
  private readonly buffers = new WeakMap<Target, BloomBuffers>();
  private destination!: Target;

  static isNeeded = (frame: Frame): boolean => (frame.outputFeatures & FEATURE.BLOOM) !== 0;

  constructor(private readonly device: Device) {}

  prepare(frame: Frame): void {
    const { width, height } = (this.destination = frame.target);
    let buffers = this.buffers.get(frame.target);
    if (buffers?.scene.width !== width || buffers.scene.height !== height) {
      buffers?.dispose();
      buffers = new BloomBuffers(this.device.state, frame.target);
      this.buffers.set(frame.target, buffers);
    }
    frame.target = buffers.scene;
  }

  draw(frame: Frame): void {
    const { gl, state, programs } = this.device;
    const buffers = this.buffers.get(this.destination)!;
    const { levels } = buffers;
    buffers.resolve();
    programs.use(BLUR_SHADER, 0);
    this.setBlur(1, 1);
    for (let at = 1; at < levels.length; at++) this.filter(levels[at - 1], levels[at]);
    for (let at = levels.length - 2; at > 0; at--) {
      this.setBlur(0.6, levels[at].height > FINEST_HEIGHT ? 1 : SCATTER);
      this.filter(levels[at + 1], levels[at]);
    }
    programs.use(COMPOSITE_SHADER, 0);
    state.blend(false);
    this.bind(FREE_UNITS[1], buffers.picture);
    gl.disable(gl.DEPTH_TEST);
    this.filter(levels[1], (frame.target = this.destination));
    gl.enable(gl.DEPTH_TEST);
  }

  private setBlur(reach: number, share: number): void {
    const { gl, state, programs } = this.device;
    gl.uniform1f(programs.locationOf("reach"), reach);
    gl.uniform1f(programs.locationOf("share"), share);
    state.blend(share < 1);
  }

  private filter(from: TextureTarget, to: Target): void {
    this.bind(FREE_UNITS[0], from);
    this.device.state.bindTarget(to);
    this.device.state.coverTarget();
  }

  private bind(unit: number, { texture }: TextureTarget): void {
    this.device.state.bindTexture(unit, texture);
    this.device.state.bindSampler(unit, null);
  }
}
