import type { Scene } from "../../world/scene.ts";
import { Device } from "./device/device.ts";
import { FEATURE } from "./device/programs.ts";
import type { Size, Target } from "./device/state.ts";
import { InstanceTable } from "./device/tables.ts";
import type { Frame } from "./frame.ts";
import { ClusterPass } from "./lights/cluster-pass.ts";
import { BackgroundPass } from "./passes/background-pass.ts";
import { DebugPass } from "./passes/debug-pass.ts";
import { GroundPass } from "./passes/ground.ts";
import { MeshDrawer } from "./passes/mesh-drawer.ts";
import { OnTopPass } from "./passes/on-top-pass.ts";
import { OpaquePass } from "./passes/opaque-pass.ts";
import type { Pass, PassType } from "./passes/pass.ts";
import { ShadowPass } from "./passes/shadow-pass.ts";
import { TransparentPass } from "./passes/transparent-pass.ts";
import { BloomPass } from "./post/bloom-pass.ts";
import { FRAME_SIZE } from "./shaders/frame.ts";
import { MODEL_SHADER } from "./shaders/surface.ts";
import { SkyPass } from "./sky/sky-pass.ts";

/** The only place that orders a picture. */
const PASSES: readonly PassType[] = [
  ClusterPass,
  ShadowPass,
  BackgroundPass,
  SkyPass,
  OpaquePass,
  GroundPass,
  TransparentPass,
  OnTopPass,
  DebugPass,
  BloomPass,
];

/** Turns a frame into a picture. It owns every object of one WebGL context. */
export class ForwardRenderer {
  readonly device: Device;
  readonly canvas = { framebuffer: null, width: 0, height: 0 };
  private readonly drawer: MeshDrawer;
  private readonly table: InstanceTable;
  /** By their place in `PASSES`: those made so far, and those that the present frame needs. */
  private readonly made: (Pass | undefined)[] = PASSES.map(() => undefined);
  private readonly needed: (Pass | undefined)[] = PASSES.map(() => undefined);

  constructor(
    readonly gl: WebGL2RenderingContext,
    report: (problem: Error) => void,
  ) {
    const { state, programs } = (this.device = new Device(gl, report));
    this.drawer = new MeshDrawer(this.device);
    this.table = new InstanceTable(state);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.polygonOffset(1, 2);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.bufferData(gl.UNIFORM_BUFFER, FRAME_SIZE * Float32Array.BYTES_PER_ELEMENT, gl.DYNAMIC_DRAW);
    programs.start(MODEL_SHADER, FEATURE.SHADED);
    gl.flush();
  }

  /** Sizes the canvas. It shrinks a size that the device cannot have. */
  resize(wanted: Size): void {
    const { gl, canvas } = this;
    const scale = Math.min(1, this.device.maxTextureSize / Math.max(wanted.width, wanted.height));
    const width = Math.max(1, Math.round(wanted.width * scale));
    const height = Math.max(1, Math.round(wanted.height * scale));
    if (gl.canvas.width !== width) gl.canvas.width = width;
    if (gl.canvas.height !== height) gl.canvas.height = height;
    canvas.width = gl.drawingBufferWidth;
    canvas.height = gl.drawingBufferHeight;
  }

  /** `unitsHigh` is the picture's height in stage units, which widths of lines are given in. */
  render(frame: Frame, scene: Scene, target: Target, unitsHigh: number): void {
    const { gl, made, needed } = this;
    const { instances, grouping } = frame.list;
    const drawsEnd = instances.used;
    const { state, programs } = this.device;
    if (frame.clears) state.counts.reset();
    programs.completeness = "complete";
    frame.update(scene, target, unitsHigh);
    try {
      grouping.writeEntries(instances);
      for (let index = 0; index < PASSES.length; index++) {
        needed[index] = PASSES[index].isNeeded(frame, scene)
          ? (made[index] ??= new PASSES[index](this.device, this.drawer))
          : undefined;
        needed[index]?.prepare?.(frame, scene);
      }
      gl.bufferSubData(gl.UNIFORM_BUFFER, 0, frame.uniforms);
      this.table.upload(instances);
    } finally {
      instances.used = drawsEnd;
    }
    this.drawer.frame = frame;
    this.drawer.instances = instances.floats;
    this.drawer.hasFog = frame.hasFog && scene.environment.on.fog;
    state.bindTarget(frame.target);
    state.depthRange(frame.worldDepthStart, 1);
    // Only from here on: what a pass makes in `prepare` is kept, and so needs its real programs.
    programs.waits = frame.waitsForShaders;
    try {
      for (let index = 0; index < PASSES.length; index++) needed[index]?.draw?.(frame, scene);
    } finally {
      programs.waits = true;
    }
  }
}
