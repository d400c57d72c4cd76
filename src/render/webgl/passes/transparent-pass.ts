import type { Device } from "../device/device.ts";
import { NOT_IN_WORLD } from "../draw-list.ts";
import type { Frame } from "../frame.ts";
import type { MeshDrawer } from "./mesh-drawer.ts";
import { TransparentQueue } from "./transparent-queue.ts";

/** Draws what blends, from back to front. */
export class TransparentPass {
  private readonly queue: TransparentQueue;

  static isNeeded = ({ list }: Frame): boolean => list.draws > 0;

  constructor(
    private readonly device: Device,
    private readonly drawer: MeshDrawer,
  ) {
    this.queue = new TransparentQueue(device.meshes);
  }

  prepare({ list: { groups, instances }, view }: Frame): void {
    for (let index = 0; index < groups.length; index++) {
      if (!(groups[index].flags & NOT_IN_WORLD)) this.queue.add(groups[index], instances, view);
    }
    this.queue.writeEntries(instances);
  }

  draw(frame: Frame): void {
    if (this.queue.isEmpty) return;
    this.device.state.blend(true);
    this.queue.draw(this.drawer, frame.shadedFeatures);
  }
}
