import type { Device } from "../device/device.ts";
import { FEATURE } from "../device/programs.ts";
import type { InstanceGroup } from "../draw-list.ts";
import type { MeshDrawer } from "./mesh-drawer.ts";
import { blends, needsOpaquePass } from "./transparent-queue.ts";

/** The base of the passes that draw whole groups, with no blending. */
export class GroupPass {
  constructor(
    protected readonly device: Device,
    protected readonly drawer: MeshDrawer,
  ) {}

  protected drawGroup(group: InstanceGroup, pass: number): void {
    const { gl, state } = this.device;
    const meshes = this.device.meshes.of(group.model);
    state.blend(false);
    for (let index = 0; index < meshes.length; index++) {
      const mesh = meshes[index];
      const inPart = !(pass & FEATURE.DEPTH) && blends(group, mesh);
      if (inPart && !(pass & FEATURE.SHADED && needsOpaquePass(group, mesh))) continue;
      if (!(pass & FEATURE.SHADED) && mesh.mode !== gl.TRIANGLES) continue;
      if (!mesh.isShown(group.shownMeshes)) continue;
      if (pass & FEATURE.OUTLINE) mesh.prepareOutline();
      const features = inPart ? pass | FEATURE.OPAQUE_PIXELS : pass;
      this.drawer.draw(features, group, mesh, group.firstEntry, group.count);
    }
  }
}
