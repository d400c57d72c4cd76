import type { Scene } from "../../../world/scene.ts";
import { FEATURE } from "../device/programs.ts";
import { type DrawList, FADED, ON_TOP } from "../draw-list.ts";
import { QuadDrawer } from "../effects/quad-drawer.ts";
import type { Frame } from "../frame.ts";
import { FRAME_AT } from "../shaders/frame.ts";
import { GroupPass } from "./group-pass.ts";
import { TransparentQueue } from "./transparent-queue.ts";

const TO_SCREEN_BYTE = FRAME_AT.toScreen * Float32Array.BYTES_PER_ELEMENT;

/**
 * Draws the actors that are on top, with their particles and billboards, in the nearest part of the
 * depth range, which the world has left free. Clearing depth instead would spoil a picture that later
 * steps add to.
 */
export class OnTopPass extends GroupPass {
  private readonly queue = new TransparentQueue(this.device.meshes);
  private quads?: QuadDrawer;

  static isNeeded = ({ worldDepthStart }: Frame): boolean => worldDepthStart > 0;

  prepare(frame: Frame, scene: Scene): void {
    const { list, view } = frame;
    const { groups, instances } = list;
    for (let index = 0; index < groups.length; index++) {
      if (groups[index].flags & ON_TOP) this.queue.add(groups[index], instances, view);
    }
    if (QuadDrawer.isNeeded(frame, scene)) {
      (this.quads ??= new QuadDrawer(this.device, true)).prepare(frame, scene);
      this.queue.addOthers(this.quads);
    }
    this.queue.writeEntries(instances);
  }

  draw(frame: Frame, { environment }: Scene): void {
    const { gl, state } = this.device;
    const { list, shadedFeatures } = frame;
    state.depthRange(0, frame.worldDepthStart);
    gl.bufferSubData(gl.UNIFORM_BUFFER, TO_SCREEN_BYTE, frame.toScreenOnTop);
    this.drawOpaque(list, shadedFeatures);
    if (environment.on.outlines) this.drawOpaque(list, FEATURE.OUTLINE | frame.outputFeatures);
    state.blend(true);
    this.queue.draw(this.drawer, shadedFeatures);
  }

  private drawOpaque({ groups }: DrawList, pass: number): void {
    for (let index = 0; index < groups.length; index++) {
      if ((groups[index].flags & (ON_TOP | FADED)) === ON_TOP) this.drawGroup(groups[index], pass);
    }
  }
}
