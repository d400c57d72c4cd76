import type { Scene } from "../../../world/scene.ts";
import { FEATURE } from "../device/programs.ts";
import { type DrawList, FADED, NOT_IN_WORLD } from "../draw-list.ts";
import type { Frame } from "../frame.ts";
import { DepthSort } from "./depth-sort.ts";
import { GroupPass } from "./group-pass.ts";

/**
 * Draws what hides all that is behind it, from near to far, and then its outlines. Groups with
 * shaders come last and as they were listed, because a shader may ignore depth.
 */
export class OpaquePass extends GroupPass {
  private readonly order = new DepthSort();
  private readonly depths: number[] = [];

  static isNeeded = ({ list }: Frame): boolean => list.groups.length > 0;

  draw({ list, shadedFeatures, outputFeatures }: Frame, { environment }: Scene): void {
    const { groups } = list;
    for (let index = 0; index < groups.length; index++) {
      const { materialSet, nearest } = groups[index];
      this.depths[index] = materialSet.shaderLayout ? Infinity : nearest;
    }
    this.order.sortAll(this.depths, groups.length);
    this.drawGroups(list, shadedFeatures);
    if (environment.on.outlines) this.drawGroups(list, FEATURE.OUTLINE | outputFeatures);
  }

  private drawGroups({ groups }: DrawList, pass: number): void {
    for (let rank = 0; rank < groups.length; rank++) {
      const group = groups[this.order.indexAt(rank)];
      if (!(group.flags & (NOT_IN_WORLD | FADED))) this.drawGroup(group, pass);
    }
  }
}
