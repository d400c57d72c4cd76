import type { Scene } from "../../../world/scene.ts";
import type { Device } from "../device/device.ts";
import { NOT_IN_WORLD } from "../draw-list.ts";
import { QuadDrawer } from "../effects/quad-drawer.ts";
import type { Frame } from "../frame.ts";
import type { MeshDrawer } from "./mesh-drawer.ts";
import { TransparentQueue } from "./transparent-queue.ts";

/** Draws what blends, from back to front. */
export class TransparentPass {
  private readonly queue: TransparentQueue;
  private quads?: QuadDrawer;

  static isNeeded = (frame: Frame, scene: Scene): boolean =>
    frame.list.draws > 0 || QuadDrawer.isNeeded(frame, scene);

  constructor(
    private readonly device: Device,
    private readonly drawer: MeshDrawer,
  ) {
    this.queue = new TransparentQueue(device.meshes);
  }

  prepare(frame: Frame, scene: Scene): void {
    const { list, view } = frame;
    const { groups, instances } = list;
    for (let index = 0; index < groups.length; index++) {
      if (!(groups[index].flags & NOT_IN_WORLD)) this.queue.add(groups[index], instances, view);
    }
    if (QuadDrawer.isNeeded(frame, scene)) {
      (this.quads ??= new QuadDrawer(this.device)).prepare(frame, scene);
      this.queue.addOthers(this.quads);
    }
    this.queue.writeEntries(instances);
  }

  draw(frame: Frame): void {
    if (this.queue.isEmpty) return;
    this.device.state.blend(true);
    this.queue.draw(this.drawer, frame.shadedFeatures);
  }
}
