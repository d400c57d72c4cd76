import { mat4 } from "gl-matrix";
import { groundModel } from "../../../model/shapes.ts";
import type { View } from "../../../world/camera/view.ts";
import type { Environment } from "../../../world/environment/environment.ts";
import { InstanceGroup } from "../draw-list.ts";
import { type InstanceBuffer, TEXEL } from "../resources/instance-buffer.ts";

const PALETTE = mat4.create() as Float32Array;
const NO_WEIGHTS = new Float32Array(0);

/** A disc that follows the camera and reaches past what it can see. */
export class Ground {
  readonly group: InstanceGroup;
  private readonly world = mat4.create() as Float32Array;
  private readonly tint = Float32Array.of(1, 1, 1, 1);

  constructor() {
    const model = groundModel();
    this.group = new InstanceGroup(model, model, Uint8Array.of(1), 0);
    this.group.count = 1;
  }

  addInstance(
    instances: InstanceBuffer,
    { color, height }: Environment["ground"],
    view: View,
  ): void {
    const { world, tint } = this;
    world[0] = world[5] = world[10] = Math.min(2 * view.far, 1e5 * view.focusDistance);
    world[12] = view.position[0];
    world[13] = height;
    world[14] = view.position[2];
    tint.set(color);
    this.group.texels[0] = instances.add(world, tint, PALETTE, NO_WEIGHTS) / TEXEL;
  }
}
